package guard

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/password"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var annotationsPath = value.Keys("metadata", "annotations")

// unguardedAnnotations have a writer or a guard of their own.
var unguardedAnnotations = append([]string{externalNameKey, password.AnnotationRotated, resource.AnnotationKey}, resource.CreateAnnotations...)

// EarlyFields applies the field rules that see passwords as they were rendered.
func EarlyFields(set *resource.Set, log *finding.Log) { applyFields(set, log, false) }

// LateFields applies those that see passwords once they are frozen.
func LateFields(set *resource.Set, log *finding.Log) { applyFields(set, log, true) }

// isLate reports whether a resource's rules could wait for ever on a password that
// is frozen anyway, and none of them is for a password itself.
func isLate(r *resource.Resource) bool {
	waits := func(f rules.Field) bool { return f.Policy == v1beta1.PolicyHold || f.Policy == v1beta1.PolicyReject }
	return slices.ContainsFunc(r.Fields, waits) && !slices.ContainsFunc(r.Fields, func(f rules.Field) bool { return password.At(r, f.Path) })
}

func applyFields(set *resource.Set, log *finding.Log, late bool) {
	for _, r := range set.Composed {
		if len(r.Fields) == 0 || !r.Rendered.Exists() || !r.Live.Exists() || r.Live != r.Existing() || r.PutBack || isLate(r) != late {
			continue
		}
		g := fieldGuard{resource: r, log: log, rendered: r.Rendered.Body, live: proto.CloneOf(r.Live.Body)}
		password.Renew(r, resource.Object{Body: g.live})
		if r.Rendered.Secret().Exists() {
			g.applyToSecret()
		} else {
			g.apply()
		}
	}
}

type fieldGuard struct {
	resource *resource.Resource
	log      *finding.Log
	rule     rules.Field

	// live is a copy, in which each decided path is set to its outcome.
	rendered, live *structpb.Struct
}

// apply runs the last rule first. What it decides then looks unchanged to the
// earlier rules, so it overrides them on overlapping paths.
func (g *fieldGuard) apply() {
	for _, g.rule = range slices.Backward(g.resource.Fields) {
		if g.resource.Rendered.Secret().Exists() {
			g.rule.Path = value.FoldStringData(g.rule.Path)
		}
		if slices.Equal(g.rule.Path, annotationsPath) {
			g.rule.Path = value.Join(annotationsPath, value.Key("*"))
		}
		g.expand(place{}, g.rule.Path)
	}
}

// applyToSecret applies the rules to the decoded data.
func (g *fieldGuard) applyToSecret() {
	resource.Object{Body: g.live}.Secret().Decode()
	encode := g.resource.Rendered.Secret().Decode()
	g.apply()
	encode(g.resource.Rendered.Secret())
}

// expand guards each place that the rest of a rule's path leads to.
func (g *fieldGuard) expand(at place, rest value.Path) {
	if len(rest) == 0 {
		g.guard(at)
		return
	}
	seg := rest[0]
	rendered, live := value.Get(g.rendered, at.rendered), value.Get(g.live, at.live)
	switch i := value.Position(seg); {
	case value.IsWildcard(seg):
		// Only a final wildcard brings back what was dropped: one field of an item
		// is not an item.
		for _, child := range children(at, rendered, live, len(rest) == 1) {
			child.items = value.Join(at.items, child.live[len(child.live)-1])
			g.expand(child, rest[1:])
		}
	case i >= 0 && i < len(value.Items(rendered)) && len(value.Items(live)) > 0:
		pairs := value.Pair(value.Items(rendered), value.Items(live))
		if pairs[i] >= 0 {
			g.expand(at.child(seg, value.Index(pairs[i])), rest[1:])
		} else if !slices.Contains(pairs, i) {
			// The item was renamed in place.
			g.expand(at.child(seg, seg), rest[1:])
		}
	default:
		g.expand(at.child(seg, seg), rest[1:])
	}
}

