package guard

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// successors are the new resources of each kind that the render also drops. They are
// often the same thing under another key.
type successors map[sort]*succession

// A sort is a kind, and that of what is in it.
type sort [2]schema.GroupKind

func sortOf(o resource.Object) sort { return sort{o.GroupKind(), o.Content().GroupKind()} }

type succession struct {
	dropped  int
	added    []*diff.Tree
	withheld bool
}

func findSuccessors(d *diff.Diff, drops []*drop) successors {
	all := successors{}
	for _, r := range drops {
		at := sortOf(r.Existing())
		if all[at] == nil {
			all[at] = &succession{}
		}
		all[at].dropped++
	}
	for _, t := range d.Composed {
		if s := all[sortOf(t.Rendered)]; s != nil && t.Observed == nil && !t.Rendered.ObserveOnly() {
			s.added = append(s.added, t)
		}
	}
	return all
}

// hint suggests a move for dropped data. It names the new key only if there is no choice.
func (all successors) hint(r *drop) string {
	switch s := all[sortOf(r.Existing())]; {
	case !r.data || len(s.added) == 0:
		return ""
	case s.dropped == 1 && len(s.added) == 1:
		return fmt.Sprintf(". If it was only renamed, add moved: [{from: %.200q, to: %.200q}] to the step's input", r.Key, s.added[0].Key)
	}
	return ". If it was only renamed, add its old and new key to moved in the step's input"
}

// withhold keeps a second copy from being made while a drop waits. Copies of most of an
// XR would also dilute it, so that its drops were no longer most, and passed.
func (all successors) withhold(r *drop, edits *edit.List) {
	s := all[sortOf(r.Existing())]
	if s.withheld || !r.data && (!r.mass || !edits.Strict) {
		return
	}
	s.withheld = true
	for _, t := range s.added {
		change := finding.Change{
			Guard: finding.Profile, Resource: t.Key, Rendered: structpb.NewStringValue(describe(t.Rendered)),
			Effect: "an empty one is created beside " + r.Key,
		}
		if edits.Strict {
			change.Effect = r.Key + " is deleted, and this one is created empty. To have both, render both"
		}
		underProfile(&change, edits)
		f := edits.Decide(change)
		if !f.Outcome.Keeps() {
			edits.Report(f)
			continue
		}
		f.Allow = allow.For(r.Key, allow.Delete, "")
		edits.Add(edit.Edit{Action: edit.Withhold, Resource: t.Resource, Findings: []finding.Finding{f}})
	}
}
