package guard

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/order"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// ratchet gives a place the highest of its rendered value, its live one and that at the
// rule's other path. It reports false if they have no order, which leaves the place to Hold.
func (g fieldGuard) ratchet(p *diff.Place, change finding.Change) bool {
	rendered := g.edits.Result(p)
	change.Effect, change.Why = "a lower value is applied", "Ratchet keeps the highest"
	highest, keep := p.Live, edit.Edit{Action: edit.Keep, Place: p}
	if from, secret := otherValue(p); !value.Blank(from.Value) {
		from.Value = typedLike(from.Value, p.Live, rendered)
		by, ok := compare(p, from.Value, p.Live)
		switch {
		case !ok && !value.Blank(p.Live) && same(p, rendered, p.Live):
			g.edits.Report(edit.Note(p, finding.Fields, finding.Warned, "Ratchet cannot order this value and the one at from, so it does not follow that"))
			return true
		case value.Blank(p.Live) || ok && by > 0:
			highest, keep, change.Secret = from.Value, from, secret
			change.Why += ", which is at " + value.Format(from.Path)
		case !ok:
			return false
		}
	}
	by, ok := compare(p, highest, rendered)
	if _, scalar := value.Scalar(highest); !ok && (!scalar || !value.Blank(rendered)) {
		return false
	}
	if !ok || by > 0 {
		change.Rendered, change.Live, change.Routine = rendered, highest, true
		g.edits.Guard(change, keep)
	}
	return true
}

func compare(p *diff.Place, a, b *structpb.Value) (int, bool) {
	return order.Compare(p.Budget(), a, b, strings.Contains(strings.ToLower(p.Name), "version"))
}

// typedLike spells a scalar as a string or a number, as the first of some others is that is
// not blank. A status may have a number as a string, and the apply would be refused.
func typedLike(v *structpb.Value, others ...*structpb.Value) *structpb.Value {
	text, scalar := value.Scalar(v)
	for _, other := range others {
		if !scalar || value.Blank(other) {
			continue
		}
		if other.GetStringValue() != "" {
			return structpb.NewStringValue(text)
		}
		if n, err := strconv.ParseInt(text, 10, 48); err == nil && strconv.FormatInt(n, 10) == text {
			return structpb.NewNumberValue(float64(n))
		}
		break
	}
	return v
}
