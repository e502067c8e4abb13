// Package guard keeps what a resource is: its key, its existence, its address, and the fields
// that a safety catch or a rule names. It also protects the XR, and spots the risks that only a
// provider can remove.
//
// [Moved] binds keys and [DecideAddresses] judges addresses, before there is a diff. Every other
// guard is a method of [Guards]: it reads the policy and the diff, and adds edits.
package guard

import (
	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Guards are those of one call.
type Guards struct {
	policy    *policy.Policy
	diff      *diff.Diff
	addresses *Addresses
	secrets   diff.KnownSecrets
	edits     *edit.List

	waiting *waiting
	// shifted has the live keys that stay, because they are positions in a list that has lost an item.
	shifted map[*resource.Resource]bool
}

// New returns the guards.
func New(pol *policy.Policy, d *diff.Diff, addresses *Addresses, secrets diff.KnownSecrets, edits *edit.List) *Guards {
	g := &Guards{policy: pol, diff: d, addresses: addresses, secrets: secrets, edits: edits, shifted: map[*resource.Resource]bool{}}
	g.waiting = newWaiting(g)
	return g
}

// judge returns what becomes of a change at a node. It adds nothing to the edits.
func (g *Guards) judge(node *diff.Node, change policy.Change) finding.Finding {
	return g.policy.Judge(node.Complete(change, g.secrets))
}

// judgeAndKeep judges a change and reports it. If the live value must stay, it adds the edit that
// keeps it, and returns true.
func (g *Guards) judgeAndKeep(change policy.Change, keep edit.Edit) bool {
	return g.keepIfHeld(g.judge(keep.Node, change), keep)
}

// keepIfHeld is judgeAndKeep for a change that has been judged. If all of its resource stays, nothing
// passes, but the message must still offer each entry that it will need.
func (g *Guards) keepIfHeld(f finding.Finding, keep edit.Edit) bool {
	if g.edits.StaysAsLive(keep.Node.Resource) && !f.Outcome.Waits() {
		return f.Outcome.Keeps()
	}
	return g.edits.AddIfKept(f, keep)
}

// hasChangesToJudge is false of a resource that is dropped, not created, or rendered as another one.
func (g *Guards) hasChangesToJudge(t *diff.Tree) bool {
	isWithheld := t.IsNew() && g.edits.StaysAsLive(t.Resource)
	return t.Rendered.Exists() && !isWithheld && !g.shifted[t.Resource]
}

// borrow returns the edit that gives a node the live value at a path.
func borrow(to *diff.Node, source resource.Object, path value.Path) edit.Edit {
	return edit.Edit{Action: edit.Borrow, Node: to, Source: source, Path: path, Value: value.Get(source.Body, path)}
}

const waitsUnderStrict = ". Such a change waits under profile: Strict"

// holdOnlyUnderStrict makes a change wait under that profile. Otherwise it passes with a warning.
func holdOnlyUnderStrict(pol *policy.Policy, c *policy.Change) {
	c.Policy = v1beta1.PolicyHold
	if !pol.Strict() {
		c.Policy, c.Effect = v1beta1.PolicyWarn, c.Effect+waitsUnderStrict
	}
}
