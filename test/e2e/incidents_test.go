package e2e

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// After a restart, a provider loses a token, and the render has lost its region.
func TestIncidentLostToken(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{Strict: true}, nil)
		r.until("ready", xr.ready)
		r.must(r.stopProvider())
		r.set(fields{"region": nil, "externalName": ""})
		if r.damaged("each resource loses its region and name", func(x xr) bool { return x.forProvider("region") == "" && x.externalName() == "" }) {
			return
		}
		r.unharmed()

		before := r.look()
		for _, x := range before {
			r.cloud.Lose(x.database.ID)
		}
		r.startProvider(provider.Options{Strict: true})
		r.until("the loss is reported, and region and name stay", func(x xr) bool {
			return x.reports("ResourcesSafe", "no longer finds") && x.forProvider("region") == "us-east-1" && x.externalName() == before[x.name].database.ID
		})
	})
}

// Without LateInitialize, an upjet provider keeps the name only in its memory.
func TestIncidentNoLateInitialize(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.compose(r.with)
		r.create(r.names, fields{"unique": true, "policies": []string{"Observe", "Create", "Update", "Delete"}})
		if r.with {
			r.until("the policies are reported", func(x xr) bool { return x.reports("ResourcesSafe", "LateInitialize") })
		}
		r.startProvider(provider.Options{Async: true})
		r.until("ready", func(x xr) bool { return x.ready() && (!r.with || x.externalName() == x.database.ID) })

		r.startProvider(provider.Options{Async: true})
		if !r.damaged(`each create is repeated, and fails with "already exists"`, xr.duplicated) {
			r.providerHasLooked()
			r.unharmed()
		}
	})
}

// providerHasLooked waits until the provider has reconciled each database anew.
func (r *run) providerHasLooked() {
	r.t.Helper()
	token := time.Now().Format(time.RFC3339Nano)
	for _, x := range r.look() {
		r.patch(x.composed["db"], annotation("crossplane.io/reconcile-requested-at", token))
	}
	r.until("the provider has looked", func(x xr) bool {
		return get(x.composed["db"], "status", "lastHandledReconcileAt") == token && condition(x.composed["db"], "Synced").status == "True"
	})
}

// A provider reads 404 just after a create, and drops the ID.
func TestIncidentDroppedID(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{Lag: 2}, nil)
		r.until("ready", xr.ready)
		r.must(r.stopProvider())
		for _, x := range r.look() {
			r.patch(x.composed["db"], annotation(externalName, ""), client.FieldOwner(provider.Manager))
		}
		if r.with {
			r.until("the name is restored from the ID", func(x xr) bool { return x.externalName() == x.database.ID })
		}
		r.startProvider(provider.Options{})
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		r.providerHasLooked()
		r.unharmed()

		later := time.Now().Add(time.Hour).Format(time.RFC3339)
		for _, x := range r.look() {
			r.patch(x.composed["db"], annotation("crossplane.io/external-create-pending", later), client.FieldOwner(provider.Manager))
		}
		r.until("an unknown result is reported", func(x xr) bool { return x.reports("ResourcesSafe", "result of a create is unknown") })
	})
}

// A Composition copies all of the XR's annotations, and renders a random password.
func TestIncidentCopiedAnnotations(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.startProvider(provider.Options{})
		r.compose(r.with)
		r.create(r.names, fields{"copyAnnotations": true, "login": "reference"}, externalName, "from-the-xr")
		if !r.damaged("each XR has a duplicate, and a password that does not log in", func(x xr) bool { return x.duplicated() && !x.logsIn() }) {
			r.unharmed()
			r.deleteSecrets("credentials")
			r.unharmed()
		}
	})
}

// The provider resolves references inside an atomic list, and each apply undoes it.
func TestIncidentNestedList(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.input = `rules: [{fields: [{path: spec.forProvider.buckets}]}]`
		r.start(provider.Options{}, fields{"buckets": []string{"east", "west"}})
		if r.damaged("each list is rewritten over and over", func(x xr) bool { return x.composed["db"] != nil && x.composed["db"].GetGeneration() > 10 }) {
			return
		}
		r.unharmed()
		r.set(fields{"buckets": []string{"west", "east"}})
		r.unharmed()
		r.until("the list is as the provider resolved it", func(x xr) bool {
			buckets, _, _ := unstructured.NestedSlice(x.composed["db"].Object, "spec", "forProvider", "buckets")
			first, _ := buckets[0].(fields)
			return x.accepted() && first["bucket"] == "resolved-east"
		})

		r.set(fields{"engine": "mysql"})
		r.until("a refused update is reported", func(x xr) bool { return x.reports("ResourcesSafe", "needs a replacement") })
	})
}
