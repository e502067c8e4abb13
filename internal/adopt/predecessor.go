package adopt

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// adopt gives a new resource its predecessor, makes it wait for one, or leaves it alone.
func (a *adopter) adopt(r *resource.Resource) {
	if r.LiveForSecrets().Exists() {
		return // A Secret goes into or out of an Object.
	}
	if old := a.groupMoves[r]; old != nil {
		a.adoptFrom(r, a.own().byKey[old.Key], a.own())
		return
	}
	if a.from.present && a.adoptFromXR(r) {
		return
	}
	a.adoptFromSnapshot(r)
}

// adoptFromXR reports false if the old XR has no predecessor for the resource.
func (a *adopter) adoptFromXR(r *resource.Resource) bool {
	if !a.from.valid() {
		a.awaitPredecessor(r, "the annotation "+resource.AnnotationAdoptFrom+" is not followed. Correct or remove it")
		return true
	}
	oldXR := a.oldXR()
	if released := a.releasedObject(r); released.Exists() && !r.Dropped() {
		a.setStandIn(r, released, adoptionOf(released))
		a.edits.Report(note(r.Key, finding.Applied, sameObject))
		return true
	}
	if oldXR == nil {
		a.awaitPredecessor(r, fmt.Sprintf("nothing is handed over from %s. That XR needs the annotation %s: %s, and its step needs this kind in adopt.to. "+
			"If the hand-over is finished, or there is nothing to adopt, remove the annotation %s",
			a.from.other, resource.AnnotationHandOverTo, a.xr.Ref(), resource.AnnotationAdoptFrom))
		return true
	}
	for key := range a.keysOf(r) {
		if m := oldXR.byKey[key]; m.Exists() && precedes(m.Object, r.Rendered) && !a.own().successors[m.Ref().String()].Exists() {
			a.adoptFrom(r, m, oldXR)
			return true
		}
	}
	if oldXR.lackingKinds.Has(kindOf(r.Rendered)) { // The key of a missing object is unknown.
		a.awaitPredecessor(r, fmt.Sprintf("%s lacks a resource that it lists or renders, and that may be the predecessor. "+
			"Bring that back, or render its external name if it has one, delete that XR and remove the annotation %s", a.from.other, resource.AnnotationAdoptFrom))
		return true
	}
	return false
}

// keysOf yields the keys that a resource's predecessor may have: its own, and then those that
// it was moved from. A key that is still rendered with that kind keeps its predecessor.
func (a *adopter) keysOf(r *resource.Resource) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := r.Key; key != ""; key = a.movedFrom[key] {
			other := a.set.Get(key)
			stillRendered := other != nil && other != r && other.Desired != nil && other.Rendered.SameKindInAnyGroup(r.Rendered)
			if stillRendered || !yield(key) {
				return
			}
		}
	}
}

// precedes also takes a nested XR for the predecessor of any custom resource, since XRs
// are often renamed as they move to Crossplane 2. Such a resource only waits.
func precedes(old, rendered resource.Object) bool {
	if old.SameKindInAnyGroup(rendered) {
		return true
	}
	mayBeXR := !rendered.HasForProvider() && strings.Contains(rendered.GroupKind().Group, ".")
	return old.IsXR() && mayBeXR
}

// target returns the object that a resource will be. It has no name if Crossplane chooses one.
func (a *adopter) target(r *resource.Resource) resource.Ref {
	ref := r.Rendered.Ref()
	ref.Namespace = cmp.Or(a.xr.Namespace(), ref.Namespace)
	return ref
}

// releasedObject returns the very object that a resource names, if the old XR has left it to this one.
// Crossplane hides it until that XR has gone, and the apply could be the first to find it free.
func (a *adopter) releasedObject(r *resource.Resource) resource.Object {
	if ref := a.target(r); ref.Name != "" {
		if m := a.newMember(r.Key, a.reader.get(ref)); a.xr.Owns(m.Object) && m.releasedTo(a.xr) {
			return m.Object
		}
	}
	return resource.Object{}
}

// adoptFrom makes a resource the successor of another, or lets it wait until it can be.
func (a *adopter) adoptFrom(r *resource.Resource, old member, oldXR *party) {
	if r.Dropped() {
		a.awaitPredecessor(r, keyIsTaken)
		return
	}
	var why string
	same := a.target(r).Is(old.Ref())
	switch {
	case old.damaged:
		why = fmt.Sprintf("its predecessor %s has a damaged record. Remove the annotation %s from that", old.Ref(), resource.AnnotationReleased)
	case !old.releasedTo(a.xr) && oldXR == a.own():
		why = "its predecessor " + old.key + " is released first"
	case !old.releasedTo(a.xr):
		why = fmt.Sprintf("its predecessor %s is not released to this XR yet. The conditions of %s say why", old.Ref(), oldXR.xr.Ref())
	case old.IsXR() && !same:
		why = a.linkNested(r, old)
	}
	record := adoptionOf(old.Object)
	// An XR's own reconciles come one after another, so they need no pause.
	record.Pending = oldXR != a.own() && old.IsManagedResource() && r.Rendered.HasForProvider() && !same
	a.setStandIn(r, old.Object, record)
	switch {
	case why != "":
		a.awaitPredecessor(r, why)
	case same:
		a.edits.Report(note(r.Key, finding.Applied, sameObject))
	default:
		a.edits.Report(note(r.Key, finding.Applied, "adopted from %s", old.Ref()))
	}
}

func adoptionOf(old resource.Object) resource.Adoption {
	return resource.Adoption{From: old.Ref(), FromUID: old.UID(), Imported: old.Imported()}
}

const keyIsTaken = "it has a predecessor, and a live object of another kind has its key. Give it a key of its own, with an entry in moved"

const sameObject = "the old XR has this very object, so Crossplane cannot apply it until that XR is deleted"

// linkNested points a nested XR at its predecessor, and returns why it must wait, or "".
func (a *adopter) linkNested(r *resource.Resource, old member) string {
	// The cluster may have been lost during this hand-over.
	all, why := a.snapshot()
	if why != "" {
		return why
	}
	if before := all[r.Key]; before.XR && before.GroupKind() == r.Rendered.GroupKind() {
		a.restoreName(r, before)
	} else if r.Rendered.Name() == "" {
		// The old XR must name it before it exists.
		a.edits.Name(r, "name", a.nameFor(r.Key))
	}
	a.annotate(r, resource.AnnotationAdoptFrom, old.Ref().String())
	if me := a.target(r).String(); named(old.Object, resource.AnnotationHandOverTo) != me {
		return fmt.Sprintf("a nested XR needs a hand-over of its own. Give %s the annotation %s: %s", old.Ref(), resource.AnnotationHandOverTo, me)
	}
	return ""
}

// nameFor returns the same name for a key on each render, such as orders-7c1f09a2b3de.
func (a *adopter) nameFor(key string) string {
	const longestPrefix = 50
	prefix := a.xr.Name()
	prefix = strings.TrimRight(prefix[:min(len(prefix), longestPrefix)], ".-")
	sum := sha256.Sum256([]byte(a.xr.UID() + "/" + key))
	return fmt.Sprintf("%s-%x", prefix, sum[:6])
}
