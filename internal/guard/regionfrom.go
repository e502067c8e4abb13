package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// inheritRegion gives the live region of source to a resource that has none.
func (g *Guards) inheritRegion(t *diff.Tree, source *resource.Resource) {
	t.Call().Checkpoint()
	from := liveRegion(source.Live)
	if from == nil || liveRegion(t.Live) != nil || !t.Rendered.HasForProvider() {
		return
	}
	field, fields := from[len(from)-1].Field, t.Rendered.RegionFields()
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
		g.judgeAndKeep(change, fill)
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
