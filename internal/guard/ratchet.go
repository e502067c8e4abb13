package guard

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// ratchet gives a place the highest of its rendered value, its live one and that at the
// rule's other path. It reports false if they have no order, which leaves the place to Hold.
func (g fieldGuard) ratchet(node *diff.Node, change policy.Change) bool {
	rendered := g.edits.Result(node)
	change.Effect, change.WhyKept = "a lower value is applied", "Ratchet keeps the highest"
	highest, keep := node.Live, edit.Edit{Action: edit.Keep, Node: node}
	if from, secret := g.otherValue(node); !value.Blank(from.Value) {
		by, ok := compare(node, from.Value, node.Live)
		switch {
		case !ok && !value.Blank(node.Live) && value.Same(rendered, node.Live):
			g.edits.Report(node.Remark(finding.Fields, finding.Warned, "Ratchet cannot order this value and the one at from, so it does not follow that"))
			return true
		case value.Blank(node.Live) || ok && by > 0:
			highest, keep, change.Secret = from.Value, from, secret
			change.WhyKept += ", which is at " + value.Format(from.Path)
		case !ok:
			return false
		}
	}
	by, ok := compare(node, highest, rendered)
	if _, scalar := value.Scalar(highest); !ok && (!scalar || !value.Blank(rendered)) {
		return false
	}
	if !ok || by > 0 {
		change.Rendered, change.Live, change.Routine = rendered, highest, true
		g.judgeAndKeep(change, keep)
	}
	return true
}

func compare(node *diff.Node, a, b *structpb.Value) (int, bool) {
	return value.Order(a, b, strings.Contains(strings.ToLower(node.Name), "version"))
}
