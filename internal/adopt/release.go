package adopt

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// givenAway reports whether the XR is handed over. A resource that it made then would be a second one.
func (s *step) givenAway() bool {
	return s.to.valid() || slices.ContainsFunc(s.set.Composed, func(r *resource.Resource) bool {
		record, damaged := r.Existing().Release()
		return damaged || record.To != resource.Ref{} && !record.To.Is(s.xr.Ref())
	})
}

// forgo keeps an XR that is handed over from creating a resource.
func (s *step) forgo(r *resource.Resource) {
	if s.to.valid() {
		if heir := s.read(s.to.other); heir.adoptsFrom(s.xr) && heir.byName[s.target(r).String()].Exists() {
			s.withhold(r, s.to.other.String()+" has this very object")
			return
		}
	}
	s.wait(r, "this XR is handed over. It creates nothing while it has the annotation "+resource.AnnotationHandOverTo+
		", or a resource that is released. If it is being recovered, remove the annotation until it has everything")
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
			s.writeRelease(r, live.Annotation(resource.AnnotationReleased)) // It may go.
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
		s.keepReleased(r, record, text)
		return
	case text == "" && !s.releasable(m):
		s.edits.Report(note(r.Key, finding.Held, "not released until its provider has control of it, and has stored its external name"))
		s.keepIfDropped(r)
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
		// The release is observed first, or a stale reconcile could miss both and undo them.
		if m.OfAProvider() && heir != s.own() && text != "" {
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
		record.Lacks = sets.List(s.awaited)
	}
	if r.Dropped() && successor.Exists() && heir == s.own() && s.mayGo(r, m) {
		s.writeRelease(r, resource.Seal(record))
	} else if s.keepReleased(r, record, resource.Seal(record)); inherits {
		s.bequeath(r, heir.xr.Object)
	}
}

// releasable is false of what is not this XR's to give yet, and while a successor could not find it.
func (s *step) releasable(m member) bool {
	return !m.OfAProvider() || !m.adoption.Pending && (m.ObserveOnly() || m.Findable() || m.NeverCreated())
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
	if lost == nil || s.edits.AllowsByName(policy.Change{Resource: r.Key, Policy: r.Deletion}) {
		return true
	}
	f := note(r.Key, finding.Held, "the render drops it, but it stays, because deleting it would lose %s", list(lost))
	f.Allow = policy.EntryFor(r.Key, policy.TargetDelete, "")
	s.edits.Report(f)
	return false
}
