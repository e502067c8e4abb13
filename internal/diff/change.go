package diff

import (
	"cmp"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Complete fills in where a change is, and whether it may be printed. The change is that of the
// node's two values, unless it has its own.
func (n *Node) Complete(c policy.Change, known KnownSecrets) policy.Change {
	c.Resource, c.Path, c.Node = n.Resource.Key, n.Path(), n
	c.Rendered = cmp.Or(c.Rendered, n.Rendered)
	c.Live = cmp.Or(c.Live, n.Live)
	c.Spent, c.HasArrived = n.Resource.Spent, value.Same(c.Rendered, n.Live)
	// If one side has a secret, the other probably has its old or new value.
	c.Secret = c.Secret || n.Hidden() || n.wouldShowSecret(c.Live, known) || n.wouldShowSecret(c.Rendered, known)
	return c
}

// RuleChange returns the change that the node's fields rule sees.
func (n *Node) RuleChange() policy.Change {
	c := policy.Change{Guard: finding.Fields, Policy: n.Rule.Policy, Effect: "the rendered value is applied"}
	if c.Policy == v1beta1.PolicyRatchet {
		// Where Ratchet can order the values, its guard replaces this effect.
		c.Policy = v1beta1.PolicyHold
		c.Effect += ", which Ratchet cannot order"
	}
	if n.IsItem() {
		c.Target = value.Format(n.PathByName())
	}
	return c
}

// Remark returns a finding about the node that quotes no value.
func (n *Node) Remark(guard finding.Guard, outcome finding.Outcome, note string) finding.Finding {
	return finding.Finding{Resource: n.Resource.Key, Guard: guard, Outcome: outcome, Path: value.Format(n.Path()), Note: note}
}
