package guard

import (
	"cmp"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A whole decides which drops wait together. A drop that others wait with is their leader, and
// the entry for its deletion lets them all go.
type whole struct {
	*Guards

	successors successors

	// open has the drops that nothing speaks for or against.
	open []*drop
	// leaderAllowed is true if an entry names the drop that most of the XR would wait with.
	leaderAllowed bool

	// These have the keys of leaders: the first of all, that of each API group, and that of the
	// drops that need a Secret, a Namespace or a ResourceGroup.
	first    string
	ofGroup  map[string]string
	neededBy map[resource.Need]string
}

func (g *Guards) newWhole(s successors) *whole {
	return &whole{Guards: g, successors: s, ofGroup: map[string]string{}, neededBy: map[resource.Need]string{}}
}

// add decides on a drop that has a policy or an entry of its own, and leaves any other open.
func (w *whole) add(r *drop) {
	c := &r.change
	wouldLead := r.leads || c.Policy == "" && len(w.open) == 0 && r.waitedWith() == ""
	w.leaderAllowed = w.leaderAllowed || wouldLead && w.policy.AllowsDeletionByName(r.Key, c.Policy) || w.leaderGoes(r)
	if c.Policy == "" {
		c.Policy, c.Ordinary = v1beta1.PolicyWarn, c.Rendered == nil && !r.OnlyGeneratedKeysStay
		if w.policy.Judge(*c).Outcome != finding.Allowed {
			w.open = append(w.open, r)
			return
		}
	}
	w.decide(r)
}

// waitedWith returns whom a drop has waited with as a part of most of the XR. It must go on
// waiting when new resources, or others that are let go, change the count.
func (r *drop) waitedWith() string { return r.Existing().Annotation(resource.AnnotationWaitsWith) }

func (w *whole) leaderGoes(r *drop) bool {
	return r.waitedWith() != "" && w.policy.AllowsDeletionByName(r.waitedWith(), v1beta1.PolicyHold)
}

// finish decides on the open drops, given how many resources the render has lost and kept.
func (w *whole) finish(lost, remaining int) {
	mass := lost >= policy.Strict.FewestDrops && !w.leaderAllowed
	for _, r := range w.open {
		c, waited := &r.change, r.waitedWith() != ""
		r.ofMost = w.neededBy[r.meets] == "" && (waited || lost > remaining)
		c.WaitsWith = cmp.Or(w.neededBy[r.meets], w.ofGroup[apiGroupOf(r)])
		if r.ofMost {
			c.WaitsWith = cmp.Or(c.WaitsWith, w.first)
		}
		switch {
		case c.WaitsWith != "":
			c.Policy, c.Ordinary = v1beta1.PolicyHold, false
			c.Effect += " without " + c.WaitsWith + ", whose deletion waits"
		case r.ofMost && (waited && !w.leaderGoes(r) || !waited && mass):
			// With no data to wait with, the rest wait with the first.
			c.Effect, r.leads = c.Effect+". It was dropped with most of the XR", true
			w.underProfile(c)
		case mayHoldData(r.Existing()):
			c.Effect += withItsContents
			w.underProfile(c)
		}
		w.decide(r)
	}
}

// apiGroupOf returns the API group of a drop, or its cluster-scoped twin. It is empty for
// Kubernetes' core kinds, which have nothing to do with each other.
func apiGroupOf(r *drop) string {
	return policy.ClusterScoped(r.Existing().Content().GroupKind().Group)
}

// leader returns the key of the drop whose entry lets this one go.
func (r *drop) leader() string { return cmp.Or(r.change.WaitsWith, r.Key) }

// decide puts a drop back if it must stay. What belongs to it then waits too.
func (w *whole) decide(r *drop) {
	f := w.policy.Judge(r.change)
	if f.Outcome != finding.Allowed {
		f.Note += w.successors.hint(r)
	}
	if !f.Outcome.Keeps() {
		w.edits.Report(f)
		return
	}
	w.putBack(r, f)
	w.withholdSuccessors(r)
	if r.leads {
		w.first = cmp.Or(w.first, r.leader())
		if group := apiGroupOf(r); group != "" {
			w.ofGroup[group] = cmp.Or(w.ofGroup[group], r.leader())
		}
	}
	for _, need := range r.Needs() {
		w.neededBy[need] = cmp.Or(w.neededBy[need], r.leader())
	}
}
