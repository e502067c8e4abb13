package guard

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// successors are the new resources of each kind that the render also drops. They are
// often the same thing under another key.
type successors map[kinds]*succession

// kinds are that of an object, that of what is in it, and its chart. A namespaced API group counts as its twin.
type kinds struct {
	object, content schema.GroupKind
	chart           string
}

func kindsOf(o resource.Object) kinds {
	object, content := o.GroupKind(), o.Content().GroupKind()
	object.Group, content.Group = policy.ClusterScoped(object.Group), policy.ClusterScoped(content.Group)
	return kinds{object, content, o.Text("spec", "forProvider", "chart", "name")}
}

type succession struct {
	dropped int
	added   []*diff.Tree
	// withheld is true once none of those is created.
	withheld bool
	// traits has the new resources by what they would have in common with a predecessor. It is made on first use.
	traits map[trait][]*diff.Tree
	// newest is when the youngest that is live and rendered was created.
	newest string
}

// hasOneFreeKey reports whether there is no choice of what has become what, and nothing is live under the new key.
func (s *succession) hasOneFreeKey() bool {
	return s.dropped == 1 && len(s.added) == 1 && s.added[0].Observed == nil
}

func findSuccessors(d *diff.Diff, drops []*drop) successors {
	all := successors{}
	for _, r := range drops {
		at := kindsOf(r.Existing())
		if all[at] == nil {
			all[at] = &succession{}
		}
		all[at].dropped++
	}
	for _, t := range d.Composed {
		switch s := all[kindsOf(t.Rendered)]; {
		case s == nil || onlyObserved(t.Rendered):
		case isCreated(t.Resource):
			s.added = append(s.added, t)
		default:
			s.newest = max(s.newest, created(t.Live))
		}
	}
	return all
}

func created(o resource.Object) string { return o.Text("metadata", "creationTimestamp") }

// haveItUnderANewKey reports whether a new resource has a drop's external name or, with none, its very spec.
func (all successors) haveItUnderANewKey(r *drop) bool {
	o := r.Existing()
	s := all[kindsOf(o)]
	if len(s.added) == 0 {
		return false
	}
	if s.traits == nil {
		s.traits = map[trait][]*diff.Tree{}
		for _, t := range s.added {
			key := renderedTrait(t.Rendered)
			s.traits[key] = append(s.traits[key], t)
		}
	}

	// Many kinds take their external name from metadata.name. Another one then means another
	// resource, as when a node group is rolled.
	isNamedByObject := o.Annotation(externalNameKey) == o.Name()
	for _, key := range r.traits() {
		for _, t := range s.traits[key] {
			t.Call().Checkpoint()
			if key.externalName != "" || !isNamedByObject || t.Rendered.Name() == "" {
				return true
			}
		}
	}
	return false
}

// suggestMoves offers entries in moved for each drop that may only be renamed, and for what waits with it.
func (d *deletions) suggestMoves() {
	entries := map[string][]string{}
	for _, r := range d.drops {
		if s := d.successors[kindsOf(r.Existing())]; r.waits && s.hasOneFreeKey() {
			entries[r.leader()] = append(entries[r.leader()], fmt.Sprintf("{from: %.200q, to: %.200q}", r.Key, s.added[0].Key))
		}
	}
	for _, r := range d.drops {
		if !r.waits || r.pull != relativesAndSuccessors || r.change.NeverAllowed {
			continue
		}
		switch s := d.successors[kindsOf(r.Existing())]; {
		case len(s.added) == 0 && s.newest > created(r.Existing()):
			r.change.Effect += ". If it was only renamed, the new one is a second resource, which must go before an entry in moved can apply"
		case len(s.added) == 0:
		case s.hasOneFreeKey() && len(entries[r.Key]) <= mostSuggestedMoves:
			r.change.Effect += ". If it was only renamed, add moved: [" + strings.Join(entries[r.Key], ", ") + "] to the step's input"
		default:
			r.change.Effect += ". If it was only renamed, add its old and new key to moved in the step's input, and those of what waits with it"
		}
	}
}

// mostSuggestedMoves leaves room in a line for its entry.
const mostSuggestedMoves = 8

// withholdSuccessors keeps a second, empty copy from being made while a deletion waits. Once both
// were live, no entry in moved could join them.
func (d *deletions) withholdSuccessors(most *mostOfXR) {
	hasSuccessor := map[string]bool{}
	for _, r := range d.drops {
		if r.waits && r.pull == relativesAndSuccessors {
			hasSuccessor[r.Key] = len(d.successors[kindsOf(r.Existing())].added) > 0
		}
	}
	for _, r := range d.drops {
		if r.waits && isCreated(r.Resource) {
			d.withholdFor(r, r.Tree) // That is the other kind under its key.
		}
		// If a drop may only be renamed, so may those that wait with it.
		s := d.successors[kindsOf(r.Existing())]
		if !r.waits || s.withheld || !hasSuccessor[r.leader()] {
			continue
		}
		s.withheld = true
		for _, t := range s.added {
			d.withholdFor(r, t)
		}
	}

	// With nothing new, most of the XR stays most of it, and needs no record.
	if leader := most.leader(); leader != nil && most.isDropped() {
		for _, t := range d.diff.Composed {
			if isCreated(t.Resource) {
				d.withholdFor(leader, t)
			}
		}
	}
}

func (d *deletions) withholdFor(r *drop, t *diff.Tree) {
	d.waiting.withhold(t.Resource, finding.Deletion, "it is not created while the deletion of "+r.leader()+" waits. To have both, render both")
}
