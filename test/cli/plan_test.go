package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/preserve"
)

func readText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return string(data)
}

func writeText(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func planArgs(more ...string) []string {
	return append([]string{"plan", "--observed=example/observed.yaml", "--desired=example/rendered.yaml"}, more...)
}

func TestPlanPrintsWhatTheREADMEShows(t *testing.T) {
	stdout, stderr, code := execute(t, nil, planArgs()...)
	if code != 2 || stderr != "" || !strings.Contains(stdout, "backups:delete") || !strings.Contains(readText(t, "README.md"), stdout) {
		t.Errorf("want exit code 2 and the README's table, got %d:\n%s%s", code, stdout, stderr)
	}
}

func TestPlanJSON(t *testing.T) {
	stdout, _, _ := execute(t, []byte(readText(t, "example/rendered.yaml")), planArgs("--desired", "-", "--output=json")...)
	var got struct {
		Waiting  bool
		Findings []preserve.Finding
	}
	must(t, json.Unmarshal([]byte(stdout), &got))
	want := preserve.Finding{
		Resource: "db", Guard: "external_name", Outcome: "held", Path: "metadata.annotations[crossplane.io/external-name]",
		Rendered: "orders-db", Live: "db-7QZ3K2M4", Note: "the old resource is abandoned, or the provider refuses the change", Allow: "db:external-name=orders-db",
	}
	if diff := cmp.Diff(want, got.Findings[1]); diff != "" || !got.Waiting || strings.Contains(stdout, "TheLivePassword") {
		t.Errorf("-want +got:\n%s\n%s", diff, stdout)
	}
}

func TestPlanLeavesOutWhatAdoptionWouldRead(t *testing.T) {
	dir := t.TempDir()
	input := writeText(t, dir, "input.yaml", "{apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, adopt: {snapshots: state, to: [{apiVersion: a.b/v1, kind: C}]}}")
	desired := writeText(t, dir, "desired.yaml", readText(t, "example/rendered.yaml")+
		"\n---\n{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, metadata: {annotations: {crossplane.io/composition-resource-name: new}}}")
	want, _, _ := execute(t, nil, planArgs("--desired="+desired)...)
	if got, stderr, _ := execute(t, nil, planArgs("--desired="+desired, "--input="+input)...); got != want || !strings.Contains(got, "new: it is not created while the deletion of backups waits") || !strings.Contains(stderr, "reads no snapshot") {
		t.Errorf("want a note, and the plan of a cluster with no snapshot, got:\n%s%s", cmp.Diff(want, got), stderr)
	}
	xr := writeText(t, dir, "xr.yaml", strings.Replace(readText(t, "example/xr.yaml"), "metadata:", "metadata:\n  annotations: {preserve.fn.crossplane.io/hand-over-to: C.a.b/new}", 1))
	if got, stderr, _ := execute(t, nil, planArgs("--xr="+xr, "--input="+input)...); strings.Contains(got, "do not delete") || !strings.Contains(stderr, "needs the other XR") {
		t.Errorf("want a note, and nothing about the other XR, got:\n%s%s", got, stderr)
	}
}

func TestPlanShowsAFirstSight(t *testing.T) {
	dir := t.TempDir()
	record := secrets.SeenRecord{Values: map[string]secrets.SeenValue{"data.APP_KEY": {State: secrets.StateGenerated, Generation: 3}}}
	file := func(name, key, annotations string) string {
		return writeText(t, dir, name, `{apiVersion: example.org/v1, kind: App, metadata: {name: a, generation: 3}}
---
{apiVersion: v1, kind: Secret, stringData: {APP_KEY: `+key+`}, metadata: {annotations: {crossplane.io/composition-resource-name: keys, `+annotations+`}}}`)
	}
	for _, annotations := range []string{"", "preserve.fn.crossplane.io/seen: '" + record.String() + "'"} {
		stdout, stderr, code := execute(t, nil, "plan", "--observed", file("live.yaml", livePassword, annotations), "--desired", file("new.yaml", renderedPassword, ""))
		if code != 0 || !strings.Contains(stdout, "  first sight  ") || !strings.Contains(stdout, "keys: data.APP_KEY: first sight of a new value") {
			t.Errorf("want a first sight and exit code 0, got %d:\n%s%s", code, stdout, stderr)
		}
	}
}

func TestPlanExitCodes(t *testing.T) {
	dir := t.TempDir()
	const entries = "backups:delete, db:external-name=orders-db"
	xr := strings.Replace(readText(t, "example/xr.yaml"), "metadata:\n", "metadata:\n  annotations: {preserve.fn.crossplane.io/allow: '"+entries+"'}\n", 1)
	input := "{apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, rules: [{deletion: Ignore, externalName: Warn}]}"
	audited := xr + `status: {conditions: [{type: ChangesAccepted, reason: WouldHold, message: "old: would hold: it was dropped. Allow with old:delete"}]}`
	const subnet = `{apiVersion: ec2.aws.upbound.io/v1, kind: Subnet, spec: {forProvider: {}}, status: {atProvider: {id: a}},
metadata: {annotations: {crossplane.io/composition-resource-name: subnet, crossplane.io/external-create-succeeded: "2026-01-01T00:00:00Z"}}}`
	for name, tc := range map[string]struct {
		args []string
		code int
		says string
	}{
		"XRAllows":          {planArgs("--xr", writeText(t, dir, "xr.yaml", xr)), 0, "is deleted (allowed)"},
		"XRAmongObserved":   {planArgs("--observed", writeText(t, dir, "all.yaml", xr+"---\n"+readText(t, "example/observed.yaml"))), 0, "Nothing waits."},
		"LeftBehind":        {[]string{"plan", "--observed", writeText(t, dir, "orphan.yaml", strings.Replace(subnet, "spec: {", "spec: {deletionPolicy: Orphan, ", 1)), "--desired=example/xr.yaml"}, 0, "is dropped (warned)  -\n\nsubnet: the resource is left behind"},
		"HeldAndLeftBehind": {planArgs("--observed", writeText(t, dir, "held.yaml", strings.NewReplacer("spec: {", "spec: {deletionPolicy: Orphan, ", "Subnet", "Bucket").Replace(subnet))), 2, "subnet: if allowed, the resource is left behind"},
		"AuditedEarlier":    {planArgs("--xr", writeText(t, dir, "audited.yaml", audited), "--input", writeText(t, dir, "audit.yaml", strings.Replace(input, "rules:", "mode: Audit, rules:", 1))), 0, "Nothing waits."},
		"Input":             {planArgs("--input", writeText(t, dir, "input.yaml", input)), 0, "is deleted  "},
		"Composition":       {planArgs("--input", writeText(t, dir, "c.yaml", readText(t, "example/composition.yaml")+"    input: "+input)), 0, "passes (warned)"},
		"RenderHadTheStep":  {planArgs("--desired=example/expected.yaml"), 2, "the render includes the preserve step"},
		"XRWithNoStatus":    {[]string{"plan", "--xr=example/xr.yaml", "--observed", writeText(t, dir, "subnet.yaml", subnet), "--desired", writeText(t, dir, "status.yaml", readText(t, "example/xr.yaml")+"status: {id: a}")}, 0, "is deleted (warned)"},
		"StepWithNoInput":   {planArgs("--input=example/composition.yaml"), 2, "2 changes wait."},
		"NothingLive":       {planArgs("--observed=example/xr.yaml"), 0, "everything counts as new"},
		"EmptyObserved":     {planArgs("--observed", writeText(t, dir, "empty.yaml", "")), 1, "empty.yaml has no objects; did kubectl fail?"},
		"EmptyList":         {planArgs("--observed", writeText(t, dir, "none.yaml", "{apiVersion: v1, kind: List, items: []}")), 1, "did kubectl fail?"},
		"EmptyDirectory":    {planArgs("--observed", t.TempDir()), 1, "did kubectl fail?"},
		"BadInput":          {planArgs("--input", writeText(t, dir, "bad.yaml", "# A comment.\n"+strings.Replace(input, "Warn", "Keep", 1))), 1, "bad.yaml:2: invalid input: rules[0].externalName"},
		"NoSuchFile":        {planArgs("--xr=missing.yaml"), 1, "missing.yaml"},
		"RenderFailed":      {planArgs("--desired=-"), 1, "did the render fail?"},
		"NothingComposed":   {planArgs("--observed=example/functions.yaml"), 1, "crossplane.io/composition-resource-name"},
		"TwoStandardInput":  {planArgs("--observed=-", "--desired=-"), 1, "only one flag"},
		"Usage":             {[]string{"plan"}, 1, "--observed"},
	} {
		t.Run(name, func(t *testing.T) {
			if stdout, stderr, code := execute(t, nil, tc.args...); code != tc.code || !strings.Contains(stdout+stderr, tc.says) {
				t.Errorf("want exit code %d and %q, got %d:\n%s%s", tc.code, tc.says, code, stdout, stderr)
			}
		})
	}
}

func TestPlanReadsFilesAsPeopleSaveThem(t *testing.T) {
	want, _, _ := execute(t, nil, planArgs()...)
	text, dir := readText(t, "example/observed.yaml"), t.TempDir()
	var items []string
	for i, doc := range strings.Split(text, "---\n") {
		item, err := yaml.YAMLToJSON([]byte(doc))
		must(t, err)
		items = append(items, string(item))
		writeText(t, dir, string(rune('a'+i))+[]string{".yaml", ".YML", ".json"}[i], string(item))
	}
	writeText(t, dir, "notes.txt", "not: [yaml")
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(items, ",\n\t") + "]}"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, err := unicode.UTF16(order, mark).NewEncoder().String(crlf)
		must(t, err)
		return encoded
	}
	owned := func(owner string) string {
		return strings.ReplaceAll(text, "metadata:\n", "metadata:\n  ownerReferences: [{kind: Database, name: "+owner+", controller: true}]\n")
	}

	paths := map[string]string{"Directory": dir}
	for name, variant := range map[string]string{
		"CRLF":           crlf,
		"ByteOrderMarks": "\ufeff" + strings.ReplaceAll(text, "---\n", "---\n\ufeff"),
		"PowerShell":     utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF16BigEndian": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"EmptyDocuments": "%YAML 1.1\n---\n# Nothing.\n---\n" + strings.ReplaceAll(text, "---\n", "...\n--- # Next.\n") + "---\n",
		"List":           list,
		"Array":          "[" + strings.Join(items, ",") + "]",
		"JSONLines":      strings.Join(items, "\n"),
		"TwoXRs":         strings.ReplaceAll(owned("other"), "us-east-1", "eu-west-1") + "---\n" + owned("orders"),
	} {
		paths[name] = writeText(t, t.TempDir(), "observed", variant)
	}
	for name, path := range paths {
		if got, stderr, _ := execute(t, nil, planArgs("--observed", path)...); got != want {
			t.Errorf("%s: got:\n%s%s", name, got, stderr)
		}
	}
}

