package guard

import (
	"cmp"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// moveRenamed moves each dropped key whose object is rendered under another.
func moveRenamed(set *resource.Set, log *finding.Log) {
	byName, byTarget := map[identity]*resource.Resource{}, map[target][]*resource.Resource{}
	for _, r := range set.Composed {
		if r.Dropped() && r.Existing().Name() != "" {
			id := identify(set, r)
			at := targetOf(id, r.Existing())
			byName[id], byTarget[at] = r, append(byTarget[at], r)
		}
	}
	if len(byName) == 0 {
		return
	}
	delete(byTarget, target{})

	candidates := slices.DeleteFunc(slices.Clone(set.Composed), func(r *resource.Resource) bool { return r.Desired == nil || r.Dropped() })
	take := func(from, to *resource.Resource) {
		delete(byName, identify(set, from))
		move(set, from, to, log)
	}
	for _, to := range candidates {
		// A stale cache can show one object under both keys.
		if from := byName[identify(set, to)]; from != nil {
			take(from, to)
		}
	}
	// Crossplane would give a key with no name a new object, and deleting the old one
	// would delete what both point at.
	for _, to := range candidates {
		id := identify(set, to)
		if id.name != "" {
			continue
		}
		for _, from := range byTarget[targetOf(id, to.Rendered)] {
			if byName[identify(set, from)] == from && sameTarget(to.Rendered, from.Existing()) {
				take(from, to)
				break
			}
		}
	}
}

// A target is what a managed resource points at, as far as its names tell.
type target struct {
	managed, external identity
	providerConfig    [2]string
}

// targetOf returns the zero target if the object does not name one.
func targetOf(id identity, o resource.Object) target {
	external := identity{name: o.Annotation(externalNameKey)}
	if m := o.Manifest(); m.Exists() {
		external = identity{m.GroupKind(), m.Namespace(), m.Name()}
	}
	if external.name == "" || !o.Managed() {
		return target{}
	}
	id.name = ""
	config := resource.Object{Body: o.At("spec", "providerConfigRef").GetStructValue()}
	// The API server fills in these defaults.
	return target{id, external, [2]string{cmp.Or(config.Text("kind"), "ClusterProviderConfig"), cmp.Or(config.Text("name"), "default")}}
}

// sameTarget rules out an external name that is reused in another region or parent.
func sameTarget(rendered, live resource.Object) bool {
	if rendered.Manifest().Exists() {
		return true
	}
	for name, v := range value.Fields(rendered.At("spec", "forProvider")) {
		if !value.Same(v, live.At("spec", "forProvider", name)) {
			return false
		}
	}
	return true
}
