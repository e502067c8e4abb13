package preserve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

func TestRuleLimit(t *testing.T) {
	b := newBuilder(t)
	for rules, want := range map[int]string{1000: "", 1001: "invalid input: rules: Too many: 1001: must have at most 1000 items"} {
		if got := call(t, b.request(fixture{Input: object{"rules": slices.Repeat([]any{object{}}, rules)}})).fatal(); got != want {
			t.Errorf("%d rules: want %q, got %q", rules, want, got)
		}
	}
}

func TestLengthLimits(t *testing.T) {
	annotated := func(allow string) object {
		return object{"metadata": object{"annotations": object{"preserve.fn.crossplane.io/allow": allow}}}
	}
	starred := func(length int) string { return strings.Repeat("a", length-1) + "*" }
	named := func(glob string) object { return object{"rules": []any{object{"match": object{"names": []any{glob}}}}} }
	for name, tc := range map[string]struct {
		f    fixture
		says string
	}{
		"Input":             {fixture{Input: named(strings.Repeat("a", limits.InputBytes))}, "the input is longer than 1 MiB"},
		"Annotation":        {fixture{XR: annotated(strings.Repeat(",", limits.InputBytes+1))}, "allow is longer than 1 MiB"},
		"LongestAnnotation": {fixture{XR: annotated(strings.Repeat(",", limits.InputBytes))}, ""},
		"Glob":              {fixture{Input: named(starred(limits.GlobBytes + 1))}, "must be a glob of at most 1024 bytes"},
		"LongestGlob":       {fixture{Input: named(starred(limits.GlobBytes))}, ""},
		"LongName":          {fixture{Input: named(strings.Repeat("a", limits.GlobBytes+1))}, ""},
		"GlobInAnnotation":  {fixture{XR: annotated(starred(limits.GlobBytes+1) + ":delete")}, "a glob of at most 1024 bytes"},
	} {
		got := call(t, newBuilder(t).request(tc.f))
		message := got.GetConditions()[0].GetMessage()
		if !strings.Contains(message, tc.says) || tc.says == "" && message != "" {
			t.Errorf("%s: want a condition that says %q, got %.2000q", name, tc.says, message)
		}
	}
}

func TestMessageLimit(t *testing.T) {
	// With its number, the long key is just within the limit of 2 KiB.
	for name, key := range map[string]string{"Ordinary": "db", "LongKeys": strings.Repeat("é", 1022)} {
		t.Run(name, func(t *testing.T) {
			f := fixture{Observed: map[string]object{}, Desired: map[string]object{}}
			for i := range 1000 {
				f.Observed[fmt.Sprint(key, i)] = object{"like": "rds"}
				f.Desired[fmt.Sprint(key, i)] = object{"like": "rds", "spec.forProvider.region": fmt.Sprint("eu-west-", i)}
			}
			req := newBuilder(t).request(f)
			message := call(t, req).GetConditions()[0].GetMessage()

			shown := strings.Count("\n"+message, "\n"+key[:2])
			if want := fmt.Sprintf("... and %d more left out.\n%s", 1000-shown, adviceOnHolds); len(message) >= 4096 || shown == 0 || !strings.HasSuffix(message, want) {
				t.Errorf("want under 4 KiB, ending in %q, got %d bytes:\n%s", want, len(message), message)
			}
			if again := call(t, req).GetConditions()[0].GetMessage(); again != message {
				t.Errorf("the same state has another message:\n%s", again)
			}
		})
	}
}

// Crossplane sends no such resource, but a request that is written by hand may have one.
func TestObservedResourceWithNoBody(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		for _, r := range req.GetObserved().GetResources() {
			r.Resource = nil
		}
		if got := call(t, req).fatal(); strings.Contains(got, "internal error") {
			t.Error(got)
		}
	})
}

// FuzzRunFunction mutates the fixtures. Besides what it checks itself, call fails
// on a panic and on an answer that cannot be sent.
func FuzzRunFunction(f *testing.F) {
	b := newBuilder(f)
	b.tracked = true
	for _, fixture := range fixtures(f) {
		data, err := proto.Marshal(b.request(fixture))
		must(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		req := &fnv1.RunFunctionRequest{}
		if proto.Unmarshal(data, req) != nil {
			return
		}
		got := call(t, req)
		if len(got.GetConditions()) != 2 || len(got.GetConditions()[0].GetMessage()) >= 4096 {
			t.Errorf("want two conditions of bounded length, got %v", got.GetConditions())
		}
		for key := range req.GetDesired().GetResources() {
			if got.GetDesired().GetResources()[key] == nil && !got.withholds(req, key) {
				t.Errorf("the desired resource %q is lost", key)
			}
		}
	})
}
