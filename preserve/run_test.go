package preserve

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/internal/value"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// An answer is all that one call gives away.
type answer struct {
	*fnv1.RunFunctionResponse

	findings []Finding
	// counted are the lines that a plan has for the findings which a condition only counts.
	counted []string
}

// asJSON compares states as plain maps, whose differences are easy to read.
var asJSON = cmp.Transformer("JSON", func(m proto.Message) (plain object) {
	data, err := protojson.Marshal(m)
	if err = errors.Join(err, json.Unmarshal(data, &plain)); err != nil {
		panic(err)
	}
	return plain
})

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// call answers a request, and checks that the answer can be sent.
func call(tb testing.TB, req *fnv1.RunFunctionRequest) answer {
	tb.Helper()
	var traced []finding.Finding
	result, err := Run(finding.WithTrace(tb.Context(), &traced), req)
	must(tb, err)
	a := answer{RunFunctionResponse: result.Response, findings: result.Findings}
	for _, f := range traced {
		if f.Outcome == finding.Kept || f.Outcome == finding.Filled {
			a.counted = append(a.counted, report.Line(f))
		}
	}
	if strings.Contains(a.fatal(), "internal error") {
		tb.Fatal(a.fatal())
	}
	_, err = proto.Marshal(a.RunFunctionResponse)
	must(tb, err)
	return a
}

func (a answer) fatal() string {
	for _, r := range a.GetResults() {
		if r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return r.GetMessage()
		}
	}
	return ""
}

// uses returns the messages of the events that tell of an entry's use.
func (a answer) uses() (messages []string) {
	for _, r := range a.GetResults() {
		if r.GetReason() == "Allowed" && r.GetSeverity() == fnv1.Severity_SEVERITY_WARNING {
			messages = append(messages, r.GetMessage())
		}
	}
	return messages
}

func (a answer) waits() bool {
	return slices.ContainsFunc(a.findings, func(f Finding) bool { return f.Outcome.Waits() })
}

// withholds reports whether a resource that does not exist is left out, and a finding says so.
func (a answer) withholds(req *fnv1.RunFunctionRequest, key string) bool {
	isAbsent := req.GetObserved().GetResources()[key] == nil && a.GetDesired().GetResources()[key] == nil
	return isAbsent && slices.ContainsFunc(a.findings, func(f Finding) bool {
		return f.Resource == key && (f.Outcome == Held || f.Outcome == FirstSight)
	})
}

// said returns every word that people can read.
func (a answer) said() string {
	words := []string{fmt.Sprint(a.findings)}
	for _, c := range a.GetConditions() {
		words = append(words, c.GetMessage())
	}
	for _, r := range a.GetResults() {
		words = append(words, r.GetMessage())
	}
	return strings.Join(words, "\n")
}

func (a answer) reported() []string {
	var lines []string
	for _, f := range a.findings {
		if f.Outcome != Passed {
			path := strings.Replace(f.Path, "metadata.annotations[crossplane.io/external-name]", "@name", 1)
			lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Outcome, " ", f.Resource, " ", path)))
		}
	}
	return lines
}

func (a answer) conditions() []string {
	var all []string
	for _, c := range a.GetConditions() {
		all = append(all, fmt.Sprint(c.GetType(), " ", strings.TrimPrefix(c.GetStatus().String(), "STATUS_CONDITION_"), " ", c.GetReason(), " ", c.GetTarget()))
	}
	return all
}

func (f fixture) conditions() []string {
	has := func(outcome string) bool {
		return slices.ContainsFunc(f.Findings, func(s string) bool { return strings.HasPrefix(s, outcome+" ") })
	}
	accepted, safe := "TRUE Accepted", "TRUE NoRiskSeen"
	switch {
	case has("rejected"):
		accepted = "FALSE Rejected"
	case f.Fatal != "":
		accepted, safe = "FALSE Rejected", "UNKNOWN NotChecked"
	case has("held"):
		accepted = "FALSE Held"
	case has("would_hold"):
		accepted = "FALSE WouldHold"
	}
	if f.HandedOver {
		safe = "TRUE HandedOver"
	}
	if has("risk") {
		safe = "FALSE AtRisk"
	}
	return []string{"ChangesAccepted " + accepted + " TARGET_COMPOSITE_AND_CLAIM", "ResourcesSafe " + safe + " TARGET_COMPOSITE_AND_CLAIM"}
}

// eachFixture runs check on every fixture, with managedFields and without. The calls overlap,
// as a server's do, so that the race detector sees any state that they share.
func eachFixture(t *testing.T, check func(t *testing.T, b builder, f fixture)) {
	t.Helper()
	shapes, all := newBuilder(t).shapes, fixtures(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, tracked := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/managedFields=%t", name, tracked), func(t *testing.T) {
				t.Parallel()
				check(t, builder{t, shapes, tracked}, all[name])
			})
		}
	}
}

