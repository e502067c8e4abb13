package preserve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	sdk "github.com/crossplane/function-sdk-go/resource"
	"github.com/crossplane/function-sdk-go/response"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A renderer is a function that passes the desired state on, unless change says otherwise.
type renderer struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	change func(*fnv1.RunFunctionRequest, *fnv1.RunFunctionResponse) error
}

func (r renderer) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp := response.To(req, time.Minute)
	if r.change == nil {
		return rsp, nil
	}
	return rsp, r.change(req, rsp)
}

func callWrapped(t *testing.T, next renderer, in *v1beta1.Input, req *fnv1.RunFunctionRequest) answer {
	t.Helper()
	rsp, err := Wrap(next, in).RunFunction(t.Context(), req)
	must(t, err)
	return answer{RunFunctionResponse: rsp}
}

// callAfter runs the step on what an earlier one has returned.
func callAfter(t *testing.T, earlier answer, req *fnv1.RunFunctionRequest) answer {
	t.Helper()
	req = proto.CloneOf(req)
	req.Desired, req.Context = earlier.GetDesired(), earlier.GetContext()
	return call(t, req)
}

func TestWrappedFunctionAnswersAsTheStepDoes(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		in, err := policy.DecodeInput(req.GetInput())
		if err != nil {
			return // A Go value cannot have an unknown field or a wrong type.
		}
		want, wrapped := call(t, req), callWrapped(t, renderer{}, in, req)
		if diff := cmp.Diff(want.GetConditions(), wrapped.GetConditions(), asJSON) + cmp.Diff(want.fatal(), wrapped.fatal()); diff != "" {
			t.Fatalf("-step +wrapped:\n%s", diff)
		}
		if want.fatal() != "" {
			return
		}
		// Without a seed, each run draws its own new passwords.
		drawn := slices.ContainsFunc(want.findings, func(f Finding) bool { return f.Guard == GuardGenerate }) && req.GetCredentials() == nil
		if diff := cmp.Diff(want.GetDesired(), wrapped.GetDesired(), asJSON); diff != "" && !drawn {
			t.Errorf("-step +wrapped:\n%s", diff)
		}

		// It must not matter which of the two has the input.
		withoutInput := proto.CloneOf(req)
		withoutInput.Input = sdk.MustStructJSON(`{"mode": "Audit"}`)
		answers := map[string]answer{
			"both":             callAfter(t, wrapped, req),
			"only the wrapper": callAfter(t, wrapped, withoutInput),
			"only the step":    callAfter(t, callWrapped(t, renderer{}, &v1beta1.Input{Mode: v1beta1.ModeAudit}, req), req),
		}
		// A wrapper with the defaults enforces, and the step may not let through what it holds.
		if in.Mode != v1beta1.ModeAudit && in.Allow == nil && in.Rules == nil {
			answers["only the step, after the defaults"] = callAfter(t, callWrapped(t, renderer{}, nil, req), req)
		}
		for name, got := range answers {
			diff := cmp.Diff(want.findings, got.findings) + cmp.Diff(req.GetContext().AsMap(), got.GetContext().AsMap())
			if !drawn {
				diff += cmp.Diff(want.GetDesired(), got.GetDesired(), asJSON)
			}
			if diff != "" {
				t.Errorf("with the input in %s, -the step alone +after a wrapped function:\n%s", name, diff)
			}
		}
	})
}

// A step such as a labeller may stand between the two.
func TestStepKeepsWhatChangedAfterTheWrapper(t *testing.T) {
	label := func(desired *fnv1.State) {
		for _, r := range desired.GetResources() {
			resource.Object{Body: r.GetResource()}.SetText(value.Keys("metadata", "labels", "team"), "shop")
			resource.Object{Body: r.GetResource()}.SetText(resource.AnnotationPath("owner"), "shop")
			r.Ready = fnv1.Ready_READY_TRUE
		}
	}
	req := newBuilder(t).request(fixture{
		Observed: map[string]object{"db": {"like": "rds"}, "backups": {"like": "bucket"}, "s": {"like": "secret", "data.APP_KEY": "b64(pw-Lq8vN2xTz5Rk7Wm3)"}},
		Desired: map[string]object{
			"db": {"like": "rds", "spec.forProvider.region": "eu-west-1"},
			"s":  {"like": "secret", "metadata": "<absent>", "data.APP_KEY": "b64(pw-Hd4sB9cYf6Jp1Ga0)"},
		},
	})
	wrapped := answer{RunFunctionResponse: proto.CloneOf(callWrapped(t, renderer{}, nil, req).RunFunctionResponse)}
	label(wrapped.GetDesired())
	got := callAfter(t, wrapped, req)

	label(req.GetDesired())
	want := call(t, req)
	if diff := cmp.Diff(want.findings, got.findings) + cmp.Diff(want.GetDesired(), got.GetDesired(), asJSON); diff != "" || len(want.findings) != 3 {
		t.Errorf("want three findings, got %v; -the step alone +after a wrapped function:\n%s", want.findings, diff)
	}
}

