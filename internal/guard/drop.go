package guard

import (
	"cmp"
	"strings"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A drop is a live resource that the render leaves out, or has given another kind.
type drop struct {
	*diff.Tree

	class policy.Class
	// traits are those of its existing object. Most drops are never asked for them.
	traits func() []trait
	// change has no policy for as long as nothing speaks for or against the deletion.
	change policy.Change
	// waits is true once it has a policy that keeps it, and no entry lets it go.
	waits bool
	// pull says what waits with it.
	pull pull
}

// A pull is how much a held drop holds besides itself. Each includes those before it.
type pull int

const (
	// onlyUsages is for a wait that ends by itself, and has little to go on.
	onlyUsages pull = iota
	// relatives are the drops that belong to it.
	relatives
	// relativesAndSuccessors also keeps new resources of its kind from being created.
	relativesAndSuccessors
)

// isOpen reports whether the drop will pass, unless it waits with another.
func (r *drop) isOpen() bool { return r.change.Policy == "" }

// isLetGo reports whether a rule says that the deletion never waits.
func (r *drop) isLetGo() bool { return !r.isOpen() && !policy.MayWait(r.change.Policy) }

// leads reports whether the drop waits for a reason of its own.
func (r *drop) leads() bool { return r.waits && r.change.WaitsWith == "" }

// leader returns the key of the drop whose entry lets this one go.
func (r *drop) leader() string { return cmp.Or(r.change.WaitsWith, r.Key) }

func (g *Guards) newDrop(t *diff.Tree) *drop {
	o := t.Existing()
	change := policy.Change{
		Guard:    finding.Deletion,
		Policy:   deletionPolicy(g.diff.Set, t.Resource),
		Resource: t.Key,
		Spent:    t.Spent,
		Target:   policy.TargetDelete,
		Live:     structpb.NewStringValue(describe(o)),
	}
	switch {
	case t.OnlyGeneratedKeysStay:
		change.Effect = "only its generated keys stay"
	case t.Desired != nil:
		// Crossplane compares keys only, so it forgets the old object.
		change.Effect, change.Rendered = abandoned, structpb.NewStringValue(describe(t.Rendered))
	case onlyObserved(o):
		change.Effect = "it is no longer observed, and nothing is deleted"
	case o.IsManagedResource() && o.Orphans():
		change.Effect = "the resource is left behind, and no longer managed"
	default:
		change.Deletes = true
		if class, kind := worstInside(t.Call(), liveContent(o)); class == policy.Lasting {
			change.Effect = " with its " + kind.String()
		}
	}
	change.Secret = g.secrets.ContainsSecret(change.Live.GetStringValue() + " " + change.Rendered.GetStringValue())
	traits := sync.OnceValue(func() []trait { return liveTraits(t.Resource) })
	return &drop{Tree: t, class: classOf(t.Call(), o), traits: traits, change: change}
}

// deletionPolicy returns what the rules say of deleting a resource's existing object, or "".
func deletionPolicy(set *resource.Set, r *resource.Resource) v1beta1.Policy {
	if r.Dropped() && r.Desired != nil && !r.OnlyGeneratedKeysStay {
		return set.Pair(r.Key, nil, r.Observed).Deletion // The rules of the rendered kind do not count.
	}
	return r.Deletion
}

// describe names an object by its kind, and an Object by what is in it.
func describe(o resource.Object) string {
	m := o.Manifest()
	if m.Text("kind") == "" {
		return o.GroupKind().String()
	}
	return m.GroupKind().String() + " " + strings.TrimLeft(m.Namespace()+"/"+cmp.Or(m.Name(), o.Name()), "/") + " in an Object"
}
