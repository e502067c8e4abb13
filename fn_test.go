package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
	"github.com/go-logr/logr/funcr"
	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/server"
)

func newFunction() *Function {
	return &Function{log: logging.NewNopLogger(), metrics: server.NewMetrics(prometheus.NewRegistry())}
}

func call(t *testing.T, f *Function, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	rsp, err := f.RunFunction(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return rsp
}

func xr() *fnv1.Resource {
	return &fnv1.Resource{Resource: resource.MustStructJSON(`{
		"apiVersion": "example.org/v1", "kind": "Database",
		"metadata": {"name": "orders", "namespace": "shop"},
		"spec": {"size": "small"}
	}`)}
}

func database(region string) map[string]*fnv1.Resource {
	return map[string]*fnv1.Resource{"db": {Resource: resource.MustStructJSON(`{
		"apiVersion": "rds.aws.m.upbound.io/v1beta1", "kind": "Instance",
		"spec": {"forProvider": {"region": "` + region + `"}}
	}`)}}
}

func secret(password string) map[string]*fnv1.Resource {
	return map[string]*fnv1.Resource{"credentials": {Resource: resource.MustStructJSON(`{
		"apiVersion": "v1", "kind": "Secret",
		"stringData": {"password": "` + password + `"}
	}`)}}
}

func regionChange() *fnv1.RunFunctionRequest {
	return &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: xr(), Resources: database("us-east-1")},
		Desired:  &fnv1.State{Resources: database("eu-west-1")},
	}
}

// askedAbout gives the Secret the record of a first sight of the password Hd4sB9cYf6Jp1Ga0.
func askedAbout(resources map[string]*fnv1.Resource) map[string]*fnv1.Resource {
	resources["credentials"].Resource.Fields["metadata"] = structpb.NewStructValue(resource.MustStructJSON(`{"annotations": {
		"preserve.fn.crossplane.io/seen": "1:7f6faf59:{\"values\":{\"data.password\":{\"state\":\"asked\",\"tag\":\"94522ba2b239a9e4\"}}}"
	}}`))
	return resources
}

func TestRunFunction(t *testing.T) {
	var (
		everywhere = fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()
		// A TTL of zero keeps passwords out of Crossplane's cache on disk.
		meta = &fnv1.ResponseMeta{Ttl: durationpb.New(0)}
		safe = &fnv1.Condition{Type: "ResourcesSafe", Status: fnv1.Status_STATUS_CONDITION_TRUE, Reason: "NoRiskSeen", Target: everywhere}

		held = `db: spec.forProvider.region: held: live "us-east-1", rendered "eu-west-1". If allowed, the old resource is abandoned, or the provider refuses the change. Allow with db:region=eu-west-1` +
			"\nRevert each held change, or add its entry to the annotation preserve.fn.crossplane.io/allow."
		kept    = "credentials: kept 1 live value."
		invalid = `invalid input: unknown field "moode"`
	)
	cases := map[string]struct {
		reason string
		req    *fnv1.RunFunctionRequest
		want   *fnv1.RunFunctionResponse
	}{
		"NothingToDo": {
			reason: "A new resource passes, and the response has the request's tag.",
			req:    &fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: "tag"}, Desired: &fnv1.State{Resources: database("us-east-1")}},
			want: &fnv1.RunFunctionResponse{
				Meta:       &fnv1.ResponseMeta{Tag: "tag", Ttl: durationpb.New(0)},
				Desired:    &fnv1.State{Resources: database("us-east-1")},
				Conditions: []*fnv1.Condition{{Type: "ChangesAccepted", Status: fnv1.Status_STATUS_CONDITION_TRUE, Reason: "Accepted", Target: everywhere}, safe},
			},
		},
		"RegionIsHeld": {
			reason: "A different region waits, and the condition says how to let it through.",
			req:    regionChange(),
			want: &fnv1.RunFunctionResponse{
				Meta:       meta,
				Desired:    &fnv1.State{Resources: database("us-east-1")},
				Conditions: []*fnv1.Condition{{Type: "ChangesAccepted", Status: fnv1.Status_STATUS_CONDITION_FALSE, Reason: "Held", Message: &held, Target: everywhere}, safe},
				Results:    []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_WARNING, Reason: new("Held"), Message: held, Target: everywhere}},
			},
		},
		"PasswordIsFrozen": {
			reason: "A newly rendered password gives way to the live one, and a tag of it is recorded.",
			req: &fnv1.RunFunctionRequest{
				Observed: &fnv1.State{Composite: xr(), Resources: secret("Lq8vN2xTz5Rk7Wm3")},
				Desired:  &fnv1.State{Resources: secret("Hd4sB9cYf6Jp1Ga0")},
			},
			want: &fnv1.RunFunctionResponse{
				Meta:       meta,
				Desired:    &fnv1.State{Resources: askedAbout(secret("Lq8vN2xTz5Rk7Wm3"))},
				Conditions: []*fnv1.Condition{{Type: "ChangesAccepted", Status: fnv1.Status_STATUS_CONDITION_TRUE, Reason: "Accepted", Message: &kept, Target: everywhere}, safe},
				Results:    []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_NORMAL, Reason: new("Accepted"), Message: kept, Target: everywhere}},
			},
		},
		"BadInput": {
			reason: "An input that the function cannot read stops the pipeline.",
			req:    &fnv1.RunFunctionRequest{Input: resource.MustStructJSON(`{"moode": "Audit"}`)},
			want: &fnv1.RunFunctionResponse{
				Meta: meta,
				Conditions: []*fnv1.Condition{
					{Type: "ChangesAccepted", Status: fnv1.Status_STATUS_CONDITION_FALSE, Reason: "Rejected", Message: &invalid, Target: everywhere},
					{Type: "ResourcesSafe", Status: fnv1.Status_STATUS_CONDITION_UNKNOWN, Reason: "NotChecked", Target: everywhere},
				},
				Results: []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_FATAL, Reason: new("Rejected"), Message: invalid, Target: everywhere}},
			},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := call(t, newFunction(), tc.req)
			if diff := cmp.Diff(tc.want, got, protocmp.Transform()); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestDebugLogNamesEachDecisionAndNoValue(t *testing.T) {
	var log strings.Builder
	f := newFunction()
	f.log = logging.NewLogrLogger(funcr.New(func(_, line string) { fmt.Fprintln(&log, line) }, funcr.Options{Verbosity: 1}))
	call(t, f, &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: xr(), Resources: secret("pw-Lq8vN2xTz5Rk")},
		Desired:  &fnv1.State{Resources: secret("pw-Hd4sB9cYf6Jp")},
	})
	want := `"xr-kind"="Database.example.org" "xr-namespace"="shop" "xr-name"="orders" "resource"="credentials" "guard"="passwords" "path"="data.password" "outcome"="kept"`
	if !strings.Contains(log.String(), want) || strings.Contains(log.String(), "pw-") {
		t.Errorf("want %s and no password, got:\n%s", want, &log)
	}
}

