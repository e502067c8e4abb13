package adopt

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// adopt gives a new resource its predecessor, makes it wait for one, or leaves it alone.
func (s *step) adopt(r *resource.Resource) {
	if r.Keeper().Exists() {
		return // A Secret goes into or out of an Object.
	}
	if old := s.regrouped[r]; old != nil {
		s.take(r, s.own().byKey[old.Key], s.own())
		return
	}
	if s.from.set && s.adoptFromXR(r) {
		return
	}
	s.adoptFromSnapshot(r)
}

// adoptFromXR reports false if the old XR has no predecessor for the resource.
func (s *step) adoptFromXR(r *resource.Resource) bool {
	if !s.from.valid() {
		s.wait(r, "the annotation "+resource.AnnotationAdoptFrom+" is not followed. Correct or remove it")
		return true
	}
	giver := s.giver()
	if heirloom := s.heirloom(r); heirloom.Exists() && !r.Dropped() {
		s.lend(r, heirloom, s.successionOf(heirloom))
		s.edits.Report(note(r.Key, finding.Applied, sameObject))
		return true
	}
	if giver == nil {
		s.wait(r, fmt.Sprintf("nothing is handed over from %s. That XR needs the annotation %s: %s, and its step needs this kind in adopt.to. If the hand-over is finished, or there is nothing to adopt, remove the annotation %s",
			s.from.other, resource.AnnotationHandOverTo, s.xr.Ref(), resource.AnnotationAdoptFrom))
		return true
	}
	for key := range s.keysOf(r) {
		if m := giver.byKey[key]; m.Exists() && precedes(m.Object, r.Rendered) && !s.own().successors[m.Ref().String()].Exists() {
			s.take(r, m, giver)
			return true
		}
	}
	if giver.lacks.Has(kindOf(r.Rendered)) { // The key of a missing object is unknown.
		s.wait(r, fmt.Sprintf("%s lacks a resource that it lists or renders, and that may be the predecessor. "+
			"Bring that back, or render its external name if it has one, delete that XR and remove the annotation %s", s.from.other, resource.AnnotationAdoptFrom))
		return true
	}
	return false
}

// keysOf yields the keys that a resource's predecessor may have: its own, and then those that
// it was moved from. A key that is still rendered with that kind keeps its predecessor.
func (s *step) keysOf(r *resource.Resource) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := r.Key; key != ""; key = s.movedFrom[key] {
			if other := s.set.Get(key); other != nil && other != r && other.Desired != nil && other.Rendered.Akin(r.Rendered) || !yield(key) {
				return
			}
		}
	}
}

// precedes also takes a nested XR for the predecessor of any custom resource, since XRs
// are often renamed as they move to Crossplane 2. Such a resource only waits.
func precedes(old, rendered resource.Object) bool {
	return old.Akin(rendered) || old.IsXR() && !rendered.Managed() && strings.Contains(rendered.GroupKind().Group, ".")
}

// target returns the object that a resource will be. It has no name if Crossplane chooses one.
func (s *step) target(r *resource.Resource) resource.Ref {
	ref := r.Rendered.Ref()
	ref.Namespace = cmp.Or(s.xr.Namespace(), ref.Namespace)
	return ref
}

// heirloom returns the very object that a resource names, if the old XR has left it to this one.
// Crossplane hides it until that XR has gone, and the apply could be the first to find it free.
func (s *step) heirloom(r *resource.Resource) resource.Object {
	if ref := s.target(r); ref.Name != "" {
		if m := s.newMember(r.Key, s.reader.get(ref)); s.xr.Owns(m.Object) && m.releasedTo(s.xr) {
			return m.Object
		}
	}
	return resource.Object{}
}

// take makes a resource the successor of another, or lets it wait until it can be.
func (s *step) take(r *resource.Resource, old member, giver *party) {
	if r.Dropped() {
		s.wait(r, keyIsTaken)
		return
	}
	var why string
	same := s.target(r).Is(old.Ref())
	switch {
	case old.damaged:
		why = fmt.Sprintf("its predecessor %s has a damaged record. Remove the annotation %s from that", old.Ref(), resource.AnnotationReleased)
	case !old.releasedTo(s.xr) && giver == s.own():
		why = "its predecessor " + old.key + " is released first"
	case !old.releasedTo(s.xr):
		why = fmt.Sprintf("its predecessor %s is not released to this XR yet. The conditions of %s say why", old.Ref(), giver.xr.Ref())
	case old.IsXR() && !same:
		why = s.linkNested(r, old)
	}
	record := s.successionOf(old.Object)
	// An XR's own reconciles come one after another, so they need no pause.
	record.Pending = giver != s.own() && old.OfAProvider() && r.Rendered.Managed() && !same
	s.lend(r, old.Object, record)
	switch {
	case why != "":
		s.wait(r, why)
	case same:
		s.edits.Report(note(r.Key, finding.Applied, sameObject))
	default:
		s.edits.Report(note(r.Key, finding.Applied, "adopted from %s", old.Ref()))
	}
}

func (s *step) successionOf(old resource.Object) resource.Adoption {
	return resource.Adoption{From: old.Ref(), FromUID: old.UID(), Imported: old.Imported()}
}

const keyIsTaken = "it has a predecessor, and a live object of another kind has its key. Give it a key of its own, with an entry in moved"

const sameObject = "the old XR has this very object, so Crossplane cannot apply it until that XR is deleted"

// linkNested points a nested XR at its predecessor, and returns why it must wait, or "".
func (s *step) linkNested(r *resource.Resource, old member) string {
	// The cluster may have been lost during this hand-over.
	all, why := s.saved()
	if why != "" {
		return why
	}
	if before := all[r.Key]; before.XR && before.GroupKind() == r.Rendered.GroupKind() {
		s.restoreName(r, before)
	} else if r.Rendered.Name() == "" {
		// The old XR must name it before it exists.
		sum := sha256.Sum256([]byte(s.xr.UID() + "/" + r.Key))
		prefix := s.xr.Name()
		r.Rendered.SetText(value.Keys("metadata", "name"), fmt.Sprintf("%s-%x", strings.TrimRight(prefix[:min(len(prefix), 50)], ".-"), sum[:6]))
	}
	s.annotate(r, resource.AnnotationAdoptFrom, old.Ref().String())
	if me := s.target(r).String(); named(old.Object, resource.AnnotationHandOverTo) != me {
		return fmt.Sprintf("a nested XR needs a hand-over of its own. Give %s the annotation %s: %s", old.Ref(), resource.AnnotationHandOverTo, me)
	}
	return ""
}
