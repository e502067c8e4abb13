package guard

import (
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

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