func regionChange(t *testing.T) *fnv1.RunFunctionRequest {
	t.Helper()
	return newBuilder(t).request(fixture{
		Observed: map[string]object{"db": {"like": "rds"}},
		Desired:  map[string]object{"db": {"like": "rds", "spec.forProvider.region": "eu-west-1", "spec.forProvider.engine": "mysql"}},
	})
}

func TestWrapKeepsWhatNextSays(t *testing.T) {
	req := regionChange(t)
	req.Input = sdk.MustStructJSON(`{"kind": "TheirInput"}`)
	got := callWrapped(t, renderer{change: func(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) error {
		response.Normal(rsp, "rendered")
		response.ConditionTrue(rsp, "Rendered", "Done")
		response.SetContextKey(rsp, "theirs", req.GetInput().GetFields()["kind"])
		return nil
	}}, nil, req)

	if got.GetResults()[0].GetMessage() != "rendered" || got.GetResults()[1].GetReason() != "Held" {
		t.Errorf("want the result of next and then that of the guards, got %v", got.GetResults())
	}
	if all := got.conditions(); len(all) != 3 || !strings.HasPrefix(all[0], "Rendered TRUE") {
		t.Errorf("want the condition of next and two more, got %q", all)
	}
	if kind := value.At(got.GetContext(), "theirs").GetStringValue(); kind != "TheirInput" {
		t.Errorf("want next to get the step's input and to keep its context, got %v", got.GetContext())
	}
	if ttl := got.GetMeta().GetTtl().AsDuration(); ttl != 0 {
		t.Errorf("want no TTL, since the response may have live passwords, got %v", ttl)
	}
}

func TestWrapStopsWithNext(t *testing.T) {
	broken := errors.New("broken")
	fails := renderer{change: func(*fnv1.RunFunctionRequest, *fnv1.RunFunctionResponse) error { return broken }}
	if _, err := Wrap(fails, nil).RunFunction(t.Context(), regionChange(t)); !errors.Is(err, broken) {
		t.Errorf("want the error of next, got %v", err)
	}
	got := callWrapped(t, renderer{change: func(_ *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) error {
		response.Fatal(rsp, broken)
		return nil
	}}, nil, regionChange(t))
	if got.fatal() != "broken" || len(got.GetConditions()) > 0 {
		t.Errorf("want only the Fatal result of next, got %v", got)
	}
}

func TestWrapFailsClosedOnABadInput(t *testing.T) {
	got := callWrapped(t, renderer{}, &v1beta1.Input{Mode: "Adit"}, regionChange(t))
	if !strings.Contains(got.fatal(), "invalid input: mode") {
		t.Errorf("want a Fatal result that names the field, got %v", got.GetResults())
	}
}

// Crossplane stops at a Fatal result, and otherwise calls again with the context that it was given.
func TestWrapWaitsForWhatNextRequires(t *testing.T) {
	req := newBuilder(t).request(fixture{Observed: map[string]object{"db": {"like": "rds"}}, Desired: map[string]object{"db": {"like": "rds"}}})
	next := renderer{change: func(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) error {
		rsp.Requirements = &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{"config": {Kind: "ConfigMap"}}}
		if _, ok := req.GetRequiredResources()["config"]; !ok {
			rsp.Desired = nil
		}
		return nil
	}}
	in := &v1beta1.Input{Rules: []v1beta1.Rule{{Deletion: v1beta1.PolicyReject}}}

	first := callWrapped(t, next, in, req)
	if first.fatal() != "" || first.GetDesired().GetResources()["db"] == nil || len(first.GetRequirements().GetResources()) != 1 {
		t.Fatalf("want the requirement, the database put back and no Fatal result, got %v", first)
	}
	req.RequiredResources, req.Context = map[string]*fnv1.Resources{"config": {}}, first.GetContext()
	if got := callAfter(t, callWrapped(t, next, in, req), req); got.findings != nil {
		t.Errorf("want nothing left of the first call, got %v", got.findings)
	}
}

