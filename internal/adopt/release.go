package adopt

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// isHandedOver reports whether the XR is handed over. A resource that it made then would be a second one.
func (a *adopter) isHandedOver() bool {
	return a.to.valid() || slices.ContainsFunc(a.set.Composed, func(r *resource.Resource) bool {
		record, damaged := r.Existing().Release()
		toAnotherXR := record.To != resource.Ref{} && !record.To.Is(a.xr.Ref())
		return damaged || toAnotherXR
	})
}

// withholdFromOldXR keeps an XR that is handed over from creating a resource.
func (a *adopter) withholdFromOldXR(r *resource.Resource) {
	if a.to.valid() {
		if newXR := a.read(a.to.other); newXR.adoptsFrom(a.xr) && newXR.byName[a.target(r).String()].Exists() {
			a.withhold(r, a.to.other.String()+" has this very object")
			return
		}
	}
	a.awaitPredecessor(r, "this XR is handed over. It creates nothing while it has the annotation "+resource.AnnotationHandOverTo+
		", or a resource that is released. If it is being recovered, remove the annotation until it has everything")
}

// releaseAll decides for each live resource whether it is released, and to whom.
func (a *adopter) releaseAll() {
	replaced := map[*resource.Resource]bool{}
	for _, old := range a.groupMoves {
		replaced[old] = true
	}
	returning := a.returning()
	for _, r := range a.set.Composed {
		live := r.Existing()
		if !live.Exists() || r.HasStandIn || live.Deleting() {
			continue
		}
		switch {
		case returning[r] && a.own().byKey[r.Key].releasedTo(a.xr):
			a.writeRelease(r, live.Annotation(resource.AnnotationReleased)) // It may go.
		case replaced[r] || returning[r]:
			a.release(r, a.xr.Ref()) // It moves to another API group, or back.
		case r.Dropped() && a.xr.UID() != "" && !a.xr.Controls(live):
			continue // A tenant can list an object that has no controller.
		case a.to.valid() || live.Annotation(resource.AnnotationReleased) != "":
			a.release(r, a.to.other) // It is handed over, or that is called off.
		case r.Dropped() && live.Ref().Is(a.from.other) && a.lossOf(a.oldXR(), a.own()).waits():
			// The dropped resource is itself the old XR.
			a.keepDropped(r)
			a.edits.Report(note(r.Key, finding.Applied,
				"the render drops it, but it stays until it has handed everything over, or the annotation %s is removed", resource.AnnotationAdoptFrom))
		}
	}
}

// returning has the dropped resources whose predecessor is rendered again, because a move to another
// API group is rolled back. Deleting one before it is released would delete what both point at.
func (a *adopter) returning() map[*resource.Resource]bool {
	all := map[*resource.Resource]bool{}
	for _, r := range a.set.Composed {
		if r.Dropped() || r.Existing().Annotation(resource.AnnotationReleased) == "" {
			continue
		}
		if successor := a.own().successors[r.Live.Ref().String()]; successor.Exists() && a.set.Get(successor.key).Dropped() {
			all[a.set.Get(successor.key)] = true
		}
	}
	return all
}

// release hands a resource over to an XR, or takes it back if that is the zero Ref.
func (a *adopter) release(r *resource.Resource, to resource.Ref) {
	m := a.own().byKey[r.Key]
	record, text := m.release, m.Annotation(resource.AnnotationReleased)
	switch {
	case m.damaged:
		a.edits.Report(note(r.Key, finding.Risk, "its annotation %s is damaged, so it stays released, and nothing can adopt it. "+
			"Check that nothing else manages the external resource, then remove that annotation", resource.AnnotationReleased))
		a.keepReleased(r, record, text)
		return
	case text == "" && !a.releasable(m):
		a.edits.Report(note(r.Key, finding.Held, "not released until its provider has control of it, and has stored its external name"))
		a.keepIfDropped(r)
		return
	case text == "":
		record = resource.Release{To: to, ManagementPolicies: m.Policies(), DeletionPolicy: m.Text("spec", "deletionPolicy")}
	}

	newXR := a.recipient(record.To)
	withinXR, stillOffered := newXR == a.own(), to.Is(record.To)
	keepsObject := newXR != nil && newXR.rendersSameObject(m.Object, a.xr, stillOffered)
	successor := a.successorOf(m, record, newXR)
	notReadYet := !withinXR && a.reader.Unanswered()
	switch {
	case successor.Exists() || keepsObject:
		// Only a provider's resource waits for this, and each write wakes both XRs.
		// The release is observed first, or a stale reconcile could miss both and undo them.
		if m.IsManagedResource() && !withinXR && text != "" {
			record.Successor, record.SuccessorUID = successor.Ref(), successor.UID()
		}
		if !stillOffered {
			a.edits.Report(note(r.Key, finding.Warned, "it stays released, because %s has adopted it", record.To))
		}
	case newXR == nil || notReadYet:
		if !stillOffered {
			a.edits.Report(note(r.Key, finding.Held,
				"it stays released, because %s may have adopted it. To find out, the step's input needs that kind in adopt.to", record.To))
		}
	case to == resource.Ref{}:
		a.takeBack(r, record)
		return
	default:
		record.To = to
		record.Successor, record.SuccessorUID = resource.Ref{}, ""
	}

	record.Lacks = nil
	if !withinXR {
		record.Lacks = sets.List(a.lackingKinds)
	}
	if withinXR && r.Dropped() && successor.Exists() && a.mayGo(r, m) {
		a.writeRelease(r, resource.Seal(record))
		return
	}
	a.keepReleased(r, record, resource.Seal(record))
	if keepsObject {
		a.addOwner(r, newXR.xr.Object)
	}
}

// releasable is false of what is not this XR's to give yet, and while a successor could not find it.
func (a *adopter) releasable(m member) bool {
	switch {
	case !m.IsManagedResource():
		return true
	case m.adoption.Pending:
		return false
	}
	return m.ObserveOnly() || m.FindableByName() || m.NeverCreated()
}

// recipient returns the XR that a record names, or nil if the input does not permit reading it.
func (a *adopter) recipient(to resource.Ref) *party {
	if to.Is(a.xr.Ref()) {
		return a.own()
	}
	if a.in != nil {
		if ref, err := parse(to.String(), "", a.in.To); err == nil {
			return a.read(ref)
		}
	}
	return nil
}

// successorOf returns the object that has adopted a resource, as far as that can be seen.
func (a *adopter) successorOf(m member, record resource.Release, newXR *party) member {
	if newXR == nil {
		return member{}
	}
	if m.IsManagedResource() && record.SuccessorUID != "" {
		// It may outlive its XR, or that XR's list.
		if o := a.reader.get(record.Successor); o.UID() == record.SuccessorUID {
			return member{Object: o}
		}
	}
	return newXR.successors[m.Ref().String()]
}

// mayGo reports whether the old object of a move to another API group can be left to the deletion guard.
func (a *adopter) mayGo(r *resource.Resource, m member) bool {
	lost := a.inventory(a.own(), a.own()).lostWith(m)
	if a.reader.Unanswered() {
		return false
	}
	if lost == nil || a.policy.AllowsDeletion(r.Key, r.Spent, r.Deletion) {
		return true
	}
	f := note(r.Key, finding.Held, "the render drops it, but it stays, because deleting it would lose %s", list(lost))
	f.Allow = a.policy.Offer(policy.EntryFor(r.Key, policy.TargetDelete, ""), r.Spent).String()
	a.edits.Report(f)
	return false
}
