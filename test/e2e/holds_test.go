package e2e

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

func TestDroppedNestedXR(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.composes("example.org/v1", "Database")
		r.start(provider.Options{}, fields{"dropped": true, "subnets": true, "nested": fields{"region": "us-east-1"}})
		r.until("the nested XR has its database", func(x xr) bool { return x.ready() && x.database.ID != "" })
		r.set(fields{"nested": nil})
		if r.damaged(deletions, xr.deleted) {
			return
		}
		r.until("the deletion is held", func(x xr) bool { return x.holds("nested:delete") })
		r.unharmed()

		r.annotate(r.names, "allow", "nested:delete")
		r.until("the database is deleted", func(x xr) bool { return x.deleted() && x.accepted() })
	})
}

func TestEmptyRender(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"login": "inline", "password": "a-literal-password", "subnets": true})
		r.until("ready", func(x xr) bool { return x.ready() && x.logsIn() && len(x.composed) == 4 })
		before := r.look()
		r.set(fields{"dropped": true, "login": nil, "subnets": nil})
		if r.damaged("all of each XR is deleted", func(x xr) bool { return len(x.composed) == 0 }) {
			return
		}
		r.until("one entry is offered for all", func(x xr) bool {
			return x.reports("ChangesAccepted", "what waits with it: app, credentials, subnets. Allow with db:delete")
		})
		r.unharmed()
		r.until("the same objects are there, and log in", func(x xr) bool {
			return x.logsIn() && cmp.Equal(before[x.name].composed, x.composed, cmp.Transformer("UID", (*unstructured.Unstructured).GetUID))
		})

		r.annotate(r.names, "allow", "db:delete")
		r.until("that entry lets all go", func(x xr) bool { return len(x.composed) == 0 && x.accepted() })
	})
}

func TestProviderConfig(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"account": "production"})
		r.until("ready", xr.ready)
		r.set(fields{"account": "staging"})
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		r.until("another account is held", func(x xr) bool { return x.holds("db:spec.providerConfigRef.name=staging") })
		r.reconcile()
		r.set(fields{"account": nil})
		r.until("so is the default one", func(x xr) bool { return x.reports("ChangesAccepted", "rendered <blank>") })
		r.unharmed()

		r.annotate(r.names, "allow", "db:spec.providerConfigRef.name=")
		r.until("the move is applied", func(x xr) bool { return x.accepted() && x.Creates == 2 })
	})
}

func TestRatchet(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.input = `rules: [{fields: [{path: spec.forProvider.allocatedStorage, policy: Ratchet, from: status.atProvider.allocatedStorage}]}]`
		r.start(provider.Options{}, fields{"storage": 20})
		r.until("ready", xr.ready)
		for _, x := range r.look() {
			r.cloud.Grow(x.database.ID, 35)
		}
		if r.damaged("each update fails, trying to shrink the disk", func(x xr) bool { return condition(x.composed["db"], "Synced").status == "False" }) {
			return
		}
		r.until("the spec follows the cloud", func(x xr) bool {
			size, _, _ := unstructured.NestedInt64(x.composed["db"].Object, "spec", "forProvider", "allocatedStorage")
			return size == 35 && x.accepted() && condition(x.composed["db"], "Synced").status == "True"
		})
		r.set(fields{"storage": 50})
		r.until("a higher size arrives", func(x xr) bool { return x.database.Storage == 50 })
		r.unharmed()
	})
}

func TestAuditLasts(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.input = `mode: Audit`
		r.start(provider.Options{}, fields{"subnets": true})
		r.until("ready", xr.ready)
		r.set(fields{"dropped": true})
		if r.damaged("each database is deleted, and nothing says so", func(x xr) bool { return x.deleted() && condition(x.object, "ChangesAccepted") == status{} }) {
			return
		}
		r.until("the database is deleted", xr.deleted)
		for since := time.Now(); time.Since(since) < 2*time.Minute; time.Sleep(10 * time.Second) {
			r.reconcile()
		}
		if listed := r.auditRecipe(); strings.Count(listed, "db: would hold") != many {
			r.t.Fatalf("want the recipe to list each deletion, got:\n%s", listed)
		}
		r.steady()

		r.annotate(r.names, "allow", "db:delete")
		r.until("the entry clears it", xr.accepted)
		r.countReconciles()
		r.outcome = "the same, and each XR says so two minutes later"
	})
}

// auditRecipe returns what the command in the manual prints of the run's XRs.
func (r *run) auditRecipe() string {
	r.t.Helper()
	page, err := os.ReadFile("../../docs/recipes.md")
	r.must(err)
	printer := jsonpath.New("recipe").AllowMissingKeys(true)
	r.must(printer.Parse(string(regexp.MustCompile(`-o jsonpath='(.*)'`).FindSubmatch(page)[1])))
	var items []any
	for _, o := range r.list(r.blankXR("")) {
		items = append(items, o.Object)
	}
	var out bytes.Buffer
	r.must(printer.Execute(&out, fields{"items": items}))
	return out.String()
}

func TestProtectXR(t *testing.T) { scenario(t, few, (*run).protect) }

func TestProtectClaim(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.legacy = true
		r.protect()
	})
}

func (r *run) protect() {
	r.t.Helper()
	r.input = `protect: true`
	r.start(provider.Options{}, nil)
	r.until("ready", xr.ready)
	inUse := func(o *unstructured.Unstructured, opts ...client.DeleteOption) bool {
		err := controlPlane.Client.Delete(r.t.Context(), o, opts...)
		if !kerrors.IsConflict(err) || !strings.Contains(err.Error(), "composite:delete") {
			r.must(err)
		}
		return err != nil
	}
	if r.with {
		r.until("the webhook knows the Usages", func(x xr) bool { return inUse(x.object, client.DryRunAll) && inUse(r.composite(x), client.DryRunAll) })
	}
	for _, x := range r.look() {
		if inUse(x.object) != r.with || r.with && !inUse(r.composite(x)) {
			r.t.Fatalf("want the deletion to be refused: %t\n%s", r.with, x)
		}
	}
	if r.damaged("each database is deleted with its XR", xr.deleted) {
		return
	}
	r.unharmed()

	r.annotate(r.names, "allow", "composite:delete")
	r.until("the Usages are gone", func(x xr) bool { return !inUse(x.object, client.DryRunAll) && !inUse(r.composite(x), client.DryRunAll) })
	for _, x := range r.look() {
		r.must(controlPlane.Client.Delete(r.t.Context(), x.object))
	}
	r.until("the XR and its database go", func(x xr) bool { return x.object == nil && x.deleted() })
}
