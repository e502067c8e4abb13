package guard

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// An identity names one Kubernetes object.
type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

// identify returns the object that a key is or, once applied, will be.
func identify(set *resource.Set, r *resource.Resource) identity {
	o := r.Rendered
	if r.Observed != nil {
		o = r.Existing()
	}
	r.Call().Checkpoint()
	// A namespaced XR composes in its own namespace, whatever the render says.
	return identity{o.GroupKind(), cmp.Or(set.XR.Live.Namespace(), o.Namespace()), o.Name()}
}

// Moved keeps live objects whose key has changed. No object can move to another API group,
// so it returns those moves for adoption, as the old resource by the new one.
func Moved(pol *policy.Policy, set *resource.Set, edits *edit.List) (map[*resource.Resource]*resource.Resource, error) {
	moves, destination := pol.Input.Moved, destinations(pol, set)
	// Finding all the moves first keeps the order of the entries from mattering.
	type due struct {
		from, to *resource.Resource
		entry    int
	}
	var all []due
	for i, m := range moves {
		from := set.Get(m.From)
		if from == nil || !from.Existing().Exists() || from.Existing().Deleting() {
			continue
		}
		if to := set.Get(destination(m.From)); to != nil {
			all = append(all, due{from, to, i})
		}
	}
	regrouped := map[*resource.Resource]*resource.Resource{}
	for _, d := range all {
		if regroups(d.from, d.to) {
			regrouped[d.to] = d.from
		} else if err := moveAsTold(set, d.from, d.to, field.NewPath("moved").Index(d.entry), edits); err != nil {
			return nil, err
		}
	}
	moveRenamed(pol, set, edits)
	return regrouped, nil
}

// destinations returns a function that gives the key to which the entries move another, or "".
// A chain of entries ends at its first key that is rendered or live.
func destinations(pol *policy.Policy, set *resource.Set) func(from string) string {
	next := make(map[string]string, len(pol.Input.Moved))
	for _, m := range pol.Input.Moved {
		next[m.From] = m.To
	}
	return func(from string) string {
		key := next[from]
		for set.Get(key) == nil && next[key] != "" {
			set.Call().Checkpoint()
			key = next[key]
		}
		return key
	}
}

// regroups reports whether a new resource takes, or has taken, the place of an old one in another group.
func regroups(from, to *resource.Resource) bool {
	old := from.Existing()
	dropped := from.Dropped() || from.Rendered.Annotation(resource.AnnotationReleased) != "" // An earlier step may have been this one.
	if !dropped || old.GroupKind() == to.Rendered.GroupKind() || !old.SameKindInAnyGroup(to.Rendered) {
		return false
	}
	record, _ := to.Live.Adoption()
	return to.Observed == nil || record.From.Is(old.Ref())
}

func moveAsTold(set *resource.Set, from, to *resource.Resource, at *field.Path, edits *edit.List) error {
	old, target := identify(set, from), identify(set, to)
	report := func(outcome finding.Outcome, format string) {
		edits.Report(finding.Finding{Resource: from.Key, Guard: finding.Moved, Outcome: outcome, Note: fmt.Sprintf(format, to.Key, at)})
	}
	switch {
	case old == target && to.Desired != nil:
		move(from, to, edits)
	case to.Observed != nil:
		report(finding.Risk, "this key and %s are both live and are different objects, so nothing was merged. Delete one of them, or remove %s")
		from.Deletion = cmp.Or(from.Deletion, v1beta1.PolicyHold)
	case !from.Dropped():
		report(finding.Warned, "not moved to %s, because the render still has both keys. Stop rendering the old one, or remove %s")
	case old.kind != target.kind:
		return field.Invalid(at, from.Key+" to "+to.Key, fmt.Sprintf("cannot move between kinds, from %s to %s", old.kind, target.kind))
	default:
		move(from, to, edits)
	}
	return nil
}

func move(from, to *resource.Resource, edits *edit.List) {
	if name := to.Rendered.Name(); name != "" && name != from.Existing().Name() {
		edits.Report(finding.Finding{
			Resource: to.Key, Guard: finding.Moved, Outcome: finding.Warned, Path: "metadata.name",
			Note: "the object keeps its live name, so go on rendering that",
		})
	}
	edits.Move(from, to)
	edits.Report(finding.Finding{Resource: to.Key, Guard: finding.Moved, Outcome: finding.Applied, Note: "keeps the live object of " + from.Key})
}
