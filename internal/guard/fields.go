package guard

import (
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/password"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// unguardedAnnotations have a writer or a guard of their own.
var unguardedAnnotations = append([]string{externalNameKey, password.AnnotationRotated, resource.AnnotationKey}, resource.CreateAnnotations...)

// Fields applies each resource's field rules.
func Fields(set *resource.Set, log *finding.Log) {
	for _, r := range set.Composed {
		if len(r.Fields) == 0 || !r.Rendered.Exists() || !r.Live.Exists() || r.PutBack {
			continue
		}
		g := fieldGuard{resource: r, log: log, rendered: r.Rendered.Body, live: proto.CloneOf(r.Live.Body)}
		if r.Rendered.IsSecret() {
			g.applyToSecret()
		} else {
			g.apply()
		}
	}
}

// A place is one value's path in the rendered resource and in the live one. The
// two differ if a list was reordered.
type place struct {
	rendered, live value.Path
	// items are the live segments that the wildcards so far stand for.
	items value.Path
}

func (p place) child(rendered, live fieldpath.Segment) place {
	return place{value.Join(p.rendered, rendered), value.Join(p.live, live), p.items}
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
		path := g.rule.Path
		if g.resource.Rendered.IsSecret() {
			path = value.FoldStringData(path)
		}
		if slices.Equal(path, externalNamePath[:2]) {
			path = value.Join(path, value.Key("*"))
		}
		g.expand(place{}, path)
	}
}

// applyToSecret applies the rules to the decoded data.
func (g *fieldGuard) applyToSecret() {
	secret := g.resource.Rendered.Secret()
	decoded := func(s resource.Secret) *structpb.Value {
		data := &structpb.Struct{Fields: map[string]*structpb.Value{}}
		for _, key := range s.Keys() {
			data.Fields[key] = structpb.NewStringValue(s.Get(key))
		}
		return structpb.NewStructValue(data)
	}
	g.live.Fields["data"] = decoded(g.resource.Live.Secret())
	g.rendered = &structpb.Struct{Fields: maps.Clone(secret.Body.GetFields())}
	g.rendered.Fields["data"] = decoded(secret)
	g.apply()

	for name, v := range g.rendered.GetFields() {
		if name != "data" {
			secret.Body.Fields[name] = v
		}
	}
	data := value.Fields(g.rendered.GetFields()["data"])
	for _, key := range secret.Keys() {
		if data[key] == nil {
			value.Delete(secret.Body, value.Keys("data", key))
			value.Delete(secret.Body, value.Keys("stringData", key))
		}
	}
	for key, v := range data {
		if v.GetStringValue() != secret.Get(key) {
			secret.Set(key, v.GetStringValue())
		}
	}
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
		if j := value.Pair(value.Items(rendered), value.Items(live))[i]; j >= 0 {
			g.expand(at.child(seg, value.Index(j)), rest[1:])
		} else if len(rest) == 1 || i < len(value.Items(live)) {
			g.expand(at.child(seg, seg), rest[1:])
		}
	default:
		g.expand(at.child(seg, seg), rest[1:])
	}
}

// children returns the places of the rendered fields or items and, if asked,
// of the live ones that the render dropped.
func children(at place, rendered, live *structpb.Value, dropped bool) []place {
	var places []place
	names := slices.Collect(maps.Keys(value.Fields(rendered)))
	if dropped {
		names = slices.AppendSeq(names, maps.Keys(value.Fields(live)))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		places = append(places, at.child(value.Key(name), value.Key(name)))
	}

	pairs := value.Pair(value.Items(rendered), value.Items(live))
	for i, j := range pairs {
		switch {
		case j >= 0:
			places = append(places, at.child(value.Index(i), value.Index(j)))
		case len(value.Items(live)) == 0:
			places = append(places, at.child(value.Index(i), value.Index(i)))
		}
	}
	if dropped {
		for n, j := range value.Unpaired(pairs, value.Items(live)) {
			places = append(places, at.child(value.Index(len(pairs)+n), value.Index(j)))
		}
	}
	return places
}

func (g *fieldGuard) guard(at place) {
	if len(at.rendered) == 3 && value.Covers(externalNamePath[:2], at.rendered) && slices.Contains(unguardedAnnotations, at.rendered[2].Field) {
		return
	}
	live := value.Get(g.live, at.live)
	if value.Blank(live) && g.rule.From != nil {
		live = value.Get(g.resource.Live.Body, substitute(g.rule.From, at.items))
	}
	if !value.Blank(live) {
		g.decide(at.rendered, live)
	}
	outcome := proto.CloneOf(value.Get(g.rendered, at.rendered))
	if outcome == nil {
		value.Delete(g.live, at.live)
	} else {
		value.Set(g.live, at.live, outcome)
	}
}

func (g *fieldGuard) decide(p value.Path, live *structpb.Value) {
	edits := rules.Edits(g.rule.Policy)
	rendered := value.Get(g.rendered, p)
	if rendered == nil && g.resource.Live.Autoscaled(p) {
		// It stays without us, and a stale copy would undo the autoscaler's work.
		return
	}
	if edits && !value.Blank(rendered) {
		// From here on, live lacks the blanks that an allow entry let through.
		live = proto.CloneOf(live)
		g.fillInside(p, rendered, live)
	}
	// The live order of a list stays too, so that the apply writes nothing.
	keep := edits
	if !value.Same(rendered, live) {
		keep = g.log.Decide(g.change(p, rendered, live))
	}
	if keep {
		value.Set(g.rendered, p, proto.CloneOf(live))
	}
}

// fillInside fills the blanks inside an object or list. A dropped list item is
// not a blank, but a difference.
func (g *fieldGuard) fillInside(p value.Path, rendered, live *structpb.Value) {
	for i, j := range value.Pair(value.Items(rendered), value.Items(live)) {
		if j >= 0 {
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

// substitute replaces the wildcards of p with items, in order.
func substitute(p, items value.Path) value.Path {
	p = slices.Clone(p)
	for i := range p {
		if value.IsWildcard(p[i]) && len(items) > 0 {
			p[i], items = items[0], items[1:]
		}
	}
	return p
}
