package preserve

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var offeredEntry = regexp.MustCompile(`(?m)\. Allow with (.*)$`)

func (a answer) offered() (entries []string) {
	for _, match := range offeredEntry.FindAllStringSubmatch(a.GetConditions()[0].GetMessage(), -1) {
		entries = append(entries, match[1])
	}
	return entries
}

// Never stuck: the entries in a message let its changes through, also where lines are shared.
func TestOfferedEntriesAllow(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		// An entry counts for an adopted resource once that exists, so people read the message that follows.
		adopted := adoptedWithAHold(b.request(f), call(t, b.request(f)))
		request := func() *fnv1.RunFunctionRequest {
			req := b.request(f)
			maps.Copy(req.GetObserved().GetResources(), adopted)
			return req
		}
		first := call(t, request())
		var inFindings, inMessage []any
		for _, d := range first.findings {
			if d.Allow != "" {
				inFindings = append(inFindings, d.Allow)
			}
		}
		for _, entry := range first.offered() {
			inMessage = append(inMessage, entry)
		}
		// A damaged record takes every entry for spent until it has been written again.
		if inFindings == nil || strings.Contains(first.said(), "record of spent entries is damaged") {
			return
		}
		before, _ := f.Input["allow"].([]any)
		f.Input = maps.Collect(maps.All(f.Input))
		for _, offered := range [][]any{inFindings, inMessage} {
			f.Input["allow"] = append(offered, before...)
			got := call(t, request())
			// An adoption goes on to wait for other things than an entry.
			got.findings = slices.DeleteFunc(got.findings, func(f Finding) bool { return len(adopted) > 0 && f.Allow == "" })
			// No entry is offered for a rotation token that cannot act.
			got.findings = slices.DeleteFunc(got.findings, func(f Finding) bool { return strings.Contains(f.Note, "rotates nothing here") })
			if got.waits() || got.fatal() != "" {
				t.Errorf("still stuck after allowing %q:\n%s", offered, got.said())
			}
		}
	})
}

// adoptedWithAHold returns the resources that an answer creates by adoption, and offers an entry for.
func adoptedWithAHold(req *fnv1.RunFunctionRequest, a answer) map[string]*fnv1.Resource {
	all := map[string]*fnv1.Resource{}
	for _, f := range a.findings {
		desired := a.GetDesired().GetResources()[f.Resource]
		isAdopted := resource.Object{Body: desired.GetResource()}.Annotation(resource.AnnotationAdopted) != ""
		if f.Allow != "" && isAdopted && req.GetObserved().GetResources()[f.Resource] == nil {
			all[f.Resource] = desired
		}
	}
	return all
}

func TestOnlyAnOrdinaryDeletionIsNormal(t *testing.T) {
	const normal, warning = fnv1.Severity_SEVERITY_NORMAL, fnv1.Severity_SEVERITY_WARNING
	subnet := object{"like": "gcp"}
	for name, tc := range map[string]struct {
		fixture
		want fnv1.Severity
	}{
		"Disposable":  {fixture{Observed: map[string]object{"a": subnet}}, normal},
		"Import":      {fixture{Observed: map[string]object{"a": {"like": "import"}}}, normal},
		"Held":        {fixture{Observed: map[string]object{"a": {"like": "helm"}}}, warning},
		"Most":        {fixture{Observed: map[string]object{"a": subnet, "b": subnet, "c": subnet, "d": subnet}}, warning},
		"ByARule":     {fixture{Input: object{"rules": []any{object{"deletion": "Warn"}}}, Observed: map[string]object{"a": subnet}}, warning},
		"AnotherKind": {fixture{Observed: map[string]object{"a": subnet}, Desired: map[string]object{"a": {"like": "vpc"}}}, warning},
	} {
		if got := call(t, newBuilder(t).request(tc.fixture)).GetResults(); len(got) != 1 || got[0].GetSeverity() != tc.want {
			t.Errorf("%s: want one result with %s, got %v", name, tc.want, got)
		}
	}
}

