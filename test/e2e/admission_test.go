package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// install applies a file until the test ends.
func (r *run) install(path string) {
	r.t.Helper()
	all, err := createAll(r.t.Context(), path, strings.NewReplacer("NAMESPACE", r.namespace))
	r.must(err)
	r.t.Cleanup(func() {
		for _, o := range slices.Backward(all) {
			r.must(controlPlane.Client.Delete(context.Background(), o))
		}
	})
}

// eventually is for a policy or a role, which the API server takes a moment to load.
func (r *run) eventually(what string, done func() bool) {
	r.t.Helper()
	if err := wait.PollUntilContextTimeout(r.t.Context(), poll, patience, true, func(context.Context) (bool, error) { return done(), nil }); err != nil {
		r.t.Fatalf("waiting until %s: %v", what, err)
	}
}

// A user is somebody other than the administrator.
type user struct {
	*run

	name   string
	client client.Client
}

func (r *run) user(name string) user {
	r.t.Helper()
	config := rest.CopyConfig(controlPlane.Config)
	config.Impersonate.UserName = name
	c, err := client.New(config, client.Options{Mapper: controlPlane.Client.RESTMapper()})
	r.must(err)
	return user{r, name, c}
}

// mayPatch reports whether the policy lets a patch through. Any other refusal fails the test.
func (u user) mayPatch(o *unstructured.Unstructured, patch fields, opts ...client.PatchOption) bool {
	u.t.Helper()
	data, err := json.Marshal(patch)
	u.must(err)
	return u.passes(u.client.Patch(u.t.Context(), o.DeepCopy(), client.RawPatch(types.MergePatchType, data), opts...))
}

func (u user) passes(err error) bool {
	u.t.Helper()
	if kerrors.IsForbidden(err) && strings.Contains(err.Error(), "only an approver may set") {
		return false
	}
	u.must(err)
	return true
}

func TestApproversOfXRs(t *testing.T) { scenario(t, few, (*run).approvers) }

func TestApproversOfClaims(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.legacy = true
		r.approvers()
	})
}

// approvers has the step in both runs. They differ in whether the policy is installed.
func (r *run) approvers() {
	r.t.Helper()
	const allow = "preserve.fn.crossplane.io/allow"
	r.install("testdata/tenants.yaml")
	tenant, approver := r.user("tenant"), r.user("approver")
	mayCreate := func(u user, annotations ...string) bool {
		return u.passes(u.client.Create(r.t.Context(), r.newXR("new", nil, annotations...), client.DryRunAll))
	}
	r.eventually("the tenant has a role", func() bool { return tenant.client.Create(r.t.Context(), r.newXR("new", nil), client.DryRunAll) == nil })
	if r.with {
		r.install("../../deploy/approvers.yaml")
		r.eventually("the policy is loaded", func() bool { return !mayCreate(tenant, allow, "db:delete") && mayCreate(approver, allow, "db:delete") })
	}
	controlPlane.ActAsCrossplane(true)
	defer controlPlane.ActAsCrossplane(false)

	r.startProvider(provider.Options{})
	r.compose(true)
	for _, name := range r.names {
		r.must(tenant.client.Create(r.t.Context(), r.newXR(name, nil)))
	}
	r.until("Crossplane has chosen a revision, and listed the database", xr.ready)
	r.compose(true)
	r.until("Crossplane has chosen the next revision", func(x xr) bool { return get(x.object, "status", "rendered") == "2" })

	everyXR := func(u user, patch fields, want bool) {
		r.t.Helper()
		for _, name := range r.names {
			if u.mayPatch(r.blankXR(name), patch) != want {
				r.t.Fatalf("want %s to be able to apply %v: %t", u.name, patch, want)
			}
		}
	}
	everyXR(tenant, fields{"spec": fields{"parameters": fields{"dropped": true}}}, true)
	r.until("the deletion is held", func(x xr) bool { return x.holds("db:delete") })
	everyXR(tenant, annotation(allow, "db:delete"), !r.with)
	if r.damaged("a tenant approves their own deletion", xr.deleted) {
		return
	}
	r.checkWhoMayChange(r.look()[r.names[0]])

	everyXR(approver, annotation(allow, "db:delete"), true)
	r.until("the approver's entry deletes it", func(x xr) bool { return x.deleted() && x.accepted() })
	everyXR(tenant, fields{"spec": fields{"parameters": fields{"engine": "mysql"}}}, true)
	everyXR(tenant, annotation(allow, "db:delete#2"), false)
	everyXR(tenant, annotation(allow, nil), false)
	everyXR(approver, annotation(allow, nil), true)
	r.countReconciles()
	r.outcome = "only an approver can"
}

