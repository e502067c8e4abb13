package guard

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// successors are the new resources of each kind that the render also drops. They are
// often the same thing under another key.
type successors map[kinds]*succession

// kinds are that of an object, and that of what is in it.
type kinds [2]schema.GroupKind

func kindsOf(o resource.Object) kinds { return kinds{o.GroupKind(), o.Content().GroupKind()} }

type succession struct {
	dropped  int
	added    []*diff.Tree
	withheld bool
	// newest is when the youngest that is live and rendered was created.
	newest string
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
		case t.Observed == nil:
			s.added = append(s.added, t)
		default:
			s.newest = max(s.newest, created(t.Live))
		}
	}
	return all
}

func created(o resource.Object) string { return o.Text("metadata", "creationTimestamp") }

// hint suggests a move for dropped data. It names the new key only if there is no choice.
func (all successors) hint(r *drop) string {
	switch s := all[kindsOf(r.Existing())]; {
	case !r.data || len(s.added) == 0 && s.newest <= created(r.Existing()):
		return ""
	case len(s.added) == 0:
		return ". If it was only renamed, the new one is a second resource, which must go before an entry in moved can apply"
	case s.dropped == 1 && len(s.added) == 1:
		return fmt.Sprintf(". If it was only renamed, add moved: [{from: %.200q, to: %.200q}] to the step's input", r.Key, s.added[0].Key)
	}
	return ". If it was only renamed, add its old and new key to moved in the step's input"
}

// withholdSuccessors keeps a second copy from being made while the deletion of data waits.
func (w *whole) withholdSuccessors(r *drop) {
	s := w.successors[kindsOf(r.Existing())]
	if s.withheld || !r.data {
		return
	}
	s.withheld = true
	for _, t := range s.added {
		f := finding.Finding{Resource: t.Key, Guard: finding.Profile, Outcome: finding.Warned, Note: "it is created empty, beside " + r.Key + waitsUnderStrict}
		if !w.policy.Strict() {
			w.edits.Report(f)
			continue
		}
		f.Outcome, f.Note = finding.Held, "it would be created empty, so it waits while the deletion of "+r.Key+", or another of its kind, does. To have both, render both"
		w.edits.Add(edit.Edit{Action: edit.Withhold, Resource: t.Resource, Findings: []finding.Finding{f}})
	}
}