func TestAuditRemembers(t *testing.T) {
	b := newBuilder(t)
	in := func(region string) map[string]object {
		return map[string]object{"db": {"like": "rds", "spec.forProvider.region": region}, "vpc": {"like": "vpc", "spec.forProvider.region": region}}
	}
	audit, withBucket := object{"mode": "Audit"}, in("us-east-1")
	withBucket["backups"] = object{"like": "bucket"}
	first := call(t, b.request(fixture{Input: audit, Observed: withBucket, Desired: in("eu-west-1")}))
	said := first.GetConditions()[0]
	const deletion, move = "backups:delete", "*:region=eu-west-1"

	for name, tc := range map[string]struct {
		input         object
		allow, region string
		want          []string
	}{
		"Lasts":                {input: audit, want: []string{deletion, move}},
		"OneIsAllowed":         {input: audit, allow: deletion, want: []string{move}},
		"AllowedInTheInput":    {input: object{"mode": "Audit", "allow": []any{move}}, want: []string{deletion}},
		"HalfALineIsAllowed":   {input: audit, allow: "db:region=eu-west-1", want: []string{deletion, move}},
		"AllAreAllowed":        {input: audit, allow: "db:region=eu-west-1, vpc:region=eu-west-1, backups:delete"},
		"AGlobNeverDeletes":    {input: audit, allow: "*:region=eu-west-1, back*:delete", want: []string{deletion}},
		"AnotherValue":         {input: audit, allow: "*:region=eu-north-1", want: []string{deletion, move}},
		"TheFirstLineStands":   {input: audit, region: "eu-north-1", want: []string{deletion, move}},
		"ANewOneAfterItsEntry": {input: audit, allow: move, region: "eu-north-1", want: []string{deletion, "*:region=eu-north-1"}},
		"Enforce":              {},
	} {
		t.Run(name, func(t *testing.T) {
			f := fixture{Input: tc.input, Observed: in("eu-west-1"), Desired: in("eu-west-1"), XR: object{
				"@allow": tc.allow, "status.conditions": []any{object{"type": said.GetType(), "reason": said.GetReason(), "message": said.GetMessage()}},
			}}
			if tc.region != "" {
				f.Desired = in(tc.region)
			}
			got := call(t, b.request(f))
			if diff := cmp.Diff(tc.want, got.offered()); diff != "" {
				t.Errorf("entries (-want +got):\n%s\n%s", diff, got.said())
			}
			// The alert counts these findings.
			if waits := strings.Contains(strings.Join(got.reported(), " "), "would_hold"); waits != (tc.want != nil) || waits != (got.GetConditions()[0].GetReason() == "WouldHold") {
				t.Errorf("want findings and the reason WouldHold while a line stands, got %q and %v", got.reported(), got.GetConditions()[0])
			}
			if name == "Lasts" && len(got.GetResults()) > 0 {
				t.Errorf("want no new event, got %v", got.GetResults())
			}
		})
	}
}

// The guard is a label of the metric, by which an alert may be routed.
func TestRememberedLineKeepsItsGuard(t *testing.T) {
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		f.Input = maps.Collect(maps.All(f.Input))
		f.Input["mode"], f.Input["profile"] = "Audit", "Strict"
		first := call(t, b.request(f))
		guards := map[string]Guard{}
		for _, found := range first.findings {
			// Only a line with an entry is remembered.
			if found.Outcome == WouldHold && found.Allow != "" {
				guards[found.Allow] = found.Guard
			}
		}
		f.XR = maps.Collect(maps.All(f.XR))
		f.XR["status.conditions"] = first.asStatus()
		for _, found := range call(t, b.request(f)).findings {
			if want, ok := guards[found.Allow]; ok && found.Outcome == WouldHold && found.Guard != want {
				t.Errorf("want the guard %s, got %+v", want, found)
			}
		}
	})
}

// asStatus returns the conditions as the XR has them afterwards.
func (a answer) asStatus() (conditions []any) {
	for _, c := range a.GetConditions() {
		conditions = append(conditions, object{"type": c.GetType(), "reason": c.GetReason(), "message": c.GetMessage()})
	}
	return conditions
}

// Adoption holds changes under Audit too, and the condition then has its reason.
func TestAuditRemembersWhileAnAdoptionIsHeld(t *testing.T) {
	b, f := newBuilder(t), fixtures(t)["adopt/AdoptedImportStaysAnImportUnderAudit"]
	f.Observed["backups"] = object{"like": "bucket"}
	first := call(t, b.request(f))
	said := first.GetConditions()[0]

	delete(f.Observed, "backups")
	f.XR = object{"status.conditions": []any{object{"type": said.GetType(), "reason": said.GetReason(), "message": said.GetMessage()}}}
	if got := call(t, b.request(f)).GetConditions()[0].GetMessage(); got != said.GetMessage() || !strings.Contains(got, "backups:delete") {
		t.Errorf("want the deletion to stay listed, as in\n%s\ngot\n%s", said.GetMessage(), got)
	}
}

func TestAuditPinsTheXRUnlessItHasNews(t *testing.T) {
	db, audit := map[string]object{"db": {"like": "rds"}}, object{"mode": "Audit"}
	listed := []any{object{"type": "ChangesAccepted", "reason": "WouldHold", "message": "db: would hold: it is dropped. Allow with db:delete"}}
	for name, tc := range map[string]struct {
		fixture
		conditions []any
		want       string
	}{
		"Steady":           {fixture: fixture{Input: audit, Observed: db, Desired: db}, want: "7"},
		"Listed":           {fixture{Input: audit, Observed: db}, listed, "7"},
		"News":             {fixture: fixture{Input: audit, Observed: db}},
		"OrdinaryDeletion": {fixture: fixture{Input: audit, Observed: map[string]object{"vpc": {"like": "vpc"}}}},
		"NewResource":      {fixture: fixture{Input: audit, Desired: db}},
		"NewStatus":        {fixture: fixture{Input: audit, Observed: db, Desired: map[string]object{"db": db["db"], composite: {"status.suffix": "k3x9q"}}}},
		"Enforce":          {fixture: fixture{Observed: db, Desired: db}},
	} {
		tc.XR = object{"@pin": "7", "status.conditions": tc.conditions}
		xr := call(t, newBuilder(t).request(tc.fixture)).GetDesired().GetComposite().GetResource()
		if got := value.Get(xr, resource.VersionPath).GetStringValue(); got != tc.want {
			t.Errorf("%s: want the pin %q, got %q", name, tc.want, got)
		}
	}
}
