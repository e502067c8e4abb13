package adopt

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/seal"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var observeOnly = []string{"Observe"}

// givenAway reports whether the XR is handed over. A resource that it made then would be a second one.
func (s *step) givenAway() bool {
	return s.to.valid() || slices.ContainsFunc(s.set.Composed, func(r *resource.Resource) bool {
		record, damaged := r.Existing().Release(r.Budget())
		return damaged || record.To != resource.Ref{} && !record.To.Is(s.xr.Ref())
	})
}

func (s *step) releaseAll() {
	replaced := map[*resource.Resource]bool{}
	for _, old := range s.regrouped {
		replaced[old] = true
	}
	for _, r := range s.set.Composed {
		switch live := r.Existing(); {
		case !live.Exists() || r.Borrower || live.Deleting():
		case replaced[r]:
			s.release(r, s.xr.Ref())
		case r.Dropped() && s.xr.UID() != "" && !s.xr.Controls(live):
			// A tenant can list an object that has no controller.
		case s.to.valid() || live.Annotation(resource.AnnotationReleased) != "":
			s.release(r, s.to.other)
		case r.Dropped() && live.Ref().Is(s.from.other) && s.outlookOf(s.giver(), s.own()).waits():
			s.keep(r)
			s.edits.Report(note(r.Key, finding.Applied, "the render drops it, but it stays until it has handed everything over, or the annotation %s is removed", resource.AnnotationAdoptFrom))
		}
	}
}

// release hands a resource over to an XR, or takes it back if that is the zero Ref.
func (s *step) release(r *resource.Resource, to resource.Ref) {
	m, none := s.own().byKey[r.Key], resource.Ref{}
	record, recorded := m.release, m.Annotation(resource.AnnotationReleased)
	switch {
	case m.damaged:
		s.edits.Report(note(r.Key, finding.Risk, "its annotation %s is damaged, so it stays released, and nothing can adopt it. "+
			"Check that nothing else manages the external resource, then remove that annotation", resource.AnnotationReleased))
		s.hold(r, m, record, recorded)
		return
	case recorded == "" && !releasable(r, m.Object):
		s.edits.Report(note(r.Key, finding.Held, "not released until its provider has finished creating it, and it has an external name"))
		s.stay(r)
		return
	case recorded == "":
		record = resource.Release{To: to, ManagementPolicies: m.Policies(), DeletionPolicy: m.Text("spec", "deletionPolicy")}
	}

	successor, known := s.successorOf(m, record)
	heir := s.recipient(record.To)
	inherits := heir != nil && heir.inherits(m.Object, s.xr, to.Is(record.To))
	switch {
	case successor.Exists() || inherits:
		// Only a provider's resource waits for this, and each write wakes both XRs.
		if m.OfAProvider() && heir != s.own() {
			record.Successor, record.SuccessorUID = successor.Ref(), successor.UID()
		}
		if !to.Is(record.To) {
			s.edits.Report(note(r.Key, finding.Warned, "it stays released, because %s has adopted it", record.To))
		}
	case !known && !to.Is(record.To):
		s.edits.Report(note(r.Key, finding.Held, "it stays released, because %s may have adopted it. To find out, the step's input needs that kind in adopt.to", record.To))
	case !known:
	case to == none:
		s.takeBack(r, record)
		return
	default:
		record.To, record.Successor, record.SuccessorUID = to, none, ""
	}
	if r.Dropped() && successor.Exists() && s.mayGo(r, m, heir) {
		s.observe(r, m, seal.Write(record))
		return
	}
	if s.hold(r, m, record, seal.Write(record)); inherits {
		s.bequeath(r, heir.xr.Object)
	}
}

// releasable is false while a provider that only observed could not find the resource again.
func releasable(r *resource.Resource, o resource.Object) bool {
	return !o.OfAProvider() || o.ObserveOnly() || o.Findable(r.Budget()) || o.NeverCreated(r.Budget())
}

// recipient returns the XR that a record names, or nil if the input does not permit reading it.
func (s *step) recipient(to resource.Ref) *party {
	if to.Is(s.xr.Ref()) {
		return s.own()
	}
	if s.in != nil {
		if ref, err := parse(to.String(), "", s.in.To); err == nil {
			return s.read(ref)
		}
	}
	return nil
}

// successorOf returns the object that has adopted a resource, and whether the answer is sure.
func (s *step) successorOf(m member, record resource.Release) (successor member, known bool) {
	p := s.recipient(record.To)
	switch {
	case p == nil:
		return member{}, false
	case record.Successor != resource.Ref{}:
		// It may outlive its XR, or that XR's list.
		if named := s.reader.get(record.Successor); named.Exists() && named.UID() == record.SuccessorUID {
			return s.newMember(named.Annotation(resource.AnnotationKey), named), true
		}
	}
	return p.successors[m.Ref().String()], p == s.own() || !s.reader.Unanswered()
}