func TestPlanNamesTheBrokenLine(t *testing.T) {
	const good = "apiVersion: v1\nkind: Secret\nmetadata: {annotations: {crossplane.io/composition-resource-name: s}}\n"
	for text, want := range map[string]string{
		good + "---\na: b\n\tc: d\n":                   "f.yaml:6: invalid YAML",
		good + "---\na: b\na: c\n":                     "f.yaml:6: invalid YAML",
		good + "---\n\npassword: *pw-secret\n":         "f.yaml:6: the document that starts here",
		good + "a: caf\xe9\n":                          "f.yaml:4: the text is not UTF-8",
		good + "---\npw-secret\n":                      "f.yaml:5: not a Kubernetes object",
		good + "---\n" + good + "type: Opaque":         `f.yaml:5: the resource "s" is also at`,
		"{\"kind\": \"List\",\n\"items\": [}\n":        "f.yaml:2: invalid JSON",
		"{\"kind\": \"List\",\n\"items\": [\n{},\n":    "f.yaml:3: the JSON ends too early",
		"kind: List\nitems:\n- {a: pw-secret}\n- {}\n": "f.yaml:1, item 1: not a Kubernetes object",
	} {
		_, stderr, code := execute(t, nil, planArgs("--observed", writeText(t, t.TempDir(), "f.yaml", text))...)
		if code != 1 || !strings.Contains(stderr, want) || strings.Contains(stderr, "pw-") {
			t.Errorf("%q: want exit code 1 and %q, got %d, %s", text, want, code, stderr)
		}
	}
}

