package adopt

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/budget"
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
	returning := s.returning()
	for _, r := range s.set.Composed {
		switch live := r.Existing(); {
		case !live.Exists() || r.Borrower || live.Deleting():
		case returning[r] && s.own().byKey[r.Key].releasedTo(s.xr):
			s.observe(r, live.Annotation(resource.AnnotationReleased)) // It may go.
		case replaced[r] || returning[r]:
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

// returning has the dropped resources whose predecessor is rendered again, because a move to another
// API group is rolled back. Deleting one before it is released would delete what both point at.
func (s *step) returning() map[*resource.Resource]bool {
	all := map[*resource.Resource]bool{}
	for _, r := range s.set.Composed {
		if r.Dropped() || r.Existing().Annotation(resource.AnnotationReleased) == "" {
			continue
		}
		if successor := s.own().successors[r.Live.Ref().String()]; successor.Exists() && s.set.Get(successor.key).Dropped() {
			all[s.set.Get(successor.key)] = true
		}
	}
	return all
}

// release hands a resource over to an XR, or takes it back if that is the zero Ref.
func (s *step) release(r *resource.Resource, to resource.Ref) {
	m := s.own().byKey[r.Key]
	record, text := m.release, m.Annotation(resource.AnnotationReleased)
	switch {
	case m.damaged:
		s.edits.Report(note(r.Key, finding.Risk, "its annotation %s is damaged, so it stays released, and nothing can adopt it. "+
			"Check that nothing else manages the external resource, then remove that annotation", resource.AnnotationReleased))
		s.hold(r, record, text)
		return
	case text == "" && !s.releasable(m):
		s.edits.Report(note(r.Key, finding.Held, "not released until its provider has control of it, and has stored its external name"))
		s.stay(r)
		return
	case text == "":
		record = resource.Release{To: to, ManagementPolicies: m.Policies(), DeletionPolicy: m.Text("spec", "deletionPolicy")}
	}

	heir := s.recipient(record.To)
	inherits := heir != nil && heir.inherits(m.Object, s.xr, to.Is(record.To))
	successor := s.successorOf(m, record, heir)
	switch unsure := heir == nil || heir != s.own() && s.reader.Unanswered(); {
	case successor.Exists() || inherits:
		// Only a provider's resource waits for this, and each write wakes both XRs.
		if m.OfAProvider() && heir != s.own() {
			record.Successor, record.SuccessorUID = successor.Ref(), successor.UID()
		}
		if !to.Is(record.To) {
			s.edits.Report(note(r.Key, finding.Warned, "it stays released, because %s has adopted it", record.To))
		}
	case unsure:
		if !to.Is(record.To) {
			s.edits.Report(note(r.Key, finding.Held, "it stays released, because %s may have adopted it. To find out, the step's input needs that kind in adopt.to", record.To))
		}
	case to == resource.Ref{}:
		s.takeBack(r, record)
		return
	default:
		record.To, record.Successor, record.SuccessorUID = to, resource.Ref{}, ""
	}

	if record.Lacks = nil; heir != s.own() {
		s.budget.Spend(len(s.awaited) * 10 * budget.Lookup)
		record.Lacks = sets.List(s.awaited)
	}
	if r.Dropped() && successor.Exists() && heir == s.own() && s.mayGo(r, m) {
		s.observe(r, seal.Write(record))
	} else if s.hold(r, record, seal.Write(record)); inherits {
		s.bequeath(r, heir.xr.Object)
	}
}

// releasable is false of what is not this XR's to give yet, and while a successor could not find it.
func (s *step) releasable(m member) bool {
	return !m.OfAProvider() || !m.adoption.Pending && (m.ObserveOnly() || m.Findable(s.budget) || m.NeverCreated(s.budget))
}

// recipient returns the XR that a record names, or nil if the input does not permit reading it.
func (s *step) recipient(to resource.Ref) *party {
	if to.Is(s.xr.Ref()) {
		return s.own()
	}
	if s.in != nil {
		s.budget.Spend(len(s.in.To)*4*budget.Lookup + len(to.String())*budget.Regexp)
		if ref, err := parse(to.String(), "", s.in.To); err == nil {
			return s.read(ref)
		}
	}
	return nil
}

// successorOf returns the object that has adopted a resource, as far as that can be seen.
func (s *step) successorOf(m member, record resource.Release, heir *party) member {
	if heir == nil {
		return member{}
	}
	if m.OfAProvider() && record.SuccessorUID != "" {
		// It may outlive its XR, or that XR's list.
		if o := s.reader.get(record.Successor); o.UID() == record.SuccessorUID {
			return member{Object: o}
		}
	}
	return heir.successors[m.Ref().String()]
}

// mayGo reports whether the old object of a move to another API group can be left to the deletion guard.
func (s *step) mayGo(r *resource.Resource, m member) bool {
	lost := s.inventory(s.own(), s.own()).lostWith(m)
	if s.reader.Unanswered() {
		return false
	}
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

// hold keeps a resource, and keeps it released.
func (s *step) hold(r *resource.Resource, record resource.Release, text string) {
	showPolicies(r.Existing(), record)
	s.stay(r)
	s.observe(r, text)
}

// observe writes a release. It comes after all that the guards decide, and overrules it.
func (s *step) observe(r *resource.Resource, record string) {
	m := r.Existing()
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
