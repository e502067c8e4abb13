package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// fewestUnderStrict keeps the removal of a few disposable resources everyday work, even in a small XR.
const fewestUnderStrict = 4

// mostOfXR is for a render that has lost more than half of the XR, and so is probably broken.
type mostOfXR struct {
	*deletions

	// lost counts the drops, apart from those that delete nothing or that a rule lets go.
	lost int
	// waitsUnderStrict has the drops that Strict would hold, if no other deletion waits.
	waitsUnderStrict map[*drop]bool
}

const droppedWithMost = ". It was dropped with most of the XR"

// countMost must come before any drop is judged.
func (d *deletions) countMost() *mostOfXR {
	m := &mostOfXR{deletions: d, waitsUnderStrict: map[*drop]bool{}}
	for _, r := range d.drops {
		if !r.isLetGo() && !onlyObserved(r.Existing()) {
			m.lost++
		}
	}
	return m
}

func (m *mostOfXR) isDropped() bool { return m.lost > m.remaining }

// recordedLeader returns whom a drop has waited with as a part of most of the XR, if it has such a
// record. It then counts as that, however many resources have been created since.
func (r *drop) recordedLeader() string { return r.Existing().Annotation(resource.AnnotationWaitsWith) }

func (m *mostOfXR) includes(r *drop) bool { return m.isDropped() || r.recordedLeader() != "" }

// leader returns the first drop that the rest can wait with, or nil.
func (m *mostOfXR) leader() *drop {
	for _, r := range m.drops {
		if r.leads() && r.pull != onlyUsages {
			return r
		}
	}
	return nil
}

// holdTheRest makes all of them wait, if one deletion does.
func (m *mostOfXR) holdTheRest() {
	leader := m.leader()
	if leader == nil {
		return
	}
	for _, r := range m.drops {
		if r.isOpen() && m.includes(r) {
			m.holdWith(r, leader)
		}
	}
}

// holdUnderStrict makes the first drop lead, if all of them are disposable.
func (m *mostOfXR) holdUnderStrict() {
	if m.leader() != nil {
		return
	}
	isMany := m.isDropped() && m.lost >= fewestUnderStrict && !m.isApproved()
	for _, r := range m.drops {
		waits := isMany
		if recorded := r.recordedLeader(); recorded != "" {
			waits = !m.allowsDeletion(recorded, v1beta1.PolicyHold)
		}
		if !r.isOpen() || !waits {
			continue
		}
		if !m.policy.Strict() {
			m.waitsUnderStrict[r] = true
			continue
		}
		if m.hold(r, relatives, droppedWithMost); r.waits {
			return
		}
	}
}

// isApproved reports whether an entry names a drop that the rest would wait with.
func (m *mostOfXR) isApproved() bool {
	first := slices.IndexFunc(m.drops, func(r *drop) bool { return r.isOpen() && r.recordedLeader() == "" })
	for i, r := range m.drops {
		wouldLead := r.pull != onlyUsages || i == first
		if wouldLead && m.allowsDeletion(r.Key, r.change.Policy) {
			return true
		}
		if recorded := r.recordedLeader(); recorded != "" && m.allowsDeletion(recorded, v1beta1.PolicyHold) {
			return true
		}
	}
	return false
}

func (m *mostOfXR) allowsDeletion(key string, under v1beta1.Policy) bool {
	return m.policy.AllowsDeletion(key, m.diff.Set.SpentFor(key), under)
}

// warnOfStrict tells of a drop that passes only because the input has no profile.
func (m *mostOfXR) warnOfStrict(r *drop) {
	if m.waitsUnderStrict[r] {
		r.change.Effect += droppedWithMost + waitsUnderStrict
		r.change.Ordinary = false
	}
}
