package guard

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var selfLink = regexp.MustCompile(`^(?:.*/)?(?:regions|locations)/`)

func normalRegion(region string) string {
	return strings.ToLower(strings.ReplaceAll(selfLink.ReplaceAllString(region, ""), " ", ""))
}

// Regions keeps each resource where it is, and returns what it decided.
func (g *Guards) Regions() *Moves {
	moves := g.newMoves(finding.Region)
	for _, t := range g.diff.Composed {
		if !t.Rendered.Exists() {
			continue
		}
		rendered, live := value.Fields(t.Rendered.At("spec", "forProvider")), value.Fields(t.Live.At("spec", "forProvider"))
		for _, field := range t.Rendered.RegionFields() {
			if rendered[field] != nil || live[field] != nil {
				g.keepRegion(t, field, moves)
			}
		}
		if source := g.diff.Set.Get(t.RegionFrom); source != nil {
			g.inheritRegion(t, source)
		}
	}
	return moves
}

func regionChange(r *resource.Resource) policy.Change {
	same := func(a, b string) bool { return normalRegion(a) == normalRegion(b) }
	return policy.Change{Guard: finding.Region, Policy: r.Region, Target: policy.TargetRegion, Equivalent: same, Effect: retargeted}
}

// borrow returns the edit that gives a place the live value at a path.
func borrow(to *diff.Node, source resource.Object, path value.Path) edit.Edit {
	return edit.Edit{Action: edit.Borrow, Node: to, Source: source, Path: path, Value: value.Get(source.Body, path)}
}

// regionValues returns the two sides of a region field. The live one may be from status, but
// only if the render has the field: some kinds have it in status only, and an undeclared field
// fails the whole apply.
func regionValues(r *resource.Resource, field string) (rendered *structpb.Value, live string) {
	rendered, live = r.Rendered.At("spec", "forProvider", field), r.Live.Text("spec", "forProvider", field)
	if rendered != nil && live == "" {
		live = r.Live.Text("status", "atProvider", field)
	}
	return rendered, live
}

func (g *Guards) keepRegion(t *diff.Tree, field string, moves *Moves) {
	rendered, live := regionValues(t.Resource, field)
	to, inSpec := value.Text(rendered), t.Live.Text("spec", "forProvider", field)
	switch {
	case live == "" || live == to:
		return
	case to == "" && (!value.Blank(rendered) || t.Rendered.Text("spec", "initProvider", field) != ""):
		return
	}

	change, keep := regionChange(t.Resource), edit.Edit{Action: edit.Keep, Node: t.Root.At("spec", "forProvider", field)}
	if to != "" && change.Equivalent(to, live) {
		if inSpec != "" && policy.MayEdit(t.Region) {
			g.edits.Add(keep)
		}
		return
	}
	if inSpec == "" {
		keep = borrow(keep.Node, t.Live, value.Keys("status", "atProvider", field))
	}
	change.Live, change.Harmless = keep.Value, to != "" && t.Retargetable()
	switch kept := g.guard(change, keep); {
	case kept && to != "":
		moves.held[t.Resource] = true
		moves.stay(live, to)
		moves.stay(normalRegion(live), normalRegion(to))
	case kept && rendered != nil:
		// A template that leaves the field out may never have had the value.
		moves.stay(live, value.Blanks...)
	case !kept && to != "":
		moves.moving[t.Resource] = true
		if t.Live.NeverCreated() && policy.MayEdit(t.Region) {
			// The create may have succeeded since it was observed.
			g.edits.Add(edit.Edit{Action: edit.Pass, Resource: t.Resource, DependsOnLive: true})
		}
	}
}

// inheritRegion gives the live region of source to a resource that has none.
func (g *Guards) inheritRegion(t *diff.Tree, source *resource.Resource) {
	t.Call().Checkpoint()
	from := liveRegion(source.Live)
	if from == nil || liveRegion(t.Live) != nil || !t.Rendered.HasForProvider() {
		return
	}
	field, fields := from[2].Field, t.Rendered.RegionFields()
	for _, f := range fields {
		rendered := t.Rendered.At("spec", "forProvider", f)
		if !value.Blank(rendered) || !value.Blank(t.Rendered.At("spec", "initProvider", f)) {
			return
		}
		if rendered != nil {
			// The render shows what this kind calls the field.
			field = f
		}
	}
	if slices.Contains(fields, field) {
		change, fill := regionChange(t.Resource), borrow(t.Root.At("spec", "forProvider", field), source.Live, from)
		change.Live, change.Effect, change.WhyKept = fill.Value, "the resource has no region", "taken from "+source.Key
		g.guard(change, fill)
	}
}

// liveRegion returns the path of an object's region, or nil.
func liveRegion(o resource.Object) value.Path {
	for _, parent := range [][2]string{{"spec", "forProvider"}, {"status", "atProvider"}} {
		for _, field := range o.RegionFields() {
			if o.Text(parent[0], parent[1], field) != "" {
				return value.Keys(parent[0], parent[1], field)
			}
		}
	}
	return nil
}