// checkWhoMayChange tries each guarded annotation and field as each user, and changes nothing.
func (r *run) checkWhoMayChange(x xr) {
	r.t.Helper()
	field := func(name string, v any) fields {
		if r.legacy {
			return fields{"spec": fields{name: v}}
		}
		return fields{"spec": fields{"crossplane": fields{name: v}}}
	}
	selector := fields{"matchLabels": fields{"channel": "old"}}
	guarded := []fields{
		field("compositionRef", fields{"name": "another"}),
		field("compositionRef", nil),
		field("compositionSelector", selector),
		field("compositionRevisionRef", fields{"name": "older"}),
		field("compositionRevisionSelector", selector),
		field("compositionUpdatePolicy", "Manual"),
		annotation(resourceName, "looks-nested"),
	}
	// A new claim or XR may name what another has left behind.
	heir := r.newXR("heir", nil)
	if r.legacy {
		guarded = append(guarded, field("resourceRef", nil))
		r.must(unstructured.SetNestedField(heir.Object, fields{"apiVersion": "example.org/v1", "kind": "XLegacyDatabase", "name": "old"}, "spec", "resourceRef"))
	} else {
		r.must(unstructured.SetNestedField(heir.Object, []any{fields{"apiVersion": "v1", "kind": "Secret", "name": "old"}}, "spec", "crossplane", "resourceRefs"))
	}
	for _, name := range []string{"allow", "rotate", "adopt-from", "hand-over-to", "start-afresh"} {
		guarded = append(guarded, annotation("preserve.fn.crossplane.io/"+name, "1"))
	}

	for name, want := range map[string]bool{"tenant": false, "approver-elsewhere": false, "approver": true, plane.CrossplaneAccount: true} {
		u := r.user(name)
		for _, patch := range guarded {
			if u.mayPatch(x.object, patch, client.DryRunAll) != want {
				r.t.Errorf("want %s to be able to apply %v: %t", name, patch, want)
			}
		}
		if u.passes(u.client.Create(r.t.Context(), heir.DeepCopy(), client.DryRunAll)) != want {
			r.t.Errorf("want %s to be able to create %v: %t", name, heir, want)
		}
		// A claim's XR is in no namespace, so a RoleBinding does not reach it.
		if want && r.legacy && name != plane.CrossplaneAccount {
			want = false
		}
		if u.mayPatch(r.composite(x), field("resourceRefs", []any{}), client.DryRunAll) != want {
			r.t.Errorf("want %s to be able to empty resourceRefs: %t", name, want)
		}
		if !u.mayPatch(x.object, annotation("example.org/ticket", "1"), client.DryRunAll) {
			r.t.Errorf("want %s to be able to set another annotation", name)
		}
	}
}

// warnings collects those of the API server.
type warnings []string

func (w *warnings) HandleWarningHeader(_ int, _, text string) { *w = append(*w, text) }

func TestUnguardedCompositionIsWarnedOf(t *testing.T) {
	r := newRun(t)
	r.install("../../deploy/unguarded-compositions.yaml")
	isWarned := func(composition *unstructured.Unstructured) bool {
		var got warnings
		config := rest.CopyConfig(controlPlane.Config)
		config.WarningHandler = &got
		c, err := client.New(config, client.Options{Mapper: controlPlane.Client.RESTMapper()})
		r.must(err)
		r.must(c.Create(t.Context(), composition, client.DryRunAll))
		return strings.Contains(fmt.Sprint(got), "function-preserve-unguarded-compositions")
	}
	r.eventually("a Composition without the step is warned of", func() bool { return isWarned(r.newComposition(1, false)) })

	for _, tc := range []struct {
		function, input string
		want            bool
	}{
		{"function-preserve", "", false},
		{"crossplane-contrib-function-preserve", "", false},
		{"function-with-the-guards", "", false},
		{"guards", "mode: Enforce", false},
		{"function-auto-ready", "", true},
	} {
		if r.function, r.input = tc.function, tc.input; isWarned(r.newComposition(1, true)) != tc.want {
			t.Errorf("want a warning of %s with the input %q: %t", tc.function, tc.input, tc.want)
		}
	}

	ofAnotherGroup := r.newComposition(1, false)
	r.must(unstructured.SetNestedField(ofAnotherGroup.Object, "example.com/v1", "spec", "compositeTypeRef", "apiVersion"))
	if isWarned(ofAnotherGroup) {
		t.Error("want no warning for a group that is not listed")
	}
}