// takeSeenRecords takes out each seen record that a fixture does not spell out, and lists its values.
func takeSeenRecords(got, want *fnv1.State) (rest *fnv1.State, seen []string) {
	rest = proto.CloneOf(got)
	for key, r := range rest.GetResources() {
		o, wanted := resource.Object{Body: r.GetResource()}, resource.Object{Body: want.GetResources()[key].GetResource()}
		record, ok := resource.Unseal[secrets.SeenRecord](o.Annotation(resource.AnnotationSeen))
		if !ok || wanted.Annotation(resource.AnnotationSeen) != "" {
			continue
		}
		for slot, v := range record.Values {
			path, _, _ := strings.Cut(slot, "@")
			seen = append(seen, fmt.Sprint(v.State, " ", key, " ", path))
		}
		for _, path := range record.Unrotated {
			seen = append(seen, fmt.Sprint("unrotated ", key, " ", path))
		}
		removeRecord(r, wanted, resource.AnnotationSeen)
	}
	slices.Sort(seen)
	return rest, slices.Compact(seen)
}

// takeSpentRecords does the same for the spent records. It lists each entry without its value.
func takeSpentRecords(got, want *fnv1.State) (rest *fnv1.State, spent []string) {
	rest = proto.CloneOf(got)
	for key, r := range rest.GetResources() {
		o, wanted := resource.Object{Body: r.GetResource()}, resource.Object{Body: want.GetResources()[key].GetResource()}
		record, ok := resource.Unseal[policy.Spent](o.Annotation(resource.AnnotationSpent))
		if !ok || wanted.Annotation(resource.AnnotationSpent) != "" {
			continue
		}
		for state, ids := range map[string][]string{"inUse": slices.Collect(maps.Keys(record.InUse)), "used": record.Used, "older": record.Older} {
			entries, _ := policy.ParseEntries(strings.Join(ids, "\n")) // One that is malformed is missed below.
			for _, e := range entries {
				spent = append(spent, fmt.Sprint(state, " ", key, " ", e.Head()))
			}
		}
		if record.Unknown {
			spent = append(spent, "unknown "+key)
		}
		removeRecord(r, wanted, resource.AnnotationSpent)
	}
	return rest, spent
}

func removeRecord(r *fnv1.Resource, wanted resource.Object, annotation string) {
	r.Resource = resource.Object{Body: r.GetResource()}.WithoutAnnotation(annotation).Body
	if wanted.At("metadata") == nil && value.Blank(value.At(r.GetResource(), "metadata")) {
		delete(r.GetResource().GetFields(), "metadata")
	}
}

func checkDesired(t *testing.T, f fixture, want *fnv1.RunFunctionResponse, got answer) {
	t.Helper()
	desired, seen := takeSeenRecords(got.GetDesired(), want.GetDesired())
	if diff := cmp.Diff(f.Seen, seen, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s\nseen records (-want +got):\n%s", f.Reason, diff)
	}
	desired, spent := takeSpentRecords(desired, want.GetDesired())
	if diff := cmp.Diff(f.Spent, spent, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s\nspent records (-want +got):\n%s", f.Reason, diff)
	}
	if diff := cmp.Diff(want, &fnv1.RunFunctionResponse{Desired: desired, Context: got.GetContext()}, asJSON); diff != "" {
		t.Errorf("%s\ndesired state (-want +got):\n%s", f.Reason, diff)
	}
}

func TestFixtures(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		got := call(t, req)

		if fatal := got.fatal(); (fatal == "") != (f.Fatal == "") || !strings.Contains(fatal, f.Fatal) {
			t.Fatalf("%s\nwant the Fatal result %q, got %q", f.Reason, f.Fatal, fatal)
		}
		if f.Fatal == "" {
			checkDesired(t, f, &fnv1.RunFunctionResponse{Desired: b.want(f), Context: req.GetContext()}, got)
		}
		if diff := cmp.Diff(f.Findings, got.reported(), cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s\nfindings (-want +got):\n%s", f.Reason, diff)
		}
		if diff := cmp.Diff(f.conditions(), got.conditions()); diff != "" {
			t.Errorf("%s\nconditions (-want +got):\n%s", f.Reason, diff)
		}
		messages := strings.Join(append(got.counted, got.GetConditions()[0].GetMessage(), got.GetConditions()[1].GetMessage()), "\n")
		for _, text := range f.Says {
			if !strings.Contains(messages, text) {
				t.Errorf("%s\nwant a condition to say %q, got:\n%s", f.Reason, text, messages)
			}
		}
		if asks := len(got.GetRequirements().GetResources()); f.Asks != nil && asks != *f.Asks || f.Cluster == nil && f.Snapshot == nil && asks > 0 {
			t.Errorf("%s\nwant other requirements than %v", f.Reason, got.GetRequirements())
		}
		// Every secret in the fixtures starts like this.
		for _, secret := range []string{"pw-", base64.StdEncoding.EncodeToString([]byte("pw-"))} {
			if strings.Contains(got.said(), secret) {
				t.Errorf("a secret is printed:\n%s", got.said())
			}
		}
	})
}

