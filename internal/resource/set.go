package resource

import (
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// AnnotationKey is where Crossplane records the key of a composed resource.
const AnnotationKey = "crossplane.io/composition-resource-name"

// AnnotationRotated on a composed resource records the rotations that it has had.
const AnnotationRotated = "preserve.fn.crossplane.io/rotated"

// AnnotationSeen on a composed resource records what earlier renders have shown.
const AnnotationSeen = "preserve.fn.crossplane.io/seen"

// AnnotationWaitsWith on a held resource records that it was dropped with most of the XR.
const AnnotationWaitsWith = "preserve.fn.crossplane.io/waits-with"

// ContextWrapped in the pipeline's context is the record of a function that wraps the guards.
const ContextWrapped = "preserve.fn.crossplane.io/wrapped"

// VersionPath is where a pin goes. It makes an apply fail if the live object is newer.
var VersionPath = value.Keys("metadata", "resourceVersion")

// CompositeKey is what rules and findings call the XR.
const CompositeKey = finding.Composite

// The keys of the Usages that protect composes. No guard sees them.
const (
	UsageOfXR    = "preserve.fn.crossplane.io/usage-of-xr"
	UsageOfClaim = "preserve.fn.crossplane.io/usage-of-claim"
)

// IsUsageKey reports whether a key is one of those.
func IsUsageKey(key string) bool { return key == UsageOfXR || key == UsageOfClaim }

// A Resource is one key of the Composition, as it is rendered and observed.
type Resource struct {
	// Key is the composition resource name.
	Key string
	// Desired is nil if the render dropped the resource.
	Desired *fnv1.Resource
	// Observed is nil if nothing is live under the key.
	Observed *fnv1.Resource

	// Rendered is the body of Desired.
	Rendered Object
	// Live is the body of Observed, unless the render has another kind.
	Live Object

	policy.Settings

	// IsComposite is true of the XR.
	IsComposite bool
	// AddedByGenerate is true of a Secret that the render lacks, and generate adds.
	AddedByGenerate bool
	// OnlyGeneratedKeysStay is true of a dropped Secret that is desired only for its generated keys.
	OnlyGeneratedKeysStay bool
	// HasStandIn is true if nothing is observed, and Live is a stand-in for a predecessor.
	HasStandIn bool
	// HasSeenRecord is true if the observed object has AnnotationSeen.
	HasSeenRecord bool

	// hasManagedFields is true if the request has managedFields, which kubectl leaves out of files.
	hasManagedFields bool
	// xrNamespace is the namespace of the XR.
	xrNamespace string

	// oldKeys are those that the object is being moved from.
	oldKeys []string

	owners *owners
	call   *limits.Call
}

// Call returns the call, and notes that it is working on this resource.
func (r *Resource) Call() *limits.Call {
	if r.Key == "" {
		return r.call
	}
	return r.call.At(r.Key)
}

// Detached returns a resource that stands for values which are no part of one.
func Detached(call *limits.Call) *Resource { return &Resource{call: call} }

// Keys returns the keys that the resource is desired under. During a move it has several, because
// Crossplane deletes an object whose key is not desired.
func (r *Resource) Keys() []string { return append([]string{r.Key}, r.oldKeys...) }

// Existing returns the observed object, whatever its kind.
func (r *Resource) Existing() Object { return Object{r.Observed.GetResource()} }

// LiveForSecrets returns the live object whose passwords the resource has. A Secret is
// the same with or without an Object around it.
func (r *Resource) LiveForSecrets() Object {
	if r.Existing().Secret().Exists() && r.Rendered.Secret().Exists() {
		return r.Existing()
	}
	return r.Live
}

// Dropped reports whether the render has left out the observed object, or has
// put another kind under its key.
func (r *Resource) Dropped() bool {
	return r.Existing().Exists() && (r.Desired == nil || r.Live != r.Existing()) && !r.Existing().Deleting()
}

// AlreadyGuarded reports whether an earlier step has pinned the resource, and so was this function
// too. What it wrote would look like the work of the template.
func (r *Resource) AlreadyGuarded() bool { return value.Get(r.Rendered.Body, VersionPath) != nil }

// Retargetable reports whether pointing the resource at another external
// resource abandons nothing.
func (r *Resource) Retargetable() bool {
	return r.Live.NeverCreated() || r.Live.ObserveOnly() && r.Rendered.ObserveOnly()
}

// TakesControl reports whether the render lets the provider change an external resource
// that it has only observed, or do more to one that it did not create.
func (r *Resource) TakesControl() bool {
	gains := func(action string) bool { return !r.Live.permits(action) && r.Rendered.permits(action) }
	takes := r.Live.ObserveOnly() && !r.Rendered.ObserveOnly() ||
		(gains("Update") || gains("Delete")) && !r.Live.CreateSucceeded() && r.Live.FoundByProvider()
	// An apply leaves alone what it omits and another manager owns.
	return takes && !r.Live.adoptedWithControl() && (r.Rendered.At("spec", "managementPolicies") != nil || !r.ownedByOthers("f:spec", "f:managementPolicies"))
}

// label reads a live label when the render has none, so that a render that
// drops the label does not drop the protection with it.
func (r *Resource) label(key string) (string, bool) {
	v := r.Rendered.At("metadata", "labels", key)
	if live := r.Live.At("metadata", "labels", key); value.Blank(v) && live != nil {
		v = live
	}
	return v.GetStringValue(), v != nil
}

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
		s.Composed, s.byKey[key] = append(s.Composed, r), r
	}
	return s
}

func byKey(a, b *Resource) int { return strings.Compare(a.Key, b.Key) }

// Pair returns a resource with its settings. It does not add it to the set.
func (s *Set) Pair(key string, desired, observed *fnv1.Resource) *Resource {
	r := &Resource{Key: key, Desired: desired, Observed: observed, Rendered: Object{desired.GetResource()}, Live: Object{observed.GetResource()}, call: s.call}
	r.hasManagedFields, r.xrNamespace, r.HasSeenRecord = s.hasManagedFields, s.XR.Live.Namespace(), r.Live.Annotation(AnnotationSeen) != ""
	r.Call().Checkpoint()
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

// ObservedXR returns the XR of a request.
func ObservedXR(req *fnv1.RunFunctionRequest) Object {
	return Object{req.GetObserved().GetComposite().GetResource()}
}

// MayBeCrossplane1 is true of a legacy XR unless Crossplane lists its capabilities, as it does from 2.2 on.
func MayBeCrossplane1(req *fnv1.RunFunctionRequest) bool {
	return ObservedXR(req).Legacy() && len(req.GetMeta().GetCapabilities()) == 0
}

// Get returns the resource with a key, or nil.
func (s *Set) Get(key string) *Resource { return s.byKey[key] }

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
		i, _ := slices.BinarySearchFunc(s.Composed, r, byKey)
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