func TestWrapKeepsAdoptionToItself(t *testing.T) {
	req := newBuilder(t).request(fixtures(t)["recover/ClaimedXRIsKnownByItsClaim"])
	in, err := policy.DecodeInput(req.GetInput())
	must(t, err)
	want := len(req.GetRequiredResources()) + 1
	req.RequiredResources["config"] = &fnv1.Resources{}
	got := callWrapped(t, renderer{change: func(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) error {
		rsp.Requirements = &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{"config": {Kind: "ConfigMap"}}}
		if len(req.GetRequiredResources()) != 1 {
			return fmt.Errorf("next can read %v", req.GetRequiredResources())
		}
		return nil
	}}, in, req)
	if len(got.GetRequirements().GetResources()) != want || resource.LacksRequired(req, got.RunFunctionResponse) {
		t.Errorf("want the requirements of both, got %v", got.GetRequirements())
	}
}

func TestStepAddsItsOwnRulesAndThenBothRest(t *testing.T) {
	req := regionChange(t)
	req.Input = sdk.MustStructJSON(`{"rules": [{"fields": [{"path": "spec.forProvider.engine"}]}]}`)
	first := callAfter(t, callWrapped(t, renderer{}, nil, req), req)
	if diff := cmp.Diff([]string{"db:spec.forProvider.engine=mysql", "db:region=eu-west-1"}, first.offered()); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}

	// Crossplane sets the conditions of each step in turn, and each that differs gets a new time.
	xr := req.GetObserved().GetComposite().GetResource()
	conditions, err := structpb.NewValue(first.asStatus())
	must(t, err)
	value.Set(xr, value.Keys("status", "conditions"), conditions)
	wrapped := callWrapped(t, renderer{}, nil, req)
	second := callAfter(t, wrapped, req)
	if len(wrapped.GetConditions())+len(wrapped.GetResults())+len(second.GetResults()) > 0 {
		t.Errorf("want only the step's conditions and no event, got %v and %v", wrapped, second.GetResults())
	}
	if diff := cmp.Diff(first.GetConditions(), second.GetConditions(), asJSON); diff != "" {
		t.Errorf("-first +second:\n%s", diff)
	}

	if got := callWrapped(t, renderer{}, &v1beta1.Input{Rules: []v1beta1.Rule{{Region: v1beta1.PolicyReject}}}, req); got.fatal() == "" {
		t.Errorf("want the wrapped function to reject all the same, got %v", got.GetResults())
	}
	value.Set(xr, value.Keys("metadata", "generation"), structpb.NewNumberValue(99))
	if got := callWrapped(t, renderer{}, nil, req).offered(); len(got) != 1 {
		t.Errorf("want the wrapped function to speak in a generation that may have lost the step, got %q", got)
	}
}

// Were the wrapped function to speak again, the conditions would change twice in each reconcile.
func TestStepSpeaksAloneWhileItFails(t *testing.T) {
	req := regionChange(t)
	req.Input = sdk.MustStructJSON(`{"mode": "Adit"}`)
	failed := callAfter(t, callWrapped(t, renderer{}, nil, req), req)
	if failed.fatal() == "" {
		t.Fatalf("want a Fatal result, got %v", failed.GetResults())
	}

	conditions, err := structpb.NewValue(failed.asStatus())
	must(t, err)
	value.Set(req.GetObserved().GetComposite().GetResource(), value.Keys("status", "conditions"), conditions)
	if got := callWrapped(t, renderer{}, nil, req); len(got.GetConditions())+len(got.GetResults()) > 0 {
		t.Errorf("want no condition and no event from the wrapped function, got %v and %v", got.GetConditions(), got.GetResults())
	}
}

