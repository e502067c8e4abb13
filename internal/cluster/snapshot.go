package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/snapshot"
)

var xrds = schema.GroupVersionKind{Group: "apiextensions.crossplane.io", Kind: "CompositeResourceDefinition"}

// A composite is an XR whose entry is being made.
type composite struct {
	snapshot.Entry

	// lists has the names of its resources.
	lists map[string]bool
}

// Snapshot returns an entry for each XR that has resources, or an error if any read fails.
func (c *Cluster) Snapshot(ctx context.Context) ([]snapshot.Entry, error) {
	var definitions []resource.Object
	served, err := c.Each(ctx, xrds, func(xrd resource.Object) { definitions = append(definitions, xrd) })
	if err != nil || !served {
		return nil, cmp.Or(err, errors.New("the cluster has no Crossplane"))
	}
	byUID, kinds := map[string]*composite{}, map[schema.GroupKind]kind{}
	for _, xrd := range definitions {
		if err := c.readXRs(ctx, xrd, byUID, kinds); err != nil {
			return nil, err
		}
	}
	for _, gk := range slices.SortedFunc(maps.Keys(kinds), func(a, b schema.GroupKind) int { return cmp.Compare(a.String(), b.String()) }) {
		_, err := c.Each(ctx, gk.WithVersion(kinds[gk].version), func(o resource.Object) {
			// A tenant can write an XR's list, but not the controller of somebody else's resource.
			if xr := byUID[o.Controller()]; xr != nil && xr.lists[o.Ref().String()] {
				if r, ok := snapshot.Describe(budget.New(context.WithoutCancel(ctx)), o); ok {
					xr.Resources = append(xr.Resources, r)
				}
			}
		})
		if err != nil {
			return nil, errors.Wrapf(err, "cannot read the resources of %s", kinds[gk].listedBy)
		}
	}
	var entries []snapshot.Entry
	for _, xr := range byUID {
		slices.SortFunc(xr.Resources, func(a, b snapshot.Resource) int {
			return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.String(), b.String()))
		})
		if xr.Resources != nil {
			entries = append(entries, xr.Entry)
		}
	}
	return entries, nil
}

// A kind is one that some XR composes.
type kind struct{ version, listedBy string }

func (c *Cluster) readXRs(ctx context.Context, xrd resource.Object, byUID map[string]*composite, kinds map[schema.GroupKind]kind) error {
	of := func(names string) schema.GroupVersionKind {
		return schema.GroupVersionKind{Group: xrd.Text("spec", "group"), Kind: xrd.Text("spec", names, "kind")}
	}
	claims := map[string]resource.Object{}
	if gvk := of("claimNames"); gvk.Kind != "" {
		if _, err := c.Each(ctx, gvk, func(claim resource.Object) { claims[claim.Ref().String()] = claim }); err != nil {
			return err
		}
	}
	_, err := c.Each(ctx, of("names"), func(o resource.Object) {
		if o.Deleting() || o.UID() == "" {
			return
		}
		xr := &composite{snapshot.Entry{Identity: snapshot.Identify(o, claims[o.Claim().AsRef().String()])}, map[string]bool{}}
		byUID[o.UID()] = xr
		for _, ref := range o.Refs() {
			xr.lists[ref.String()] = true
			ref.Namespace = "" // A template may give one to a kind that has none.
			xr.lists[ref.String()] = true
			if gvk := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind); kinds[ref.GroupKind()].listedBy == "" {
				kinds[ref.GroupKind()] = kind{gvk.Version, o.Ref().String()}
			}
		}
	})
	return err
}
