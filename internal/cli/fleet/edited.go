package fleet

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionpreserve/function-preserve/internal/cli/apply"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const readsAtOnce = 32

// editedXRs returns the XRs of the user's files as they would be applied, and reports those that it leaves out.
func (p *planner) editedXRs(ctx context.Context, r *plan.Report) ([]subject, error) {
	docs, err := p.readXRs(r)
	if err != nil {
		return nil, err
	}
	p.noteEditedCompositions(ctx, r)
	all := make([]subject, len(docs))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(readsAtOnce)
	for i, d := range docs {
		reads.Go(func() (err error) {
			all[i], err = p.edited(ctx, d.Object)
			return errors.Wrap(err, d.Location)
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}

	var subjects []subject
	selector, _ := labels.Parse(p.Selector) // The command has checked it.
	firstAt := map[string]manifest.Document{}
	for i, s := range all {
		first, isRepeated := firstAt[s.xr.Ref().String()]
		firstAt[s.xr.Ref().String()] = docs[i]
		switch {
		case isRepeated && !proto.Equal(first.Body, docs[i].Body):
			return nil, errors.Errorf("%s: %s is also at %s; give the manifests as they are applied, such as the output of kustomize build",
				docs[i].Location, s.xr.Ref(), first.Location)
		case isRepeated, !selector.Matches(labelsOf(s.xr)):
		case s.xr.Deleting():
			r.Skipped = append(r.Skipped, plan.Remark{XR: p.name(s.xr), Note: beingDeleted})
		case !s.live.Exists():
			r.New = append(r.New, plan.Remark{XR: p.name(s.xr), Note: "The cluster does not have it, so nothing of it can be lost. If it replaces an XR, that one's deletion is not shown"})
			subjects = append(subjects, s)
		default:
			subjects = append(subjects, s)
		}
	}
	return subjects, nil
}

// readXRs returns the XRs and claims among the manifests.
func (p *planner) readXRs(r *plan.Report) (docs []manifest.Document, err error) {
	var kinds, groups []string
	for _, xrd := range p.xrds {
		kinds = append(kinds, xrd.XRKind().Kind, cmp.Or(xrd.ClaimKind().Kind, xrd.XRKind().Kind))
		groups = append(groups, xrd.XRKind().Group)
	}
	candidates, err := p.XRs(slices.Concat(kinds, groups))
	if err != nil {
		return nil, err
	}
	var xrKinds []schema.GroupKind
	for _, d := range candidates {
		xrd := p.definitionOf(d.GroupKind())
		unknown := plan.Remark{Resource: d.Location, Note: "the cluster has no XRD for " + d.GroupKind().String()}
		switch {
		case !xrd.Exists() && slices.Contains(groups, d.GroupKind().Group): // It is a new kind of XR, or a slip.
			r.Unchecked = append(r.Unchecked, unknown)
		case !xrd.Exists(): // It may be another operator's kind of the same name.
			r.Skipped = append(r.Skipped, unknown)
		case d.Name() == "":
			return nil, errors.Errorf("%s: metadata.name is required, and must be a string", d.Location)
		case !resource.IsLeftOut(d.At("spec")) && d.At("spec").GetStructValue() == nil:
			return nil, errors.Errorf("%s: spec must be an object", d.Location)
		default:
			docs, xrKinds = append(docs, d), append(xrKinds, xrd.XRKind())
		}
	}
	if xrKinds = slices.Compact(xrKinds); len(xrKinds) == 1 && p.mainKind.Empty() {
		p.mainKind = xrKinds[0]
	}
	return docs, nil
}

// noteEditedCompositions names those among the manifests that the plan does not use, and whose change it would hide.
func (p *planner) noteEditedCompositions(ctx context.Context, r *plan.Report) {
	docs, _ := p.XRs([]string{kindComposition}) // One that is a Helm template cannot be read, and is skipped like any other.
	for _, d := range docs {
		live, err := p.getComposition(ctx, kindComposition, d.Name())
		isEdited := err == nil && live.Exists() && !value.Equal(live.At("spec", "pipeline"), d.At("spec", "pipeline"))
		if isEdited && d.Name() != p.Composition.Name() {
			r.Unchecked = append(r.Unchecked, plan.Remark{Resource: d.Location, Note: "this Composition is not the live one, so preview it with --composition"})
		}
	}
}

// edited returns the XR of one manifest.
func (p *planner) edited(ctx context.Context, file resource.Object) (subject, error) {
	ref := file.Ref()
	isNamespaced, err := p.cluster.IsNamespaced(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	if err != nil {
		return subject{}, err
	}
	chosen := cmp.Or(ref.Namespace, p.Namespace)
	if isNamespaced {
		ref.Namespace = cmp.Or(chosen, p.cluster.Namespace)
	} else {
		ref.Namespace = ""
	}
	for _, name := range []string{ref.Namespace, ref.Name} {
		if name != "" && validation.IsDNS1123Subdomain(name) != nil {
			return subject{}, errors.Errorf("%q cannot be a name; give the manifests as they are applied, with their variables filled in", name)
		}
	}
	live, err := p.cluster.Get(ctx, ref)
	switch {
	case err != nil:
		return subject{}, err
	case live.Exists() && live.Text("apiVersion") != ref.APIVersion:
		return subject{}, errors.Errorf("the cluster does not serve %s in %s", ref.Kind, ref.APIVersion)
	case live.Exists():
		return p.subjectOf(ctx, live, apply.Manifest(live, file))
	case isNamespaced && chosen == "":
		// The GitOps tool may put it elsewhere, and a live XR would pass for a new one.
		return subject{}, errors.Errorf("it has no namespace, and the cluster has no %s; give --namespace", ref)
	}
	return p.subjectOf(ctx, live, apply.Over(resource.New(ref), resource.Object{}, file))
}
