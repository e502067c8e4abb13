package guard

import (
	"cmp"

	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// gates are the live resources that are still rendered, but not ready. Many templates render a
// subnet only while its network is ready, and so drop it when the provider has a bad minute.
type gates struct {
	byGroup map[string]string
	byName  map[mention]string
	finder  *mentionFinder
}

func findGates(set *resource.Set) *gates {
	g := &gates{byGroup: map[string]string{}, byName: map[mention]string{}, finder: newMentionFinder(set)}
	for _, r := range set.Composed {
		if r.Desired == nil || !r.Live.Condition("Ready").False() {
			continue
		}
		group := apiGroupOf(r.Live)
		g.byGroup[group] = cmp.Or(g.byGroup[group], r.Key)
		for _, name := range g.finder.lookFor(r) {
			g.byName[name] = cmp.Or(g.byName[name], r.Key)
		}
	}
	return g
}

// namedBy returns the key of a gate that a drop names, or "".
func (g *gates) namedBy(r *drop) string {
	if len(g.byName) == 0 {
		return ""
	}
	for _, name := range g.finder.inObject(r.Existing()) {
		if key := g.byName[name]; key != "" {
			return key
		}
	}
	return ""
}

// apiGroupOf returns the API group of an object or of what is in it, or its cluster-scoped twin.
func apiGroupOf(o resource.Object) string { return policy.ClusterScoped(o.Content().GroupKind().Group) }