func TestStepNeverLetsGoWhatTheWrapperHolds(t *testing.T) {
	rules := func(rule object) object { return object{"rules": []any{rule}} }
	groups := func(names ...any) object { return object{"like": "rds", "spec.forProvider.groups": names} }
	for name, tc := range map[string]struct {
		fixture
		in      *v1beta1.Input
		between func(*fnv1.State)
		holds   string
	}{
		"ALaterStepRendersIt": {
			fixture: fixture{Input: rules(object{"deletion": "Warn"}), Observed: map[string]object{"db": {"like": "rds"}}},
			holds:   `"db"`,
		},
		"ALaterStepSetsTheLiveRegion": {
			fixture: fixture{
				Input:    rules(object{"region": "Warn"}),
				Observed: map[string]object{"db": {"like": "rds"}},
				Desired:  map[string]object{"db": {"like": "rds", "spec.forProvider.region": "eu-west-1"}},
			},
			holds: `"db spec.forProvider.region"`,
		},
		"ALaterStepAddsToTheList": {
			fixture: fixture{Observed: map[string]object{"db": groups("a")}, Desired: map[string]object{"db": groups("b")}},
			in:      &v1beta1.Input{Rules: []v1beta1.Rule{{Fields: []v1beta1.Field{{Path: "spec.forProvider.groups[0]"}}}}},
			between: func(s *fnv1.State) {
				list := value.At(s.GetResources()["db"].GetResource(), "spec", "forProvider", "groups").GetListValue()
				list.Values = append(list.Values, structpb.NewStringValue("c"))
			},
			holds: `"db spec.forProvider.groups[0]"`,
		},
	} {
		req := newBuilder(t).request(tc.fixture)
		wrapped := answer{RunFunctionResponse: proto.CloneOf(callWrapped(t, renderer{}, tc.in, req).RunFunctionResponse)}
		if tc.between != nil {
			tc.between(wrapped.GetDesired())
		}
		if got := callAfter(t, wrapped, req).fatal(); !strings.Contains(got, "holds "+tc.holds) {
			t.Errorf("%s: want a Fatal result that names %s, got %q", name, tc.holds, got)
		}
	}
}

func TestSecondWrapperIsRefused(t *testing.T) {
	req := regionChange(t)
	first := callWrapped(t, renderer{}, nil, req)
	req.Desired, req.Context = first.GetDesired(), first.GetContext()
	if got := callWrapped(t, renderer{}, nil, req).fatal(); !strings.Contains(got, "wraps the guards too") {
		t.Errorf("want a Fatal result, got %q", got)
	}
}

func TestWrapRejectsIfCrossplaneCannotSendTheSchema(t *testing.T) {
	next := renderer{change: func(_ *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) error {
		rsp.Requirements = &fnv1.Requirements{Schemas: map[string]*fnv1.SchemaSelector{"xr": {}}}
		return nil
	}}
	in, req := &v1beta1.Input{Rules: []v1beta1.Rule{{Region: v1beta1.PolicyReject}}}, regionChange(t)
	older := callWrapped(t, next, in, req).fatal()
	req.Meta = &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}}
	if newer := callWrapped(t, next, in, req).fatal(); older == "" || newer != "" {
		t.Errorf("want a Fatal result only where no second call will come, got %q and %q", older, newer)
	}
}

func TestStepRefusesToTakeOverWrongly(t *testing.T) {
	generate := func(length int) object {
		return object{"generate": []any{object{"name": "admin", "resource": "s", "key": "password", "length": length}}}
	}
	for want, record := range map[string]any{
		"wraps a newer release":                 object{"version": 2, "input": object{}},
		"An earlier step has changed it":        "text",
		"invalid input of the wrapped function": object{"version": 1, "input": object{"newField": true}},
		"generate[1].name: Duplicate value":     object{"version": 1, "input": generate(16)},
		"Give this step the same credentials":   object{"version": 1, "input": generate(24), "seeded": true},
	} {
		req := newBuilder(t).request(fixture{Input: generate(24), Request: object{"context": object{resource.ContextWrapped: record}}})
		if got := call(t, req).fatal(); !strings.Contains(got, want) {
			t.Errorf("want a Fatal result with %q, got %q", want, got)
		}
	}
}

// A wrapped function of an earlier release writes this.
func TestDocumentedRecordOfAWrappedFunction(t *testing.T) {
	_, section, _ := strings.Cut(readText(t, "../docs/contributing/stored-formats.md"), "## Record of a wrapped function")
	_, example, _ := strings.Cut(section, "```json\n")
	example, _, _ = strings.Cut(example, "```")
	req := newBuilder(t).request(fixture{
		Observed: map[string]object{"db": {"like": "rds"}, "backups": {"like": "bucket"}},
		Desired:  map[string]object{"db": {"like": "rds", "spec.forProvider.region": "eu-west-1"}},
	})
	wrapped := callWrapped(t, renderer{}, &v1beta1.Input{Profile: v1beta1.ProfileStrict}, req)
	documented := sdk.MustStructJSON(example)
	// Only the writer itself reads this, and it depends on the protobuf runtime.
	documented.Fields["writer"] = structpb.NewStringValue(writerOf(req))
	if diff := cmp.Diff(documented, value.At(wrapped.GetContext(), resource.ContextWrapped).GetStructValue(), asJSON); diff != "" {
		t.Errorf("-documented +written:\n%s", diff)
	}
	wrapped.Context.Fields[resource.ContextWrapped] = structpb.NewStructValue(documented)
	if diff := cmp.Diff([]string{"backups:delete", "db:region=eu-west-1"}, callAfter(t, wrapped, req).offered()); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}