// Crossplane calls again at once, so what waits for a requirement must raise no alert.
func TestProvisionalAnswerIsNotCounted(t *testing.T) {
	registry, f, req := prometheus.NewRegistry(), newFunction(), regionChange()
	f.metrics, req.Observed.Resources = server.NewMetrics(registry), nil
	req.Input = resource.MustStructJSON(`{"adopt": {"snapshots": "state"}}`)
	// A change that waits counts in two metrics.
	for _, want := range []float64{0, 2} {
		asked := call(t, f, req).GetRequirements().GetResources()
		families, err := registry.Gather()
		if err != nil {
			t.Fatal(err)
		}
		var got float64
		for _, family := range families {
			for _, m := range family.GetMetric() {
				got += m.GetCounter().GetValue()
			}
		}
		if got != want || len(asked) != 1 {
			t.Fatalf("want one requirement and a count of %v, got %v and %v", want, asked, got)
		}
		req.RequiredResources = map[string]*fnv1.Resources{}
		for name := range asked {
			req.RequiredResources[name] = nil
		}
	}
}

func TestUsedEntryIsLogged(t *testing.T) {
	var log strings.Builder
	f, req := newFunction(), regionChange()
	f.log = logging.NewLogrLogger(funcr.New(func(_, line string) { fmt.Fprintln(&log, line) }, funcr.Options{}))
	if call(t, f, req); log.Len() > 0 {
		t.Fatalf("want no log of a held change, got:\n%s", &log)
	}

	req.Input = resource.MustStructJSON(`{"allow": ["db:region=eu-west-1"]}`)
	req.Observed.Resources["db"].Resource.Fields["metadata"] = structpb.NewStructValue(
		resource.MustStructJSON(`{"name": "orders-db", "annotations": {"crossplane.io/external-name": "db-7QZ3"}}`))
	call(t, f, req)
	for _, want := range []string{`"xr-namespace"="shop" "xr-name"="orders"`, `orders-db, external name \"db-7QZ3\", region \"us-east-1\"`} {
		if !strings.Contains(log.String(), want) || strings.Count(log.String(), "\n") != 1 {
			t.Errorf("want one line with %s, got:\n%s", want, &log)
		}
	}
}

func TestWaitingIsCountedByKindAndNamespace(t *testing.T) {
	registry, f := prometheus.NewRegistry(), newFunction()
	f.metrics = server.NewMetrics(registry)

	ofClaim, healthy := regionChange(), regionChange()
	ofClaim.Observed.Composite.Resource = resource.MustStructJSON(`{
		"apiVersion": "example.org/v1", "kind": "XDatabase", "spec": {"claimRef": {"namespace": "billing", "name": "invoices"}}
	}`)
	healthy.Desired.Resources = database("")
	for _, req := range []*fnv1.RunFunctionRequest{regionChange(), regionChange(), ofClaim, healthy} {
		call(t, f, req)
	}

	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			var labels []string
			for _, label := range m.GetLabel() {
				labels = append(labels, label.GetName()+"="+label.GetValue())
			}
			if family.GetName() == "function_preserve_waiting_total" {
				got[strings.Join(labels, " ")] = m.GetCounter().GetValue()
			}
		}
	}
	want := map[string]float64{
		"guard=region outcome=held xr_kind=Database.example.org xr_namespace=shop":     2,
		"guard=region outcome=held xr_kind=XDatabase.example.org xr_namespace=billing": 1,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