func TestPlanSeesARenameBehindAGeneratedName(t *testing.T) {
	const bucket = `{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, spec: {forProvider: {region: us-east-1}}, metadata: {generateName: %s, name: %s,
  annotations: {crossplane.io/composition-resource-name: %s, crossplane.io/external-name: logs}}}`
	for prefix, generated := range map[string]string{"orders-": "orders-", strings.Repeat("long", 15) + "-": strings.Repeat("long", 12) + "lo-"} {
		dir := t.TempDir()
		observed := writeText(t, dir, "live.yaml", fmt.Sprintf(bucket, prefix, generated+"0123456789ab", "old"))
		desired := writeText(t, dir, "new.yaml", fmt.Sprintf(bucket, prefix, generated+"ba9876543210", "new"))
		if stdout, stderr, code := execute(t, nil, "plan", "--observed", observed, "--desired", desired, "-o", "json"); code != 0 || !strings.Contains(stdout, `"guard": "moved"`) {
			t.Errorf("want a rename and exit code 0, got %d:\n%s%s", code, stdout, stderr)
		}
	}
}

func TestPlanWarnsOfAnotherXRsResources(t *testing.T) {
	for metadata, warns := range map[string]bool{
		"ownerReferences: [{kind: Database, name: orders, controller: true}]": false,
		"ownerReferences: [{kind: Database, name: users, controller: true}]":  true,
	} {
		text := strings.ReplaceAll(readText(t, "example/observed.yaml"), "metadata:\n", "metadata:\n  "+metadata+"\n")
		for namespace, elsewhere := range map[string]bool{"shop": false, "test": true} {
			observed := writeText(t, t.TempDir(), "live.yaml", strings.ReplaceAll(text, "namespace: shop", "namespace: "+namespace))
			_, stderr, code := execute(t, nil, planArgs("--observed", observed)...)
			if code != 2 || strings.Contains(stderr, "Warning: "+observed+" has the resources of Database") != (warns || elsewhere) {
				t.Errorf("%s in %s: want a plan, and a warning only of another XR, got %d: %s", metadata, namespace, code, stderr)
			}
		}
	}
}

