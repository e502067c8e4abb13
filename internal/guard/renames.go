package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// moveRenamed moves each dropped key whose object is rendered under another.
func moveRenamed(pol *policy.Policy, set *resource.Set, edits *edit.List) {
	dropped := map[identity]*resource.Resource{}
	for _, r := range set.Composed {
		if r.Dropped() && r.Existing().Name() != "" && !replaced(pol, set, r) {
			dropped[identify(set, r)] = r
		}
	}
	if len(dropped) == 0 {
		return
	}
	var nameless []*resource.Resource
	for _, to := range slices.Clone(set.Composed) {
		// A stale cache can show one object under both keys.
		switch id := identify(set, to); {
		case to.Desired == nil || to.Dropped():
		case id.name == "":
			nameless = append(nameless, to)
		case dropped[id] != nil:
			move(dropped[id], to, edits)
			delete(dropped, id)
		}
	}
	moveNameless(pol, set, nameless, edits)
}

// replaced reports whether somebody wants a new object, and so has allowed the deletion of this key.
func replaced(pol *policy.Policy, set *resource.Set, r *resource.Resource) bool {
	return pol.AllowsDeletion(r.Key, r.Spent, deletionPolicy(set, r))
}

// moveNameless handles new keys with no name. Crossplane would give each a new
// object, and deleting the old one would delete what both point at.
func moveNameless(pol *policy.Policy, set *resource.Set, nameless []*resource.Resource, edits *edit.List) {
	if len(nameless) == 0 {
		return
	}
	dropped := map[target]*resource.Resource{}
	for _, r := range set.Composed {
		if r.Dropped() && !replaced(pol, set, r) && deletionPolicy(set, r) != v1beta1.PolicyIgnore {
			applied := r.LastApplied()
			applied.SetText(externalNamePath, r.Existing().Annotation(externalNameKey)) // The provider may own it.
			dropped[targetOf(identify(set, r), applied)] = r
		}
	}
	delete(dropped, target{})
	for _, to := range nameless {
		if at := targetOf(identify(set, to), to.Rendered); dropped[at] != nil {
			move(dropped[at], to, edits)
			delete(dropped, at)
		}
	}
}

// A target is what a managed resource points at.
type target struct {
	managed, external identity
	providerConfig    [2]string
	// parameters rule out a name that is reused in another region or parent.
	parameters fingerprint
}

// targetOf returns the zero target if the object does not name one.
func targetOf(id identity, o resource.Object) target {
	id.name = ""
	t := target{managed: id, external: identity{name: o.Annotation(externalNameKey)}}
	if m := o.Manifest(); m.Exists() {
		t.external = identity{m.GroupKind(), m.Namespace(), m.Name()}
	}
	if t.external.name == "" || !o.HasForProvider() {
		return target{}
	}
	t.providerConfig[0], t.providerConfig[1] = o.ProviderConfig()
	// A Secret's passwords may differ on every render.
	if !o.Secret().Exists() {
		t.parameters = fingerprintOf(o.At("spec", "forProvider"), o.At("spec", "initProvider"))
	}
	return t
}
