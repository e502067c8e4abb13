package fleet

import (
	"context"
	"fmt"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/cli/render"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// An xrPlanner has what has been read for one XR.
type xrPlanner struct {
	*planner

	xr                          resource.Object
	composed, secrets, required []resource.Object

	// secretsUnreadable is true if a Secret could not be read.
	secretsUnreadable bool
	unchecked         map[string]bool
}

func (w *xrPlanner) cannotCheck(what string) { w.unchecked[what] = true }

// observe reads what Crossplane reads before it runs a pipeline.
func (w *xrPlanner) observe(ctx context.Context, xr resource.Object) error {
	plan.NextGeneration(xr)
	xr = xr.WithoutAnnotation(meta.AnnotationKeyReconciliationPaused) // It gets the Composition when the pause ends.
	w.xr = xr
	for _, ref := range xr.ComposedRefs() {
		o, err := w.cluster.Get(ctx, ref)
		if err := w.tolerateForbiddenSecret(ref, err); err != nil {
			return err
		}
		belongsToAnother := o.Controller() != "" && !xr.Controls(o)
		if o.Exists() && !belongsToAnother {
			w.composed = append(w.composed, o)
		}
	}
	for _, o := range append([]resource.Object{xr}, w.composed...) {
		ref := o.ConnectionSecret()
		if ref.Name == "" {
			continue
		}
		secret, err := w.cluster.Get(ctx, ref)
		if err := w.tolerateForbiddenSecret(ref, err); err != nil {
			return err
		}
		if secret.Exists() {
			w.secrets = append(w.secrets, secret)
		}
	}
	return w.readCredentials(ctx)
}

func (w *xrPlanner) readCredentials(ctx context.Context) error {
	for _, step := range w.Composition.Steps() {
		for _, ref := range step.Credentials() {
			found, err := w.once(ref.String(), func() ([]resource.Object, error) { return w.get(ctx, ref) })
			if err != nil {
				found = []resource.Object{resource.New(ref)} // Without any, Crossplane would not run the step.
			}
			if err := w.tolerateForbiddenSecret(ref, err); err != nil {
				return err
			}
			w.secrets = append(w.secrets, found...)
		}
	}
	return nil
}

// require returns what a step requires, as Crossplane would find it.
func (w *xrPlanner) require(ctx context.Context, s *fnv1.ResourceSelector) ([]resource.Object, error) {
	ref := resource.Ref{APIVersion: s.GetApiVersion(), Kind: s.GetKind(), Namespace: s.GetNamespace(), Name: s.GetMatchName()}
	selector := labels.Set(s.GetMatchLabels().GetLabels()).String()
	_, byName := s.GetMatch().(*fnv1.ResourceSelector_MatchName)
	found, err := w.once(fmt.Sprint(ref.APIVersion, ref, byName, selector), func() ([]resource.Object, error) {
		ctx := context.WithoutCancel(ctx) // The render that asks first may time out.
		if byName {
			return w.get(ctx, ref)
		}
		return w.cluster.List(ctx, schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind), ref.Namespace, selector)
	})
	w.required = append(w.required, found...)
	return found, w.tolerateForbiddenSecret(ref, err)
}

func (p *planner) get(ctx context.Context, ref resource.Ref) ([]resource.Object, error) {
	o, err := p.cluster.Get(ctx, ref)
	if !o.Exists() {
		return nil, err
	}
	return []resource.Object{o}, err
}

// once reads what many XRs share only for the first of them.
func (p *planner) once(key string, read func() ([]resource.Object, error)) ([]resource.Object, error) {
	first, _ := p.shared.LoadOrStore(key, sync.OnceValues(read))
	return first.(func() ([]resource.Object, error))() //nolint:forcetypeassert // It was stored just above.
}

func (w *xrPlanner) render(ctx context.Context) (*fnv1.RunFunctionRequest, error) {
	req, err := w.renderer.Render(ctx, render.Inputs{XRD: w.xrd, XR: w.xr, Composed: w.composed, Secrets: w.secrets, Require: w.require, CannotCheck: w.cannotCheck})
	if err == nil && w.secretsUnreadable {
		withoutSecrets(req)
	}
	return req, err
}
