package guard

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// findHalfMoves returns the parts of each move that is allowed only in part. Region, name and places
// are one address, and some parts of each would point at a third resource.
func (g *Guards) findHalfMoves() map[finding.Site]bool {
	if !g.policy.Strict() {
		return nil
	}
	half := map[finding.Site]bool{}
	for _, t := range g.diff.Composed {
		if t.IsNew() || !t.Rendered.HasForProvider() {
			continue
		}
		parts := g.addressChanges(t)
		allowed := slices.ContainsFunc(parts, func(f finding.Finding) bool { return f.Outcome == finding.Allowed })
		if allowed && finding.Waiting(parts) && !t.Retargetable() {
			for _, f := range parts {
				half[f.Site()] = true
			}
		}
	}
	return half
}

// addressChanges returns what would become of each changed part of an address, by itself.
func (g *Guards) addressChanges(t *diff.Tree) (parts []finding.Finding) {
	for _, field := range t.Rendered.RegionFields() {
		rendered, live := regionValues(t.Resource, field)
		if to, c := value.Text(rendered), regionChange(t.Resource); to != "" && live != "" && to != live && !c.Equivalent(to, live) {
			parts = append(parts, g.judge(t.Root.At("spec", "forProvider", field), c))
		}
	}
	leavesRegion := parts != nil
	if to, live := externalName(t).Texts(); to != "" && live != "" && to != live {
		c := nameChange(t.Resource)
		c.Routine = whyRoutine(t) != ""
		parts = append(parts, g.judge(externalName(t), c))
	}
	for _, place := range policy.Strict.Addresses {
		node, c := g.placeChange(t, place)
		if node == nil || ruled(node) && !node.EndsRulePath {
			continue
		}
		if node.EndsRulePath {
			c = node.RuleChange()
		}
		// A zone that goes with its region needs no entry.
		if f := g.judge(node, c); !place.InRegion || !leavesRegion || !f.Outcome.Waits() {
			parts = append(parts, f)
		}
	}
	return parts
}

// placeChange returns a place that the render changes, or nil.
func (g *Guards) placeChange(t *diff.Tree, place policy.AddressField) (*diff.Node, policy.Change) {
	live := t.Live.At(place.Path...)
	if value.Blank(live) && t.Rendered.Text(place.Path...) != "" {
		// The provider's default shows in its status.
		live = counterpart(t.Live, place.ProfileField, "status", "atProvider")
	}
	node := changed(t, place.ProfileField, live)
	// Another kind in an Object has a name of its own.
	if node == nil || place.Kinds != nil && kindsOf(t.Live) != kindsOf(t.Rendered) {
		return nil, policy.Change{}
	}
	if to, _ := value.Scalar(node.Rendered); samePlace(to, value.Text(live)) && to != "" {
		return nil, policy.Change{}
	}
	return node, g.profileChange(node, policy.Change{Live: live, Equivalent: samePlace, Effect: "a second copy is made and " + retargeted})
}

// keepPlace decides on one place of the profile, and notes in places whether the resource stays or moves.
func (g *Guards) keepPlace(t *diff.Tree, place policy.AddressField, places *AddressChanges) {
	switch node, change := g.placeChange(t, place); {
	case node == nil:
	case g.kept(node) && !g.halfMoves[finding.Site{Resource: t.Key, Path: place.Path.String()}]:
		// It follows a region or a name. A part of half a move is judged all the same, so that
		// the message has every entry that the move needs.
	case ruled(node):
		places.moving[t.Resource] = places.moving[t.Resource] || node.Rule != nil && !policy.MayWait(node.Rule.Policy)
	case t.Retargetable():
		places.moving[t.Resource] = true
		if g.policy.Strict() && t.Live.NeverCreated() {
			// The create may have succeeded since it was observed.
			g.edits.Add(edit.Edit{Action: edit.Pass, Resource: t.Resource, DependsOnLive: true})
		}
	case !g.judgeAndKeep(change, edit.Edit{Action: edit.Keep, Node: node}):
		places.moving[t.Resource] = true
	default:
		places.held[t.Resource] = true
		if strings.HasSuffix(node.Parent.Name, "Ref") {
			// The API server takes a reference only whole.
			g.edits.Add(edit.Edit{Action: edit.Keep, Node: node.Parent})
		}
		if place.Quoted && node.Rendered != nil {
			places.stay(value.Text(change.Live), node.Rendered.GetStringValue())
		}
	}
}

// samePlace ignores case, as Azure does, and the start of a self-link.
func samePlace(a, b string) bool {
	last := func(s string) string { return s[strings.LastIndexByte(s, '/')+1:] }
	return strings.EqualFold(last(a), last(b))
}