func (g *fieldGuard) guard(at place) {
	if g.othersWrite(at.rendered) {
		return
	}
	live := value.Get(g.live, at.live)
	if value.Blank(live) && g.rule.From != nil {
		live = value.Get(g.resource.Live.Body, substitute(g.rule.From, at.items))
	}
	to := at.rendered
	if last := len(to) - 1; value.IsWildcard(g.rule.Path[last]) {
		// A dropped item goes to the end, which is nearer if another was let go.
		if end := len(value.Items(value.Get(g.rendered, to[:last]))); value.Position(to[last]) > end {
			to = value.Join(to[:last], value.Index(end))
		}
	}
	if !value.Blank(live) && value.Settable(g.rendered, to) {
		g.decide(at.rendered, to, live)
	}
	if outcome := proto.CloneOf(value.Get(g.rendered, to)); outcome != nil {
		value.Set(g.live, at.live, outcome)
	} else {
		value.Delete(g.live, at.live)
	}
}

// othersWrite reports whether a path has a guard of its own, or a writer whose
// work a stale copy would undo. Such a field stays without our help.
func (g *fieldGuard) othersWrite(p value.Path) bool {
	live, absent := g.resource.Live, value.Get(g.rendered, p) == nil
	if len(p) == 3 && value.Covers(annotationsPath, p) {
		return slices.Contains(unguardedAnnotations, p[2].Field) || absent && live.AnnotatedByOthers(p[2].Field)
	}
	return absent && live.Autoscaled(p)
}

// decide judges the value at p, and writes the live one to the path called to.
func (g *fieldGuard) decide(p, to value.Path, live *structpb.Value) {
	edits := rules.Edits(g.rule.Policy)
	rendered := value.Get(g.rendered, p)
	if edits && !value.Blank(rendered) {
		// From here on, live lacks the blanks that an allow entry let through.
		live = proto.CloneOf(live)
		g.fillInside(p, rendered, live)
	}
	// The live order of a list stays too, so that the apply writes nothing.
	keep := edits
	if !value.Same(rendered, live) {
		change := g.change(p, rendered, live)
		if rendered == nil && !change.Secret {
			change.Target = value.Format(value.NameItem(p, len(p)-1, live))
		}
		keep = g.log.Decide(change)
	}
	if keep {
		value.Set(g.rendered, to, proto.CloneOf(live))
	}
}

// fillInside fills the blanks inside an object or list. A dropped list item is
// not a blank, but a difference.
func (g *fieldGuard) fillInside(p value.Path, rendered, live *structpb.Value) {
	// Once an item is dropped, positions no longer say which is which.
	shifted := len(value.Items(rendered)) < len(value.Items(live))
	for i, j := range value.Pair(value.Items(rendered), value.Items(live)) {
		if j >= 0 && (!shifted || value.Named(value.Items(rendered)[i])) {
			g.fillInside(value.Join(p, value.Index(i)), value.Items(rendered)[i], value.Items(live)[j])
		}
	}
	if rendered.GetStructValue() == nil {
		return
	}
	for name, l := range value.Fields(live) {
		child, r := value.Join(p, value.Key(name)), value.Fields(rendered)[name]
		switch {
		case !value.Blank(r):
			g.fillInside(child, r, l)
		case value.Blank(l):
		case g.log.Decide(g.change(child, r, l)):
			value.Set(g.rendered, child, proto.CloneOf(l))
		default:
			delete(value.Fields(live), name)
		}
	}
}

func (g *fieldGuard) change(p value.Path, rendered, live *structpb.Value) finding.Change {
	return finding.Change{
		Guard: finding.Fields, Resource: g.resource.Key, Path: p, Policy: g.rule.Policy,
		Rendered: rendered, Live: live, Secret: password.Covers(g.resource, p),
		Effect: "the rendered value is applied",
	}
}