// The server's requests are not copied, so this takes their path.
func TestRequestDoesNotChange(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		before := proto.CloneOf(req)
		_, err := Run(wire.Admitted(t.Context(), limits.NewCall(t.Context())), req)
		if must(t, err); !proto.Equal(before, req) {
			t.Errorf("-before +after:\n%s", cmp.Diff(before, req, asJSON))
		}
	})
}

func TestOwnOutputChangesNothing(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		first := call(t, req)
		// Without a seed, each run generates anew until the value is live. And a
		// password that was held back from a rotation looks like a literal afterwards.
		random := f.Input["generate"] != nil && f.Request["credentials"] == nil && slices.Contains(f.Findings, "applied s data.password")
		// A record of what was withheld cannot be made again from the output.
		withheld := strings.Contains(fmt.Sprint(f.Want), "lacks")
		if req.Desired = first.GetDesired(); f.Fatal != "" || random || withheld || f.XR["@rotate"] != nil && first.waits() {
			return
		}
		if diff := cmp.Diff(first.GetDesired(), call(t, req).GetDesired(), asJSON); diff != "" {
			t.Errorf("-first +second:\n%s", diff)
		}
	})
}

func TestNoEventInSteadyState(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		first := call(t, req)
		if f.Fatal != "" {
			return
		}
		news, conditions := 0, []any{}
		for _, c := range first.GetConditions() {
			if c.GetMessage() != "" {
				news++
			}
			conditions = append(conditions, object{"type": c.GetType(), "message": c.GetMessage()})
		}
		xr := req.GetObserved().GetComposite().GetResource()
		v, err := structpb.NewValue(append(conditions, value.At(xr, "status", "conditions").GetListValue().AsSlice()...))
		must(t, err)
		value.Set(xr, value.Keys("status", "conditions"), v)
		// A change that an entry lets through is no steady state. TestEntryActsOnce has its events.
		if first, second := len(first.GetResults())-len(first.uses()), call(t, req); first != news || len(second.GetResults()) != len(second.uses()) {
			t.Errorf("want %d results and then none, got %d and then %v", news, first, second.GetResults())
		}
	})
}

func TestAuditOnlyReports(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		enforced := call(t, req)
		byAdoption := func(f Finding) bool {
			live := resource.Object{Body: req.GetObserved().GetResources()[f.Resource].GetResource()}
			return f.Guard == GuardAdoption && f.Outcome != Invalid || f.Guard == GuardExternalName && live.HasAdoptedName()
		}
		// These run in both modes, and Audit reads no seen record, and keeps spent ones.
		if f.Input["moved"] != nil || f.Input["generate"] != nil || f.Input["adopt"] != nil || f.Input["mode"] != nil ||
			slices.ContainsFunc(enforced.findings, byAdoption) || enforced.findings == nil ||
			strings.Contains(fmt.Sprint(f.Findings, f.Observed), "applied ") || strings.Contains(fmt.Sprint(f.Observed), "@rotated") ||
			strings.Contains(fmt.Sprint(f.Observed), "@seen") || strings.Contains(fmt.Sprint(f.Observed), "@adopted") ||
			strings.Contains(fmt.Sprint(f.Observed, f.Desired), "@spent") {
			return
		}
		f.Input = maps.Collect(maps.All(f.Input))
		f.Input["mode"] = "Audit"
		audited := call(t, b.request(f))

		if diff := cmp.Diff(req.GetDesired(), audited.GetDesired(), asJSON); diff != "" || audited.fatal() != "" {
			t.Errorf("want no change and no Fatal result, got %q and:\n%s", audited.fatal(), diff)
		}
		would := strings.NewReplacer("held ", "would_hold ", "rejected ", "would_hold ", "filled ", "would_keep ", "kept ", "would_keep ", "first_sight ", "would_keep ")
		want := enforced.reported()
		for i := range want {
			want[i] = would.Replace(want[i])
		}
		if diff := cmp.Diff(want, audited.reported(), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("findings (-Enforce +Audit):\n%s", diff)
		}
	})
}
