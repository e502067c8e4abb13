package guard

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// deletion returns the change that dropping a resource is. It has a policy only if a rule gives one.
func deletion(set *resource.Set, r *resource.Resource) policy.Change {
	o := r.Existing()
	change := policy.Change{
		Guard: finding.Deletion, Resource: r.Key, Policy: r.Deletion, Target: policy.TargetDelete,
		Live: structpb.NewStringValue(describe(o)),
	}
	switch inside := dataInside(o); {
	case r.OnlyGeneratedKeysStay:
		change.Effect = "only its generated keys stay"
	case r.Desired != nil:
		// Crossplane compares keys only, so it forgets the old object.
		change.Policy, change.Effect = set.Pair(r.Key, nil, r.Observed).Deletion, abandoned
		change.Rendered = structpb.NewStringValue(describe(r.Rendered))
	case onlyObserved(o):
		change.Effect = "it is no longer observed, and nothing is deleted"
	case o.IsManagedResource() && o.Orphans():
		change.Effect = "the resource is left behind, and no longer managed"
	case inside != "":
		change.Deletes, change.Effect = true, " with its "+inside
	default:
		change.Deletes = true
	}
	return change
}

func onlyObserved(o resource.Object) bool { return o.IsManagedResource() && o.ObserveOnly() }

// describe names an object by its kind, and an Object by what is in it.
func describe(o resource.Object) string {
	m := o.Manifest()
	if m.Text("kind") == "" {
		return o.GroupKind().String()
	}
	return m.GroupKind().String() + " " + strings.TrimLeft(m.Namespace()+"/"+cmp.Or(m.Name(), o.Name()), "/") + " in an Object"
}

// bearsData reports whether deleting an object is known to lose data.
func bearsData(o resource.Object) bool {
	return policy.BearsData(o.Content().GroupKind()) || dataInside(o) != ""
}

// dataInside returns the first data-bearing kind that a nested XR composes, or "".
func dataInside(o resource.Object) string {
	for _, ref := range liveContent(o).ResourceRefs() {
		gk := resource.Object{Body: ref.GetStructValue()}.GroupKind()
		if policy.BearsData(gk) {
			return gk.String()
		}
	}
	return ""
}

// mayHoldData reports whether an object is of a sort that only its users know the inside of.
func mayHoldData(o resource.Object) bool {
	return policy.Strict.MayHoldData.Has(o.Content().GroupKind()) || liveContent(o).IsXR()
}

// liveContent returns an object, or what is in an Object as the provider last saw it.
func liveContent(o resource.Object) resource.Object {
	return cmp.Or(resource.Object{Body: o.At("status", "atProvider", "manifest").GetStructValue()}, o.Content())
}
