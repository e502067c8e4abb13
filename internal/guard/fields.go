package guard

import (
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// unguardedAnnotations have a writer or a guard of their own.
var unguardedAnnotations = append([]string{
	externalNameKey, resource.AnnotationKey,
	resource.AnnotationRotated, resource.AnnotationSeen, resource.AnnotationSpent, resource.AnnotationWaitsWith,
	resource.AnnotationAdopted, resource.AnnotationReleased, resource.AnnotationAdoptFrom,
}, resource.CreateAnnotations...)

// Fields applies the fields rules, the built-in ones of safety catches included. It judges what the other guards leave of the
// render, so a frozen or rotated password is no change.
func (g *Guards) Fields(firstSights map[*diff.Node]bool) {
	fields := fieldGuard{Guards: g, firstSights: firstSights, decided: map[*diff.Node]bool{}}
	for _, t := range g.diff.Composed {
		if t.HasRules && g.hasChangesToJudge(t) {
			fields.visit(t.Root)
		}
	}
}

type fieldGuard struct {
	*Guards

	// firstSights has the places with a credential that the next render may change.
	firstSights map[*diff.Node]bool
	// decided has the places that a rule for a wider path must leave alone.
	decided map[*diff.Node]bool
}

func (g fieldGuard) visit(node *diff.Node) {
	for _, child := range node.Children {
		g.visit(child)
	}
	switch {
	case !node.EndsRulePath || othersWrite(node):
		return
	case node.Rule.Catch != nil:
		g.guardCatch(node)
	case g.edits.StaysAsLive(node.Resource):
		// Nothing of it is applied, and its secrets are not settled, so they would look like changes.
	case !g.addresses.hasApplied(node):
		g.guardField(node)
	}
	g.decided[node] = true
}

// othersWrite reports whether a place has a guard of its own, or a writer whose
// work a stale copy would undo. Such a field stays without our help.
func othersWrite(node *diff.Node) bool {
	r, path := node.Resource, node.Path()
	if len(path) == 3 && value.Covers(value.Keys("metadata", "annotations"), path) {
		return slices.Contains(unguardedAnnotations, node.Name) || node.Rendered == nil && r.AnnotatedByOthers(node.Name)
	}
	return node.Rendered == nil && r.Autoscaled(path)
}

func (g fieldGuard) guardField(node *diff.Node) {
	change := node.RuleChange()
	switch {
	case node.Rule.Policy == v1beta1.PolicyRatchet && !node.IsPassword && g.ratchet(node, change):
	case value.Blank(node.Live):
		g.guardFrom(node, change)
	case node.IsPasswordWithOwnRule():
		// A rule for the password itself sees it before it is frozen.
		if !value.Same(node.Rendered, node.Live) {
			g.judgeAndKeep(change, edit.Edit{Action: edit.Keep, Node: node})
		}
	default:
		keep := policy.MayEdit(change.Policy)
		if keep && !value.Blank(node.Rendered) {
			g.fill(node)
		}
		if g.differs(node) {
			change.Rendered, change.HasFirstSight = g.edits.Result(node), g.firstSights[node]
			keep = g.judgeAndKeep(change, edit.Edit{Node: node})
		}
		// The live order of a list stays too, so that the apply writes nothing.
		if keep {
			g.keep(node)
		}
	}
}

// guardFrom guards a place whose live value is at the rule's other path.
func (g fieldGuard) guardFrom(node *diff.Node, change policy.Change) {
	fill, secret := g.otherValue(node)
	change.Rendered, change.Live, change.Secret = g.edits.Result(node), fill.Value, secret
	if !value.Blank(fill.Value) && !value.Same(change.Rendered, fill.Value) {
		g.judgeAndKeep(change, fill)
	}
}

// otherValue returns the edit that gives a place the value at its rule's other path, and whether
// that is a secret. The edit has no value if there is none.
func (g fieldGuard) otherValue(node *diff.Node) (fill edit.Edit, secret bool) {
	if node.Rule.From == nil {
		return fill, false
	}
	// Each wildcard is the item of the same wildcard in the rule's path.
	from, live := slices.Clone(node.Rule.From), node.LivePath()
	for i, seg := range node.Rule.Path {
		if at := slices.IndexFunc(from, value.IsWildcard); at >= 0 && value.IsWildcard(seg) {
			from[at] = live[i]
		}
	}
	fill = borrow(node, node.Resource.Live, from)
	if last := len(from) - 1; node.InSecret && slices.Equal(value.FoldStringData(from[:last]), node.Parent.Path()) {
		fill = borrow(node, resource.Object{Body: node.Parent.Live.GetStructValue()}, from[last:])
	}
	fill.Value = typedLike(fill.Value, node.Live, g.edits.Result(node))
	return fill, diff.HiddenPath(node.Resource, from)
}

// typedLike gives a scalar the type, string or whole number, of the first of others that is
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

// fill fills the blanks inside an object or list. A dropped list item is not a
// blank, but a difference.
func (g fieldGuard) fill(node *diff.Node) {
	if g.edits.Edited(node) {
		return
	}
	for _, child := range node.Children {
		switch {
		case g.decided[child] || child.Displaced:
		case !value.Blank(child.Rendered):
			g.fill(child)
		case !child.IsItem() && !value.Blank(child.Live) && g.differs(child):
			if g.judgeAndKeep(child.RuleChange(), edit.Edit{Node: child}) {
				g.keep(child)
			} else {
				g.decided[child] = true
			}
		}
	}
}

func (g fieldGuard) differs(node *diff.Node) bool {
	node.Call().Checkpoint()
	switch {
	case g.decided[node]:
		return false
	case node.IsIndivisible() || g.edits.Edited(node):
		return !value.Same(g.edits.Result(node), g.edits.Live(node)) || node.IsItem() && (g.edits.Result(node) == nil) != (node.Live == nil)
	case node.Reordered:
		return true
	case value.Blank(node.Rendered) != value.Blank(node.Live):
		if !below(node, func(child *diff.Node) bool { return g.decided[child] || g.edits.Edited(child) }) {
			return true
		}
	}
	return slices.ContainsFunc(node.Children, g.differs)
}

// keep gives a place its live value, but for the parts that are decided or rotated.
func (g fieldGuard) keep(node *diff.Node) {
	switch {
	case g.decided[node]:
	case node.IsIndivisible() || g.edits.Edited(node) || !below(node, func(child *diff.Node) bool { return g.decided[child] || g.edits.Live(child) != child.Live }):
		g.edits.Add(edit.Edit{Action: edit.Keep, Node: node})
	default:
		for _, child := range node.Children {
			g.keep(child)
		}
		g.edits.Add(edit.Edit{Action: edit.KeepOrder, Node: node})
	}
}

func below(node *diff.Node, is func(*diff.Node) bool) bool {
	node.Call().Checkpoint()
	return slices.ContainsFunc(node.Children, func(child *diff.Node) bool { return is(child) || below(child, is) })
}
