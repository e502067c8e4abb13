package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/adopt/snapshot"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A composite is an XR whose entry is being made.
type composite struct {
	snapshot.Entry

	// lists has the names of its resources.
	lists map[string]bool
}

// Snapshot returns an entry for each XR that has resources, or an error if any read fails.
func (c *Cluster) Snapshot(ctx context.Context) ([]snapshot.Entry, error) {
	definitions, err := c.Definitions(ctx)
	if err != nil {
		return nil, err
	}
	byUID, kinds := map[string]*composite{}, map[schema.GroupKind]kind{}
	for _, xrd := range definitions {
		if err := c.readXRs(ctx, xrd, byUID, kinds); err != nil {
			return nil, err
		}
	}
	// A tenant can write an XR's list, but not the controller of somebody else's resource.
	isComposed := func(o resource.Object) bool {
		xr := byUID[o.Controller()]
		return xr != nil && xr.lists[o.Ref().String()]
	}
	resources := reading{successors: map[string]string{}}
	for _, gk := range slices.SortedFunc(maps.Keys(kinds), func(a, b schema.GroupKind) int { return cmp.Compare(a.String(), b.String()) }) {
		err := c.eachComposed(ctx, gk.WithVersion(kinds[gk].version), isComposed, func(o resource.Object) {
			resources.add(byUID[o.Controller()], o)
		})
		if err != nil {
			return nil, errors.Wrapf(err, "cannot read the resources of %s", kinds[gk].listedBy)
		}
	}
	resources.addPending()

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

// eachComposed visits the composed objects of a kind. Only managed resources and XRs are read whole.
// Of any other kind the snapshot needs the metadata, and there may be many large objects, or Secrets.
func (c *Cluster) eachComposed(ctx context.Context, gvk schema.GroupVersionKind, isComposed func(resource.Object) bool, visit func(resource.Object)) error {
	at, err := c.locate(gvk)
	if err != nil || at.Empty() {
		return err
	}
	var composed []resource.Object
	if !slices.ContainsFunc(at.categories, isCrossplanes) {
		err := c.eachMetadata(ctx, at, gvk.Kind, func(o resource.Object) {
			if isComposed(o) {
				composed = append(composed, o)
			}
		})
		if err != nil {
			return err
		}
		// The category is a convention, which a provider may not follow.
		mayBeManaged := gvk.Group != "" && slices.ContainsFunc(composed, hasExternalName)
		if !mayBeManaged {
			for _, o := range composed {
				visit(o)
			}
			return nil
		}
	}
	_, err = c.Each(ctx, gvk, func(o resource.Object) {
		if isComposed(o) {
			visit(o)
		}
	})
	return err
}

func isCrossplanes(category string) bool {
	return category == "managed" || category == "composite" || category == "claim"
}

func hasExternalName(o resource.Object) bool {
	return o.Annotation(meta.AnnotationKeyExternalName) != ""
}

// A reading gives XRs their resources. One that is being handed over goes to exactly one of the two.
type reading struct {
	// successors has the UID that each resource is handed over to, or "", by its name.
	successors map[string]string
	pending    []pending
}

type pending struct {
	snapshot.Resource

	xr        *composite
	uid, from string
}

func (r *reading) add(xr *composite, o resource.Object) {
	described, ok := snapshot.Describe(o)
	if !ok {
		return
	}
	release, _ := o.Release()
	r.successors[o.Ref().String()] = release.SuccessorUID
	if adoption, _ := o.Adoption(); adoption.Pending {
		r.pending = append(r.pending, pending{described, xr, o.UID(), adoption.From.String()})
	} else {
		xr.Resources = append(xr.Resources, described)
	}
}

// addPending adds each paused successor that its predecessor has confirmed. One whose
// predecessor has gone must wait, because another XR may have the resource.
func (r *reading) addPending() {
	for _, p := range r.pending {
		uid, live := r.successors[p.from]
		if !live {
			p.Contested = true
		}
		if !live || uid == p.uid {
			p.xr.Resources = append(p.xr.Resources, p.Resource)
		}
	}
}

// A kind is one that some XR composes.
type kind struct{ version, listedBy string }

func (c *Cluster) readXRs(ctx context.Context, xrd manifest.Definition, byUID map[string]*composite, kinds map[schema.GroupKind]kind) error {
	claims := map[string]resource.Object{}
	if gvk := xrd.ClaimKind().WithVersion(""); gvk.Kind != "" {
		if _, err := c.Each(ctx, gvk, func(claim resource.Object) { claims[claim.Ref().String()] = claim }); err != nil {
			return err
		}
	}
	_, err := c.Each(ctx, xrd.XRKind().WithVersion(""), func(o resource.Object) {
		if o.Deleting() || o.UID() == "" {
			return
		}
		xr := &composite{snapshot.Entry{Identity: snapshot.Identify(o, claims[o.Claim().AsRef().String()])}, map[string]bool{}}
		byUID[o.UID()] = xr
		for _, ref := range o.ComposedRefs() {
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
