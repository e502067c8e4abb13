package e2e

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// wipe empties the namespace and leaves the cloud alone, as losing a cluster does.
func (r *run) wipe() {
	r.t.Helper()
	r.cleanUp()
	r.until("the XRs are gone", func(x xr) bool { return x.object == nil })
	for _, o := range r.listComposed() {
		r.patch(o, fields{"metadata": fields{"finalizers": nil}})
		r.must(client.IgnoreNotFound(controlPlane.Client.Delete(r.t.Context(), o)))
	}
}

// backUp builds the XRs with the step, then loses the cluster. A run without the
// function goes on without it, so that its damage is that of the restore alone.
func (r *run) backUp(parameters fields) map[string]xr {
	r.t.Helper()
	r.startProvider(provider.Options{})
	r.compose(true)
	r.create(r.names, parameters)
	r.until("ready", func(x xr) bool {
		return x.ready() && (parameters["gated"] == nil || condition(x.composed["subnets"], "Ready").status == "True")
	})
	r.reconcile()
	backup := r.look()
	r.wipe()
	r.compose(r.with)
	for _, x := range backup {
		for _, o := range x.composed {
			r.restore(o)
		}
	}
	return backup
}

// restore creates an object again, with no status, owner or managedFields.
func (r *run) restore(saved *unstructured.Unstructured) {
	r.t.Helper()
	o := saved.DeepCopy()
	delete(o.Object, "status")
	for _, name := range []string{"uid", "resourceVersion", "managedFields", "ownerReferences"} {
		unstructured.RemoveNestedField(o.Object, "metadata", name)
	}
	unstructured.RemoveNestedField(o.Object, "spec", "crossplane", "compositionRevisionRef")
	r.must(controlPlane.Client.Create(r.t.Context(), o))
	if o.GetKind() != "Database" {
		r.patch(o, fields{"metadata": fields{"managedFields": []any{fields{}}}})
	}
}

func TestRestore(t *testing.T) {
	scenario(t, many, func(r *run) {
		for _, x := range r.backUp(fields{"externalName": "", "login": "inline"}) {
			r.restore(x.object)
		}
		r.until("the resources are adopted", func(x xr) bool { return len(x.composed["db"].GetOwnerReferences()) > 0 })
		r.startProvider(provider.Options{})
		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
		}
	})
}

func TestRestoreGatedOnStatus(t *testing.T) {
	scenario(t, many, func(r *run) {
		backup := r.backUp(fields{"gated": true})

		// Crossplane sees half of the resources before the provider does, and half after.
		early, late := r.names[:many/2], r.names[many/2:]
		for _, name := range early {
			r.restore(backup[name].object)
		}
		r.untilOf(early, "rendered", func(x xr) bool { return get(x.object, "status", "rendered") != "" })
		r.startProvider(provider.Options{})
		r.untilOf(late, "observed", func(x xr) bool {
			return condition(x.composed["db"], "Ready").status == "True" && condition(x.composed["subnets"], "Ready").status == "True"
		})
		for _, name := range late {
			r.restore(backup[name].object)
		}
		if !r.damaged("each gated resource is dropped and made again", xr.duplicated) {
			r.unharmed()
			r.until("nothing waits", xr.accepted)
		}
	})
}

func TestAddAndRemoveStep(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.startProvider(provider.Options{})
		r.compose(false)
		r.create(r.names, fields{"login": "inline", "password": "a-literal-password"})
		r.until("ready", xr.ready)
		r.steady()
		before := r.look()

		r.compose(r.with)
		r.reconcile()
		r.until("a new revision has written nothing", func(x xr) bool {
			return x.composed["db"].GetResourceVersion() == before[x.name].composed["db"].GetResourceVersion()
		})
		r.set(fields{"region": nil, "password": nil})
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		r.unharmed()

		// The function stores nothing, so all that it held back lands when it goes.
		// Its conditions stay as they last were.
		r.compose(false)
		r.until("the bad render is applied", func(x xr) bool { return x.duplicated() && x.accepted() })
	})
}

func TestFunctionKilled(t *testing.T) {
	scenario(t, many, func(r *run) {
		parameters := fields{"externalName": "readable", "login": "inline"}
		r.startProvider(provider.Options{})
		r.compose(r.with)
		r.create(r.names[:many/2], parameters)
		r.untilOf(r.names[:1], "the rollout has begun", func(x xr) bool { return len(x.composed) > 0 })

		r.must(controlPlane.Function.Kill())
		r.create(r.names[many/2:], parameters)
		r.untilOf(r.names[:1], "the provider has gone on alone", func(x xr) bool { return x.Creates > 0 || x.composed["db"] == nil })
		r.must(controlPlane.Function.Start(r.t.Context()))

		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
		}
	})
}
