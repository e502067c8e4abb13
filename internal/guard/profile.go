package guard

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const waitsUnderStrict = ". Such a change waits under profile: Strict"

// underProfile makes a change wait under Strict. Otherwise it passes with a warning.
func (g *Guards) underProfile(c *policy.Change) {
	c.Policy, c.Ordinary = v1beta1.PolicyHold, false
	if !g.policy.Strict() {
		c.Policy, c.Effect = v1beta1.PolicyWarn, c.Effect+waitsUnderStrict
	}
}

// Profile guards the fields of the Strict profile, and returns what it decided on places.
// It judges what regions and names leave of the render.
func (g *Guards) Profile(regions *AddressChanges) *AddressChanges {
	places := g.newAddressChanges(finding.Profile)
	for _, t := range g.diff.Composed {
		if t.IsNew() || !t.Rendered.HasForProvider() {
			continue
		}
		for _, place := range policy.Strict.Addresses {
			if !place.InRegion || !regions.moving[t.Resource] {
				g.keepPlace(t, place, places)
			}
		}
		if places.held[t.Resource] {
			g.withholdControl(t)
		}
		g.keepCatches(t)
	}
	return places
}

// changed returns the place of a profile's field if the render gives it another value, or nil.
func changed(t *diff.Tree, f policy.ProfileField, live *structpb.Value) *diff.Node {
	if value.Blank(live) {
		return nil
	}
	rendered := t.Rendered.At(f.Path...)
	if value.Equal(rendered, live) || !f.AppliesTo(t.Live.GroupKind()) {
		return nil
	}
	node := t.Root.At(f.Path...)
	if _, null := rendered.GetKind().(*structpb.Value_NullValue); (rendered == nil || null) && staysIfLeftOut(t, f, node) {
		return nil
	}
	return node
}

func staysIfLeftOut(t *diff.Tree, f policy.ProfileField, node *diff.Node) bool {
	isDefault := f.Default != "" && f.Default == node.Live.GetStringValue()
	initial := !value.Blank(counterpart(t.Rendered, f, "spec", "initProvider"))
	return node.Live == nil || isDefault || initial || !t.PipelineAloneOwns(f.Path)
}

// counterpart returns a field of spec.forProvider as it is under another parent, and nil of any other field.
func counterpart(o resource.Object, f policy.ProfileField, parent ...string) *structpb.Value {
	if f.Path[1] != "forProvider" {
		return nil
	}
	return o.At(slices.Concat(parent, f.Path[2:])...)
}

// ruled reports whether a rule of the user's decides on a place.
func ruled(node *diff.Node) bool {
	return node.Rule != nil || slices.ContainsFunc(node.Children, func(item *diff.Node) bool { return item.Rule != nil })
}

// kept reports whether an earlier stage has given a place its live value.
func (g *Guards) kept(node *diff.Node) bool {
	return g.edits.Edited(node) && value.Equal(g.edits.Result(node), node.Live)
}

// profileChange completes the change of a profile's field.
func (g *Guards) profileChange(node *diff.Node, c policy.Change) policy.Change {
	c.Guard, c.Removal = finding.Profile, value.Blank(node.Rendered)
	g.underProfile(&c)
	return c
}

func (g *Guards) keepCatches(t *diff.Tree) {
	if effect := controlGained(t); effect != "" {
		g.keepSafe(t, policy.Strict.Control, effect)
	}
	g.keepSafe(t, policy.Strict.Catches, "a safety catch against deletion is off")
}

func (g *Guards) keepSafe(t *diff.Tree, catches []policy.SafetyCatch, effect string) {
	for _, catch := range catches {
		live := t.Live.At(catch.Path...)
		if catch.Safe != nil && (!isSafe(catch, live) || isSafe(catch, t.Rendered.At(catch.Path...))) {
			continue
		}
		if node := changed(t, catch.ProfileField, live); node != nil && !ruled(node) && !g.kept(node) {
			g.judgeAndKeep(g.profileChange(node, policy.Change{Effect: effect}), edit.Edit{Action: edit.Keep, Node: node})
		}
	}
}

func isSafe(catch policy.SafetyCatch, v *structpb.Value) bool {
	text, _ := value.Scalar(v)
	return slices.Contains(catch.Safe, text)
}

// controlGained says what the render lets the provider do that it may not now, or returns "".
func controlGained(t *diff.Tree) string {
	switch {
	case t.Live.ObserveOnly() && !t.Rendered.ObserveOnly():
		return "the provider may change a resource that it has only observed"
	case t.Live.Orphans() && !t.Rendered.Orphans():
		return "the provider may delete a resource that it would have left behind"
	}
	return ""
}
