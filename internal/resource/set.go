package resource

import (
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Set is the resources of one request. It never changes the request.
//
// Until there is a diff, a key can be bound to another object: package edit calls Put and Move,
// and adoption SetStandIn and SeeAs. From then on the set does not change either.
type Set struct {
	// XR is the composite resource.
	XR *Resource
	// Composed is sorted by key.
	Composed []*Resource

	byKey            map[string]*Resource
	rules            policy.Rules
	req              *fnv1.RunFunctionRequest
	call             *limits.Call
	hasManagedFields bool
}

// NewSet pairs the desired and observed resources of a request.
func NewSet(req *fnv1.RunFunctionRequest, rs policy.Rules, call *limits.Call) *Set {
	desired, observed := req.GetDesired(), req.GetObserved()
	s := &Set{byKey: make(map[string]*Resource, len(desired.GetResources())), rules: rs, req: req, call: call}
	s.XR = &Resource{
		Key:         CompositeKey,
		IsComposite: true,
		call:        call,
		Desired:     desired.GetComposite(),
		Observed:    observed.GetComposite(),
		Rendered:    Object{desired.GetComposite().GetResource()},
		Live:        Object{observed.GetComposite().GetResource()},
	}
	s.hasManagedFields = !value.Blank(s.XR.Live.At("metadata", "managedFields"))
	s.XR.Settings = s.settings(s.XR, s.XR.Live)

	keys := slices.AppendSeq(slices.Collect(maps.Keys(desired.GetResources())), maps.Keys(observed.GetResources()))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if IsUsageKey(key) {
			continue
		}
		r := s.Pair(key, desired.GetResources()[key], observed.GetResources()[key])
		s.Composed = append(s.Composed, r)
		s.byKey[key] = r
	}
	return s
}

// ByKey orders resources by their keys.
func ByKey(a, b *Resource) int { return strings.Compare(a.Key, b.Key) }

// Pair returns a resource with its settings. It does not add it to the set.
func (s *Set) Pair(key string, desired, observed *fnv1.Resource) *Resource {
	r := &Resource{
		Key:              key,
		Desired:          desired,
		Observed:         observed,
		Rendered:         Object{desired.GetResource()},
		Live:             Object{observed.GetResource()},
		hasManagedFields: s.hasManagedFields,
		xrNamespace:      s.XR.Live.Namespace(),
		call:             s.call,
	}
	r.HasSeenRecord = r.Live.Annotation(AnnotationSeen) != ""
	r.Call().Checkpoint()
	r.Spent = r.Live.SpentRecord()
	typed := r.Live
	if desired != nil {
		typed = r.Rendered
		if r.Live.GroupKind() != r.Rendered.GroupKind() {
			r.Live = Object{}
		}
	}
	r.Settings = s.settings(r, typed)
	return r
}

// settings returns the settings of r, taking its type from typed.
func (s *Set) settings(r *Resource, typed Object) policy.Settings {
	gk := typed.GroupKind()
	return s.rules.For(r.Call(), policy.Subject{Name: r.Key, Group: gk.Group, Kind: gk.Kind, Label: r.label})
}

// MayBeCrossplane1 reports whether nothing in the request shows Crossplane 2.
func (s *Set) MayBeCrossplane1() bool { return MayBeCrossplane1(s.req) }

// Get returns the resource with a key, or nil.
func (s *Set) Get(key string) *Resource { return s.byKey[key] }

// SpentFor returns the record of a key, which may have no resource.
func (s *Set) SpentFor(key string) policy.Spent {
	if r := s.byKey[key]; r != nil {
		return r.Spent
	}
	return policy.Spent{}
}

// HasLiveUsage reports whether protect has composed the XR's Usage before.
func (s *Set) HasLiveUsage() bool { return s.req.GetObserved().GetResources()[UsageOfXR] != nil }

// WithXR returns the composed resources, then the XR.
func (s *Set) WithXR() []*Resource { return slices.Concat(s.Composed, []*Resource{s.XR}) }

// Render returns the desired state as the request has it.
func (s *Set) Render() *fnv1.State { return s.req.GetDesired() }

// Call returns the call that the set belongs to.
func (s *Set) Call() *limits.Call { return s.call }

// Put adds or replaces a desired resource.
func (s *Set) Put(key string, desired *fnv1.Resource) *Resource {
	r := s.byKey[key]
	if r == nil {
		r = &Resource{Key: key}
		i, _ := slices.BinarySearchFunc(s.Composed, r, ByKey)
		s.Composed = slices.Insert(s.Composed, i, r)
		s.byKey[key] = r
	}
	s.pairAgain(r, desired, r.Observed)
	return r
}

// Move makes the live object of from the counterpart of to, which is then desired under both keys.
// If the render has another kind under the old key, that waits for the move.
func (s *Set) Move(from, to *Resource, desired *fnv1.Resource) {
	s.pairAgain(to, desired, from.Observed)
	to.oldKeys = append(to.oldKeys, from.Keys()...)
	s.byKey[from.Key] = to
	s.Composed = slices.DeleteFunc(s.Composed, func(r *Resource) bool { return r == from })
}

// pairAgain gives a resource other sides, and the settings that go with them.
func (s *Set) pairAgain(r *Resource, desired, observed *fnv1.Resource) {
	oldKeys := r.oldKeys
	*r = *s.Pair(r.Key, desired, observed)
	r.oldKeys = oldKeys
}

// SetStandIn gives a resource that is not observed a stand-in for its live object. The guards then
// keep the name, region and secrets of that, whatever the rules say.
func (s *Set) SetStandIn(r *Resource, standIn Object) {
	s.pairAgain(r, r.Desired, &fnv1.Resource{Resource: standIn.Body})
	r.HasStandIn = true
	r.Fields = nil
	r.ExternalName = v1beta1.PolicyHold
	r.Region = v1beta1.PolicyHold
	r.Passwords = v1beta1.PolicyHold
	r.Generated = v1beta1.PolicyHold
}

// SeeAs shows the guards a copy of the observed object, with other values in its spec.
func (r *Resource) SeeAs(view Object) {
	if r.Live.Exists() {
		r.Live = view
	}
	r.Observed = value.CopyMessage(r.Observed)
	r.Observed.Resource = view.Body
}
