package fleet

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// observe reads what Crossplane reads before it runs a pipeline.
func (w *xrPlanner) observe(ctx context.Context) (*fnv1.State, error) {
	xr := w.xr.WithoutAnnotation(meta.AnnotationKeyReconciliationPaused) // It gets the change when the pause ends.
	w.remember(xr)
	state := &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Body}, Resources: map[string]*fnv1.Resource{}}
	var err error
	if w.xrd.IsLegacy() { // On any other XR, the reference is a field of its author's.
		if state.Composite.ConnectionDetails, err = w.connectionDetails(ctx, xr); err != nil {
			return nil, err
		}
	}

	for _, ref := range xr.ComposedRefs() {
		o, err := w.getOwn(ctx, ref)
		if err != nil {
			return nil, err
		}
		belongsToAnother := o.Controller() != "" && !xr.Controls(o)
		if !o.Exists() || belongsToAnother {
			continue
		}
		key := o.Annotation(resource.AnnotationKey)
		if key == "" {
			return nil, failure{"a resource lacks the annotation " + resource.AnnotationKey, errors.New(ref.String())}
		}
		details, err := w.connectionDetails(ctx, o)
		if err != nil {
			return nil, err
		}
		state.Resources[key] = &fnv1.Resource{Resource: o.Body, ConnectionDetails: details}
	}
	return state, nil
}

func (w *xrPlanner) connectionDetails(ctx context.Context, o resource.Object) (map[string][]byte, error) {
	ref := o.ConnectionSecret()
	if ref.Name == "" {
		return nil, nil
	}
	secret, err := w.getOwn(ctx, ref)
	return dataOf(secret), err
}

// getOwn reads an object that no other XR needs.
func (w *xrPlanner) getOwn(ctx context.Context, ref resource.Ref) (resource.Object, error) {
	o, err := w.cluster.Get(ctx, ref)
	w.remember(o)
	return o, w.tolerateForbiddenSecret(ref, cannotRead(ref.GroupKind(), err))
}

func (w *xrPlanner) remember(objects ...resource.Object) {
	for _, o := range objects {
		if o.Exists() {
			w.read[o] = true
		}
	}
}

func dataOf(o resource.Object) map[string][]byte {
	data, secret := map[string][]byte{}, o.Secret()
	for _, key := range secret.Keys() {
		data[key] = []byte(secret.Decoded(key))
	}
	return data
}
