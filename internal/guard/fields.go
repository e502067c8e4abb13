package guard

import (
	"slices"
	"strconv"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// unguardedAnnotations have a writer or a guard of their own.
var unguardedAnnotations = append([]string{
	externalNameKey, resource.AnnotationKey,
	resource.AnnotationRotated, resource.AnnotationSeen, resource.AnnotationWaitsWith,
	resource.AnnotationAdopted, resource.AnnotationReleased, resource.AnnotationAdoptFrom,
}, resource.CreateAnnotations...)

// Fields applies the fields rules. It judges what the other guards leave of the
// render, so a frozen or rotated password is no change.
func Fields(d *diff.Diff, edits *edit.List) {
	g := fieldGuard{edits, map[*diff.Place]bool{}}
	for _, t := range d.Composed {
		if len(t.Fields) > 0 {
			g.visit(t.Root)
		}
	}
}

type fieldGuard struct {
	edits *edit.List
	// decided has the places that a rule for a wider path must leave alone.
	decided map[*diff.Place]bool
}

func (g fieldGuard) visit(p *diff.Place) {
	for _, c := range p.Children {
		g.visit(c)
	}
	if p.Selected && !othersWrite(p) {
		g.guard(p)
		g.decided[p] = true
	}
}

// othersWrite reports whether a place has a guard of its own, or a writer whose
// work a stale copy would undo. Such a field stays without our help.
func othersWrite(p *diff.Place) bool {
	r, path := p.Resource, p.Path()
	if len(path) == 3 && value.Covers(value.Keys("metadata", "annotations"), path) {
		return slices.Contains(unguardedAnnotations, p.Name) || p.Rendered == nil && r.AnnotatedByOthers(p.Name)
	}
	return p.Rendered == nil && r.Autoscaled(path)
}

func (g fieldGuard) guard(p *diff.Place) {
	change := edit.FieldChange(p)
	switch {
	case p.Rule.Policy == v1beta1.PolicyRatchet && !p.Password && g.ratchet(p, change):
	case value.Blank(p.Live):
		g.guardFrom(p, change)
	case p.NamedByRule():
		// A rule for the password itself sees it before it is frozen.
		if !same(p.Rendered, p.Live) {
			g.edits.Guard(change, edit.Edit{Action: edit.Keep, Place: p})
		}
	default:
		keep := policy.MayEdit(change.Policy)
		if keep && !value.Blank(p.Rendered) {
			g.fill(p)
		}
		if g.differs(p) {
			change.Rendered = g.edits.Result(p)
			keep = g.edits.Guard(change, edit.Edit{Place: p})
		}
		// The live order of a list stays too, so that the apply writes nothing.
		if keep {
			g.keep(p)
		}
	}
}

// guardFrom guards a place whose live value is at the rule's other path.
func (g fieldGuard) guardFrom(p *diff.Place, change policy.Change) {
	fill, secret := g.otherValue(p)
	change.Rendered, change.Live, change.Secret = g.edits.Result(p), fill.Value, secret
	if !value.Blank(fill.Value) && !same(change.Rendered, fill.Value) {
		g.edits.Guard(change, fill)
	}
}

// otherValue returns the edit that gives a place the value at its rule's other path, and whether
// that is a secret. The edit has no value if there is none.
func (g fieldGuard) otherValue(p *diff.Place) (fill edit.Edit, secret bool) {
	if p.Rule.From == nil {
		return fill, false
	}
	// Each wildcard is the item of the same wildcard in the rule's path.
	from, live := slices.Clone(p.Rule.From), p.LivePath()
	for i, seg := range p.Rule.Path {
		if at := slices.IndexFunc(from, value.IsWildcard); at >= 0 && value.IsWildcard(seg) {
			from[at] = live[i]
		}
	}
	fill = borrow(p, p.Resource.Live, from)
	if last := len(from) - 1; p.InSecret && slices.Equal(value.FoldStringData(from[:last]), p.Parent.Path()) {
		fill = borrow(p, resource.Object{Body: p.Parent.Live.GetStructValue()}, from[last:])
	}
	fill.Value = typedLike(fill.Value, p.Live, g.edits.Result(p))
	return fill, p.Resource.IsSecret(from) || slices.ContainsFunc(value.FoldStringData(from), func(seg fieldpath.Segment) bool { return seg.Field == "data" || scan.IsPasswordName(seg.Field) })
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
func (g fieldGuard) fill(p *diff.Place) {
	if g.edits.Edited(p) {
		return
	}
	for _, c := range p.Children {
		switch {
		case g.decided[c] || c.Displaced:
		case !value.Blank(c.Rendered):
			g.fill(c)
		case !c.Item() && !value.Blank(c.Live) && g.differs(c):
			if g.edits.Guard(edit.FieldChange(c), edit.Edit{Place: c}) {
				g.keep(c)
			} else {
				g.decided[c] = true
			}
		}
	}
}

func (g fieldGuard) differs(p *diff.Place) bool {
	p.Call().Checkpoint()
	switch {
	case g.decided[p]:
		return false
	case p.Whole() || g.edits.Edited(p):
		return !same(g.edits.Result(p), g.edits.Live(p)) || p.Item() && (g.edits.Result(p) == nil) != (p.Live == nil)
	case p.Reordered:
		return true
	case value.Blank(p.Rendered) != value.Blank(p.Live):
		if !below(p, func(c *diff.Place) bool { return g.decided[c] || g.edits.Edited(c) }) {
			return true
		}
	}
	return slices.ContainsFunc(p.Children, g.differs)
}

// keep gives a place its live value, but for the parts that are decided or rotated.
func (g fieldGuard) keep(p *diff.Place) {
	switch {
	case g.decided[p]:
	case p.Whole() || g.edits.Edited(p) || !below(p, func(c *diff.Place) bool { return g.decided[c] || g.edits.Live(c) != c.Live }):
		g.edits.Add(edit.Edit{Action: edit.Keep, Place: p})
	default:
		for _, c := range p.Children {
			g.keep(c)
		}
		g.edits.Add(edit.Edit{Action: edit.KeepOrder, Place: p})
	}
}

func below(p *diff.Place, is func(*diff.Place) bool) bool {
	p.Call().Checkpoint()
	return slices.ContainsFunc(p.Children, func(c *diff.Place) bool { return is(c) || below(c, is) })
}

func same(a, b *structpb.Value) bool {
	return value.Blank(a) && value.Blank(b) || value.Equal(a, b)
}
