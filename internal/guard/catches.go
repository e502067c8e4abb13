package guard

import (
	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// guardCatch judges a safety catch. It has a rule only if the render takes it off.
func (g *Guards) guardCatch(node *diff.Node) {
	catch := node.Rule.Catch
	change := policy.Change{Guard: finding.Profile, Policy: v1beta1.PolicyHold, Effect: catch.Effect, Removal: value.Blank(node.Rendered)}
	isForgotten := catch.Waits == policy.IfLeftOut && change.Removal
	if catch.Waits != policy.Always && !isForgotten {
		holdOnlyUnderStrict(g.policy, &change)
	}
	// If it stays with its address already, the message must still offer its entry, but not say that it passes.
	if f := g.judge(node, change); f.Outcome.Keeps() || !g.edits.Edited(node) {
		g.keepIfHeld(f, edit.Edit{Action: edit.Keep, Node: node})
	}
}

// HoldVersionsThatLoseACatch keeps all of a resource whose new API version comes without a safety
// catch. The live value cannot be kept alone, since it has the shape of the old version.
func (g *Guards) HoldVersionsThatLoseACatch() {
	for _, t := range g.diff.Composed {
		if !t.Rendered.HasForProvider() {
			continue
		}
		catch := t.CatchLostWithItsVersion()
		if catch == nil {
			continue
		}
		f := g.judge(t.Root.At("apiVersion"), policy.Change{Guard: finding.Profile, Policy: v1beta1.PolicyHold, Effect: catch.Effect})
		if f.Outcome.Waits() {
			g.waiting.holdWhole(t, f)
		} else {
			g.edits.Report(f)
		}
	}
}
