package e2e

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// wipe empties the namespace and leaves the cloud alone, as losing a cluster does.
func (r *run) wipe() {
	r.t.Helper()
	r.cleanUp()
	r.until("the XRs are gone", func(x xr) bool { return x.object == nil })
	for _, o := range r.listComposed() {
		r.must(client.IgnoreNotFound(controlPlane.Client.Delete(r.t.Context(), o)))
		// No provider is left to remove its finalizer.
		r.must(client.IgnoreNotFound(controlPlane.Client.Patch(r.t.Context(), o, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`)))))
	}
	r.until("their resources are gone", func(x xr) bool { return len(x.composed) == 0 })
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
	return r.loseCluster()
}

// loseCluster returns a backup, and restores all of it but the XRs.
func (r *run) loseCluster() map[string]xr {
	r.t.Helper()
	r.reconcile()
	backup := r.look()
	r.wipe()
	r.compose(r.with)
	for _, x := range backup {
		// An XR that came before its resources would compose them again.
		for _, xrs := range []bool{false, true} {
			for _, o := range x.composed {
				if xrs == (o.GetKind() == "Database") {
					r.restore(o)
				}
			}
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
	if !nested(o) {
		unstructured.RemoveNestedField(o.Object, "spec", "crossplane", "compositionRevisionRef")
	}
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

// The template drops both until the XR has its status again. Had the pipeline come to own
// what controllers set in them, it would remove that when the template returns.
func TestRestoreVolumeAndNestedXR(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.composes("v1", "PersistentVolumeClaim")
		r.composes("example.org/v1", "Database")
		r.startProvider(provider.Options{})
		r.compose(true)
		r.create(r.names, fields{"nesting": true})
		r.until("ready", func(x xr) bool { return x.ready() && condition(x.composed["nested"], "Ready").status == "True" })
		for _, x := range r.look() {
			r.patch(x.composed["volume"], fields{"spec": fields{"volumeName": "pv-" + x.name}}, client.FieldOwner("binder"))
		}
		backup := r.loseCluster()
		r.until("each nested XR has its resource", func(x xr) bool { return len(x.composed["subnets"].GetOwnerReferences()) > 0 })
		for _, x := range backup {
			r.restore(x.object)
		}
		r.until("rendered", func(x xr) bool { return get(x.object, "status", "rendered") != "" })
		if r.with {
			r.until("both are held", func(x xr) bool { return x.holds("volume:delete") && x.holds("nested:delete") })
			r.reconcile() // Crossplane drops before-first-apply on its second apply.
		}
		r.startProvider(provider.Options{})
		if r.damaged("each nested XR is made again, with a duplicate", xr.duplicated) {
			return
		}
		r.until("the template is applied again", func(x xr) bool { return x.accepted() && condition(x.object, "Synced").status == "True" })
		r.unharmed()
		for _, x := range r.look() {
			for _, key := range []string{"volume", "nested"} {
				if diff := cmp.Diff(backup[x.name].composed[key].Object["spec"], x.composed[key].Object["spec"]); diff != "" {
					r.t.Errorf("%s of %s (-saved +restored):\n%s", key, x.name, diff)
				}
			}
		}
	})
}
