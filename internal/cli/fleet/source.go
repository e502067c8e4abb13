package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Resources returns what a step requires, as Crossplane would find it.
func (w *xrPlanner) Resources(ctx context.Context, s *fnv1.ResourceSelector) (*fnv1.Resources, error) {
	ref := resource.Ref{APIVersion: s.GetApiVersion(), Kind: s.GetKind(), Namespace: s.GetNamespace(), Name: s.GetMatchName()}
	var (
		found []resource.Object
		err   error
	)
	_, byName := s.GetMatch().(*fnv1.ResourceSelector_MatchName)
	if byName {
		found, err = w.requiredByName(ctx, ref)
	} else {
		found, err = w.requiredByLabels(ctx, ref, s.GetMatchLabels().GetLabels())
	}
	w.remember(found...)
	if err := w.tolerateForbiddenSecret(ref, err); err != nil || (byName && found == nil) {
		return nil, err
	}
	return asResources(found), nil
}

// Credentials returns no data for a Secret that the user may not read.
func (w *xrPlanner) Credentials(ctx context.Context, ref resource.Ref) (map[string][]byte, error) {
	found, err := w.requiredByName(ctx, ref)
	if err != nil {
		return nil, w.tolerateForbiddenSecret(ref, err)
	}
	if found == nil {
		return nil, failure{"the credentials of a step are missing", errors.Errorf("the cluster has no %s", ref)}
	}
	w.remember(found...)
	return dataOf(found[0]), nil
}

// Schema returns the one that the cluster serves.
func (w *xrPlanner) Schema(_ context.Context, s *fnv1.SchemaSelector) (*fnv1.Schema, error) {
	gvk := schema.FromAPIVersionAndKind(s.GetApiVersion(), s.GetKind())
	found, err := w.schemas.once(gvk.String(), func() (resource.Object, error) {
		body, err := w.cluster.Schema(gvk)
		return resource.Object{Body: body}, err
	})
	return &fnv1.Schema{OpenapiV3: found.Body}, err
}

// requiredByName returns one object or none, from the user's files if they have it.
func (p *planner) requiredByName(ctx context.Context, ref resource.Ref) ([]resource.Object, error) {
	for _, given := range p.givenOfKind(ref) {
		if given.Name() == ref.Name {
			return []resource.Object{given}, nil
		}
	}
	o, err := p.get(ctx, ref)
	if !o.Exists() {
		return nil, err
	}
	return []resource.Object{o}, nil
}

// requiredByLabels returns the objects in Crossplane's order, with the user's files applied.
func (p *planner) requiredByLabels(ctx context.Context, kind resource.Ref, match labels.Set) ([]resource.Object, error) {
	live, err := p.list(ctx, kind, match)
	given := p.givenOfKind(kind)
	if given != nil && errors.Is(err, cluster.ErrNoSuchKind) {
		err = nil
	}
	byName := map[string]resource.Object{}
	for _, o := range slices.Concat(live, given) {
		byName[o.Namespace()+"/"+o.Name()] = o
	}
	var found []resource.Object
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if match.AsSelector().Matches(labelsOf(byName[name])) {
			found = append(found, byName[name])
		}
	}
	return found, err
}

// givenOfKind returns the objects of the user's files that have a kind, and may be in a namespace.
func (p *planner) givenOfKind(ref resource.Ref) (given []resource.Object) {
	for _, d := range p.Required {
		isElsewhere := ref.Namespace != "" && d.Namespace() != "" && d.Namespace() != ref.Namespace
		if d.GroupKind() == ref.GroupKind() && !isElsewhere {
			given = append(given, d.Object)
		}
	}
	return given
}

// get reads an object that many XRs may need.
func (p *planner) get(ctx context.Context, ref resource.Ref) (resource.Object, error) {
	found, err := p.objects.once(fmt.Sprint("get ", ref.APIVersion, ref), func() ([]resource.Object, error) {
		o, err := p.cluster.Get(ctx, ref)
		return []resource.Object{o}, cannotRead(ref.GroupKind(), err)
	})
	return found[0], err
}

// list does the same for the objects of a kind, in its namespace if it has one.
func (p *planner) list(ctx context.Context, kind resource.Ref, match labels.Set) ([]resource.Object, error) {
	return p.objects.once(fmt.Sprint("list ", kind.APIVersion, kind, match), func() ([]resource.Object, error) {
		found, err := p.cluster.List(ctx, schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind), kind.Namespace, match.String())
		return found, cannotRead(kind.GroupKind(), err)
	})
}

func labelsOf(o resource.Object) labels.Set { return value.Texts(o.At("metadata", "labels")) }

func asResources(objects []resource.Object) *fnv1.Resources {
	all := &fnv1.Resources{}
	for _, o := range objects {
		all.Items = append(all.Items, &fnv1.Resource{Resource: o.Body})
	}
	return all
}