func TestPlanReadsMergeKeysAsKubectlDoes(t *testing.T) {
	const live = `apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata: {annotations: {crossplane.io/composition-resource-name: db}}
a: &a {region: from-a}
b: &b {region: from-b}
spec:
  forProvider: `
	for fields, want := range map[string]string{
		"{<<: *a}": "from-a", "{<<: *a, region: own}": "own", "{<<: [*a, *b]}": "from-a", "{<<: *a, <<: *b}": "from-b", "{region: own, <<: *a}": "from-a",
	} {
		stdout, stderr, _ := execute(t, nil, planArgs("-o", "json", "--observed", writeText(t, t.TempDir(), "live.yaml", live+fields))...)
		if !strings.Contains(stdout, `"live": "`+want+`"`) {
			t.Errorf("%s: want the live region %s, got:\n%s%s", fields, want, stdout, stderr)
		}
	}
}

func TestPlanOffersTheEntriesOfTheCondition(t *testing.T) {
	resources := func(region string, size int) (text string) {
		for _, key := range []string{"a", "b"} {
			text += fmt.Sprintf("---\n{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, status: {atProvider: {id: a}}, spec: {forProvider: {region: %s, size: %d}}, "+
				"metadata: {annotations: {crossplane.io/composition-resource-name: %s}}}\n", region, size, key)
		}
		return text
	}
	dir := t.TempDir()
	args := []string{
		"plan", "--observed", writeText(t, dir, "live.yaml", resources("us-east-1", 20)), "--desired", writeText(t, dir, "new.yaml", resources("eu-west-1", 10)),
		"--input", writeText(t, dir, "input.yaml", "{apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, rules: [{fields: [{path: spec.forProvider.size, policy: Ratchet}]}]}"),
	}
	// The condition has one line and one entry for both regions, and counts the sizes.
	for output, offers := range map[string]int{"table": 2, "json": 2, "markdown": 1} {
		stdout, stderr, _ := execute(t, nil, append(args, "--output", output)...)
		if strings.Count(stdout, "*:region=eu-west-1") != offers || strings.Contains(stdout, "a:region") || strings.Contains(stdout, "size=") {
			t.Errorf("%s: want only the entry for both regions, got:\n%s%s", output, stdout, stderr)
		}
	}
}