// mayGo reports whether a released resource that the render drops can be left to the deletion guard.
func (s *step) mayGo(r *resource.Resource, m member, heir *party) bool {
	lost := s.comparing(heir).lostWith(m)
	if lost == nil || s.edits.AllowsByName(finding.Change{Resource: r.Key, Policy: r.Deletion}) {
		return true
	}
	f := note(r.Key, finding.Held, "the render drops it, but it stays, because deleting it would lose %s", list(lost))
	f.Allow = allow.For(r.Key, allow.Delete, "")
	s.edits.Report(f)
	return false
}

// stay keeps a resource that the render drops, since it may still be needed as a predecessor.
func (s *step) stay(r *resource.Resource) {
	if r.Dropped() {
		s.keep(r)
	}
}

func (s *step) hold(r *resource.Resource, m member, record resource.Release, text string) {
	showPolicies(r.Existing(), record)
	s.stay(r)
	s.observe(r, m, text)
}

// observe writes a release. It comes after all that the guards decide, and overrules it.
func (s *step) observe(r *resource.Resource, m member, record string) {
	if s.annotate(r, resource.AnnotationReleased, record); record != m.Annotation(resource.AnnotationReleased) {
		s.edits.Pin(r, true)
	}
	if m.OfAProvider() {
		s.write(r, resource.ManagementPoliciesPath, texts(observeOnly))
	}
	// Namespaced kinds have no such field, and an unknown one fails the apply.
	if m.OfAProvider() && (m.At("spec", "deletionPolicy") != nil || r.Rendered.At("spec", "deletionPolicy") != nil) {
		s.write(r, resource.DeletionPolicyPath, structpb.NewStringValue("Orphan"))
	}
}

// showPolicies gives a live object the policies that it had before its release. The guards would
// otherwise take it for an import, which can be retargeted, and its return for a takeover.
func showPolicies(live resource.Object, record resource.Release) {
	if !live.OfAProvider() {
		return
	}
	if value.Delete(live.Body, resource.ManagementPoliciesPath); record.ManagementPolicies != nil {
		value.Set(live.Body, resource.ManagementPoliciesPath, texts(record.ManagementPolicies))
	}
	if record.DeletionPolicy != "" {
		live.SetText(resource.DeletionPolicyPath, record.DeletionPolicy)
	}
}

func (s *step) takeBack(r *resource.Resource, record resource.Release) {
	showPolicies(r.Existing(), record)
	s.edits.Pin(r, true)
	s.edits.Report(note(r.Key, finding.Applied, "no longer released"))
	if !record.To.Is(s.xr.Ref()) {
		s.write(r, resource.AnnotationPath(resource.AnnotationReleased), nil)
		return
	}
	// The object may have been another XR's, whose fields stay until they are overwritten.
	s.annotate(r, resource.AnnotationReleased, "")
	for _, at := range []value.Path{resource.ManagementPoliciesPath, resource.DeletionPolicyPath} {
		if before := value.Get(r.Existing().Body, at); r.Existing().OfAProvider() && before != nil && value.Get(r.Rendered.Body, at) == nil {
			s.write(r, at, before)
		}
	}
}

// bequeath makes another XR an owner of a resource. The garbage collector then spares it when
// this XR is deleted, and Crossplane lets the other become its controller.
func (s *step) bequeath(r *resource.Resource, heir resource.Object) {
	owner := resource.Object{Body: &structpb.Struct{}}
	for name, text := range map[string]string{"apiVersion": heir.Text("apiVersion"), "kind": heir.Text("kind"), "name": heir.Name(), "uid": heir.UID()} {
		owner.SetText(value.Keys(name), text)
	}
	owners := slices.DeleteFunc(slices.Clone(value.Items(r.Rendered.At("metadata", "ownerReferences"))), func(v *structpb.Value) bool {
		return value.Fields(v)["uid"].GetStringValue() == heir.UID()
	})
	s.write(r, resource.OwnersPath, structpb.NewListValue(&structpb.ListValue{Values: append(owners, structpb.NewStructValue(owner.Body))}))
}

func texts(all []string) *structpb.Value {
	l := &structpb.ListValue{}
	for _, text := range all {
		l.Values = append(l.Values, structpb.NewStringValue(text))
	}
	return structpb.NewListValue(l)
}
