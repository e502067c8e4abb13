package cli

import (
	stdcmp "cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/preserve"

	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

// A pullRequest changes the Composition of testdata/fleet.yaml.
type pullRequest struct {
	// resources replace those of a render that changes nothing. Each is a template.
	resources map[string]string
	// response is the rest of the first step's, and first and preserve the rest of each step.
	response, first, preserve string
	input                     string
	// later is the template of a step after the preserve step.
	later  string
	noStep bool
	// allow is the annotation of shop/orders, and more are other objects in the cluster.
	allow, more string
	forbids     string
	flags       []string
	function    templater
}

// command returns the plan's, and the directory that has its temporary files and the programs on its PATH.
func (pr *pullRequest) command(t *testing.T) (cmd *exec.Cmd, dir string) {
	t.Helper()
	s, dir := newAPIServer(t, "test/cli/testdata/fleet.yaml"), t.TempDir()
	var more []unstructured.Unstructured
	must(t, yaml.Unmarshal([]byte(pr.more), &more))
	s.objects, s.forbids = append(more, s.objects...), pr.forbids
	for _, o := range s.objects {
		if o.GetUID() == "orders" && pr.allow != "" {
			o.SetAnnotations(map[string]string{"preserve.fn.crossplane.io/allow": pr.allow})
		}
	}

	resources := map[string]string{"db": instance("region: us-east-1"), "keys": keys("password: pw-Lq8vN2xTz5Rk, TOKEN: pw-i0VpEBOWfbZA"), "app": configMap("a: b")}
	maps.Copy(resources, pr.resources)
	lines := []string{pr.response, "desired:", "  resources:"}
	for key, body := range resources {
		if body != "" {
			lines = append(lines, "    "+key+": {resource: "+body+"}")
		}
	}
	steps := []string{fmt.Sprintf("{step: render, functionRef: {name: templater}, input: {template: %q}, %s}", strings.Join(lines, "\n"), pr.first)}
	if !pr.noStep {
		steps = append(steps, "{step: preserve, functionRef: {name: function-preserve}, input: {apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, "+pr.input+"}, "+pr.preserve+"}")
	}
	if pr.later != "" {
		steps = append(steps, fmt.Sprintf("{step: later, functionRef: {name: templater}, input: {template: %q}}", pr.later))
	}
	composition := `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: databases}, spec: {
  compositeTypeRef: {apiVersion: example.org/v1, kind: Database}, pipeline: [` + strings.Join(steps, ", ") + "]}}"
	address := pr.function.start(t)
	functions := "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: templater}, spec: {package: example.org/templater:v1}}"

	self, err := os.Executable()
	must(t, err)
	must(t, os.Symlink(self, filepath.Join(dir, "crossplane")))
	must(t, os.Mkdir(filepath.Join(dir, "tmp"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "docker"), []byte("#!/bin/sh\necho \"$@\" >> $0.log\necho "+address), 0o700))
	cmd = binary.Command(t, slices.Concat([]string{
		"plan", "--cluster", "--composition=" + writeText(t, dir, "new.yaml", composition), "--functions=" + writeText(t, dir, "functions.yaml", functions),
	}, s.start(), pr.flags, []string{"--", "--crossplane-binary=none"})...)
	cmd.Env = append(cmd.Env, "PATH="+dir, "TMPDIR="+filepath.Join(dir, "tmp"), "GORACE=atexit_sleep_ms=0")
	return cmd, dir
}

// run also checks what must be true of every plan.
func (pr *pullRequest) run(t *testing.T) (stdout, stderr string, code int) {
	t.Helper()
	cmd, dir := pr.command(t)
	stdout, stderr, code = binary.Finish(t, cmd)
	if all := stdout + stderr; strings.Contains(all, "pw-") || strings.Contains(all, "cHct") || strings.Contains(all, "Hd4s9") {
		t.Errorf("want no secret, got:\n%s", all)
	}
	leavesNothing(t, dir)
	return stdout, stderr, code
}

func leavesNothing(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(filepath.Join(dir, "tmp")); err != nil || len(left) > 0 {
		t.Errorf("want no temporary file, got %v, %v", left, err)
	}
	log, err := os.ReadFile(filepath.Join(dir, "docker.log"))
	if err != nil {
		return // Nothing was started.
	}
	_, name, _ := strings.Cut(strings.Fields(string(log))[2], "=")
	want := strings.ReplaceAll("run --detach --name=NAME --pull=missing --publish=127.0.0.1::9443 -- example.org/templater:v1 --insecure\nport NAME 9443/tcp\nrm --force NAME\n", "NAME", name)
	if diff := cmp.Diff(want, string(log)); diff != "" {
		t.Errorf("want one container, started and removed; -want +got:\n%s", diff)
	}
}

func instance(fields string) string {
	return "{apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, metadata: {annotations: {crossplane.io/external-name: db-1} }, spec: {forProvider: {" + fields + "} } }"
}

func keys(fields string) string {
	return "{apiVersion: v1, kind: Secret, stringData: {" + fields + "} }"
}

func configMap(fields string) string {
	return "{apiVersion: v1, kind: ConfigMap, data: {" + fields + "} }"
}

// brief returns a line for each finding and remark of a plan in JSON.
func brief(t *testing.T, text string) (lines []string) {
	t.Helper()
	var r struct {
		plan.Fleet

		Findings []struct {
			preserve.Finding

			XR string
		}
	}
	must(t, json.Unmarshal([]byte(text), &r))
	add := func(words ...string) {
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, f := range r.Findings {
		add(f.XR, f.Resource, f.Path, string(f.Outcome), f.Rendered, f.Allow)
	}
	for i, remarks := range [][]plan.Remark{r.Failed, r.Unsteady, r.Unused, r.Unchecked} {
		for _, m := range remarks {
			note, _, _ := strings.Cut(m.Note, ",")
			add([]string{"failed", "unsteady", "unused", "unchecked"}[i], m.XR, m.Resource, m.Path, stdcmp.Or(m.Rule, note))
		}
	}
	return lines
}

func TestFleet(t *testing.T) {
	const (
		seed     = "credentials: [{name: seed, source: Secret, secretRef: {namespace: system, name: seed}}]"
		required = `region: "{{ with .requiredResources }}{{ range .settings.items }}{{ .resource.data.region }}{{ end }}{{ end }}"`
		asks     = "requirements: {resources: {settings: {apiVersion: v1, kind: ConfigMap, namespace: shop, matchName: settings} } }"
		wrapped  = `conditions: [{type: ChangesAccepted}]
context: {preserve.fn.crossplane.io/wrapped: {version: 1, input: {},
  rendered: {resources: {db: {resource: {spec: {forProvider: {region: eu-west-1} } } } } },
  corrected: {resources: {db: {resource: {spec: {forProvider: {region: us-east-1} } } } } } } }`
		legacy = "[{apiVersion: example.org/v1, kind: Database, metadata: {name: nested, labels: {crossplane.io/claim-namespace: team}}}]"
		pinned = "[{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: shop}, spec: {compositionUpdatePolicy: Manual, compositionRevisionRef: {name: a}}}]"
		nested = `[{apiVersion: example.org/v1, kind: Database, metadata: {name: parent, namespace: shop, uid: parent}, spec: {crossplane: {resourceRefs: [{apiVersion: example.org/v1, kind: Database, name: child}]}}},
  {apiVersion: example.org/v1, kind: Database, metadata: {name: child, namespace: shop, annotations: {crossplane.io/composition-resource-name: child}}, spec: {size: 1, crossplane: {compositionRef: {name: other}}}}]`
	)
	frozen := fmt.Sprintf(`[{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: frozen, generation: 3}, spec: {crossplane: {resourceRefs: [{apiVersion: v1, kind: Secret, name: a}]}}, status: {conditions: [{type: Ready, status: "True"}]}},
  {apiVersion: v1, kind: Secret, metadata: {name: a, namespace: frozen, annotations: {crossplane.io/composition-resource-name: keys, preserve.fn.crossplane.io/seen: %q}}, stringData: {TOKEN: pw-i0VpEBOWfbZA}}]`,
		secrets.SeenRecord{Values: map[string]secrets.SeenValue{"data.TOKEN": {State: secrets.StateGenerated, Generation: 3}}})
	gold := []string{"--selector=tier=gold"}
	moved := []string{"people/users db spec.forProvider.region held eu-west-1 db:region=eu-west-1", "shop/orders db spec.forProvider.region held eu-west-1 db:region=eu-west-1"}
	for name, tc := range map[string]struct {
		pr     *pullRequest
		code   int
		want   []string
		stderr string
	}{
		"NoChange":  {pr: &pullRequest{flags: []string{"--fail-on=deletions,warnings"}}},
		"Namespace": {pr: &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, flags: []string{"-n", "people"}}, code: 2, want: moved[:1]},
		"Selector":  {pr: &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, flags: gold}, code: 2, want: moved[1:]},

		"FunctionRequires": {pr: &pullRequest{resources: map[string]string{"db": instance(required)}, response: asks}, code: 2, want: moved},
		"StepRequires": {pr: &pullRequest{
			resources: map[string]string{"db": instance(required)},
			first:     "requirements: {requiredResources: [{requirementName: settings, apiVersion: v1, kind: ConfigMap, matchLabels: {use: settings}}]}",
		}, code: 2, want: moved},
		"AdoptionRequires": {pr: &pullRequest{input: "adopt: {snapshots: state}", resources: map[string]string{"new": instance("")}, flags: gold}, code: 2, want: []string{"shop/orders new held"}},
		"ConnectionDetailsAreASource": {
			pr:   &pullRequest{resources: map[string]string{"keys": keys("password: pw-FromTheCl0ud, TOKEN: pw-i0VpEBOWfbZA")}, flags: gold},
			want: []string{"shop/orders keys data.password warned"},
		},

		"RandomToken": {pr: &pullRequest{resources: map[string]string{"keys": keys("password: {{ random }}, TOKEN: {{ random }}")}}, want: []string{
			"shop/orders keys data.TOKEN kept <hidden>", "shop/orders keys data.password kept <hidden>",
		}},
		"EditedToken": {pr: &pullRequest{resources: map[string]string{"keys": keys("password: pw-Lq8vN2xTz5Rk, TOKEN: pw-Hd4sB9cYf6Jp")}}, want: []string{"shop/orders keys data.TOKEN passed"}},
		"EditedPassword": {
			pr:   &pullRequest{resources: map[string]string{"keys": keys("password: pw-Hd4sB9cYf6Jp, TOKEN: pw-i0VpEBOWfbZA")}, flags: append(gold, "--fail-on=warnings")},
			code: 2, want: []string{"shop/orders keys data.password warned"},
		},
		"GeneratedTokenIsEdited": {
			pr:   &pullRequest{more: frozen, resources: map[string]string{"keys": keys("TOKEN: pw-Hd4sB9cYf6Jp")}, flags: []string{"-n", "frozen"}},
			want: []string{"frozen/a keys data.TOKEN passed"},
		},
		"RandomAndHeld": {
			pr:   &pullRequest{resources: map[string]string{"db": instance("region: r{{ now }}")}, flags: gold},
			code: 2, want: []string{"shop/orders db spec.forProvider.region held <random>"},
		},
		"Unsteady": {pr: &pullRequest{
			resources: map[string]string{"app": configMap("a: '{{ now }}', b: -{{ now }}"), "job-{{ now }}": configMap("")},
			flags:     append(gold, "--fail-on=warnings"),
		}, code: 2, want: []string{
			`unsteady shop/orders app data.a {match: {names: ["app"]}, secrets: ["data.a"]}`,
			`unsteady shop/orders app data.b {match: {names: ["app"]}, fields: [{path: "data.b", policy: Hold}]}`,
			"unsteady shop/orders A composition resource name differs on every render",
		}},
		"UnsteadyByRule": {
			pr:   &pullRequest{resources: map[string]string{"keys": keys("password: pw-Lq8vN2xTz5Rk, TOKEN: {{ random }}")}, input: "rules: [{generated: Ignore}]", flags: gold},
			want: []string{`unsteady shop/orders keys data.TOKEN {match: {names: ["keys"]}, secrets: ["data.TOKEN"]}`},
		},
		"AuditIsNotUnsteady": {
			pr:   &pullRequest{resources: map[string]string{"keys": keys("password: {{ random }}, TOKEN: pw-i0VpEBOWfbZA")}, input: "mode: Audit"},
			want: []string{"shop/orders keys data.password would_keep <hidden>"},
		},

		"Deletion":       {pr: &pullRequest{resources: map[string]string{"app": ""}}, want: []string{"shop/orders app warned <blank>"}},
		"FailOnDeletion": {pr: &pullRequest{resources: map[string]string{"app": ""}, input: "rules: [{deletion: Ignore}]", flags: []string{"--fail-on=deletions"}}, code: 2, want: []string{"shop/orders app passed <blank>"}},
		"NestedChange": {
			pr:   &pullRequest{more: nested, resources: map[string]string{"child": "{apiVersion: example.org/v1, kind: Database, spec: {size: 2} }"}},
			want: []string{"unchecked shop/parent child: the spec of this nested XR changes. What its own Composition makes of that is not previewed"},
		},

		"UnusedRules": {pr: &pullRequest{input: `rules: [{match: {kinds: [Missing]}, secrets: [a]},
  {match: {names: [db]}, regionFrom: vpc, fields: [{path: spec.forProvider.region, from: status.atProvider.id}, {path: "spec.forProvider.tags[*]"}]},
  {secrets: [stringData.TOKEN, data.TOKN], regionFrom: db}]`}, want: []string{
			"unused rules[0] it matches no resource of any XR",
			"unused rules[1].fields[1].path no resource that the rule matches has spec.forProvider.tags[*]",
			"unused rules[1].regionFrom no XR that the rule matches has the resource vpc",
			"unused rules[2].secrets[1] no resource that the rule matches has data.TOKN",
		}},
		"UnusedOnlyInTheWholeFleet": {pr: &pullRequest{input: "rules: [{match: {kinds: [Missing]}}], allow: ['a:delete']", flags: gold}},
		"UnusedEntries": {pr: &pullRequest{
			resources: map[string]string{"db": instance("region: eu-west-1"), "app": ""},
			input:     "allow: ['old:delete', '*:region=eu-west-1'], rules: [{deletion: Hold}]", allow: "db:region=eu-west-1, app:delete, keys:data.password=pw-1",
		}, want: []string{
			"people/users db spec.forProvider.region allowed eu-west-1", "shop/orders app allowed <blank>", "shop/orders db spec.forProvider.region allowed eu-west-1",
			"unused shop/orders The annotation's entry keys:data.password is no longer needed",
			"unused shop/orders The annotation's entry db:region is no longer needed",
			"unused allow[0] no XR needs the entry old:delete any longer",
		}},
		"IdleEntryIsUnused": {pr: &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, allow: "bd:region=eu-west-1", flags: gold}, code: 2, want: []string{
			moved[1], "shop/orders composite idle", "unused shop/orders The annotation's entry bd:region is no longer needed",
		}},

		"Seed": {pr: &pullRequest{input: "generate: [{name: a, resource: keys, key: new}]", preserve: seed, flags: gold}, want: []string{"shop/orders keys data.new applied"}},
		"SecretsForbidden": {pr: &pullRequest{
			resources: map[string]string{"db": instance("region: eu-west-1")}, forbids: "secrets", input: "generate: [{name: a, resource: keys, key: password}]", preserve: seed, flags: gold,
		}, code: 2, want: []string{moved[1], "unchecked shop/orders Secrets could not be read"}},
		"ResourceForbidden": {pr: &pullRequest{forbids: "configmaps"}, code: 1, want: []string{"failed shop/orders cannot get ConfigMap/shop/orders: no"}},
		"RequiredForbidden": {
			pr:   &pullRequest{response: asks, forbids: "configmaps", flags: []string{"-n", "people"}},
			code: 1, want: []string{`failed people/users cannot read what step "render" requires`}, stderr: "cannot get ConfigMap/shop/settings",
		},
		"RenderFails": {pr: &pullRequest{
			resources: map[string]string{"db": instance("region: eu-west-1")},
			response:  "{{ with .observed.resources.keys }}results: [{severity: SEVERITY_FATAL, message: 'bad value {{ .resource.data.TOKEN }} or pw-FromTheCl0ud here'}]{{ end }}",
		}, code: 1, want: []string{moved[0], `failed shop/orders step "render" failed`}, stderr: "shop/orders: crossplane: error: step render: bad value <hidden> or <hidden> here"},
		"FailureQuotesARenderedPassword": {
			pr:   &pullRequest{response: "results: [{severity: SEVERITY_FATAL, message: 'near password: pw-short'}]", flags: gold},
			code: 1, want: []string{`failed shop/orders step "render" failed`}, stderr: "may quote a secret",
		},
		"FailureQuotesAPart": {
			pr: &pullRequest{flags: gold, response: `results: [{severity: SEVERITY_FATAL, message: 'near {{ slice .observed.resources.keys.resource.data.TOKEN 0 11 }}... ` +
				`and pw-FromThe... or {{ random }} here'}]`},
			code: 1, want: []string{`failed shop/orders step "render" failed`}, stderr: "near <hidden> and <hidden> or <hidden> here",
		},
		"LaterStep": {
			pr:   &pullRequest{later: "desired: {resources: {} }", flags: append(gold, "--fail-on=unchecked")},
			code: 2, want: []string{`unchecked shop/orders Step "later" changes resources after the preserve step`},
		},
		"LaterStepChangesNothing": {pr: &pullRequest{later: "desired: {{ json .desired }}", flags: append(gold, "--fail-on=unchecked")}},
		"NoXR":                    {pr: &pullRequest{flags: []string{"-n", "shpo", "--fail-on=unchecked"}}, code: 2},
		"NoStep": {
			pr:   &pullRequest{noStep: true, resources: map[string]string{"db": instance("")}, flags: append(gold, "--fail-on=warnings")},
			code: 2, want: []string{"shop/orders db spec.forProvider.region filled <blank>"},
		},
		"NestedLegacyXR": {
			pr:   &pullRequest{more: legacy, resources: map[string]string{"app": configMap("a: '{{ now }}'")}, flags: []string{"-n", "team"}},
			want: []string{`unsteady nested app data.a {match: {names: ["app"]}, secrets: ["data.a"]}`},
		},
		"NestedFieldRemoved": {
			pr:   &pullRequest{more: nested, resources: map[string]string{"child": "{apiVersion: example.org/v1, kind: Database, spec: {crossplane: {compositionRef: {name: other} } } }"}},
			want: []string{"unchecked shop/parent child: the spec of this nested XR changes. What its own Composition makes of that is not previewed"},
		},
		"NestedUnchanged": {pr: &pullRequest{more: nested, resources: map[string]string{"child": "{apiVersion: example.org/v1, kind: Database, spec: {size: 1, crossplane: {compositionRef: {name: other} } } }"}}},
		"UnreadSecretIsDropped": {
			pr:   &pullRequest{resources: map[string]string{"keys": "", "app": configMap("a: '{{ now }}'")}, forbids: "secrets", flags: append(gold, "--fail-on=deletions")},
			code: 2, want: []string{"shop/orders composite warned <blank>", "unchecked shop/orders Secrets could not be read"},
		},
		"UnusedBesideAPinnedXR": {
			pr:   &pullRequest{more: pinned, input: "rules: [{match: {kinds: [Missing]}}]"},
			want: []string{"unused rules[0] it matches no resource of any XR. The XRs that stay on another revision were not checked"},
		},
		"RejectedEntryIsNotUnused": {
			pr:   &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, input: "rules: [{region: Reject}]", allow: "db:region=eu-west-1", flags: gold},
			code: 2, want: []string{"shop/orders db spec.forProvider.region rejected eu-west-1 db:region=eu-west-1"},
		},
		"WrappedFunction": {
			pr:   &pullRequest{noStep: true, response: wrapped, flags: gold},
			code: 2, want: moved[1:],
		},
		"WrappedFunctionIsNotUnguarded": {
			pr:   &pullRequest{noStep: true, response: strings.Replace(wrapped, "eu-west-1", "''", 1), flags: append(gold, "--fail-on=warnings")},
			want: []string{"shop/orders db spec.forProvider.region filled <blank>"},
		},
		"StepUnderAnotherName": {
			pr:   &pullRequest{response: "conditions: [{type: ChangesAccepted}]", flags: gold},
			code: 1, want: []string{`failed shop/orders step "render" is function-preserve under another name. Give it an input`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tc.pr.flags = append(slices.Clone(tc.pr.flags), "--output=json")
			stdout, stderr, code := tc.pr.run(t)
			if code != tc.code || !strings.Contains(stderr, tc.stderr) || code == 1 && !strings.Contains(stdout, `"waiting": true`) {
				t.Fatalf("want exit code %d and %q, got %d:\n%s%s", tc.code, tc.stderr, code, stderr, stdout)
			}
			if diff := cmp.Diff(tc.want, brief(t, stdout)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestFleetErrors(t *testing.T) {
	for want, args := range map[string][]string{
		"--cluster cannot be used with":    {"--observed=a"},
		"--selector":                       {"--selector=a b"},
		"--fail-on":                        {"--fail-on=all"},
		"must have one Composition":        {"--composition=example/xr.yaml"},
		"has no Function \"templater\"":    {"--functions=example/functions.yaml"},
		"cannot pass -o to crossplane":     {"--", "-o", "a"},
		"invalid input in step \"preserve": nil,
	} {
		pr := &pullRequest{flags: args}
		if args == nil {
			pr.input = "mode: Off"
		}
		if stdout, stderr, code := pr.run(t); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%v: want exit code 1 and %q, got %d:\n%s%s", args, want, code, stdout, stderr)
		}
	}
}

func TestFleetGivesUpOnARendererThatNeverCalls(t *testing.T) {
	pr := &pullRequest{flags: []string{"--parallel=1", "--", "--no-such-flag"}, more: `[{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: a}},
  {apiVersion: example.org/v1, kind: Database, metadata: {name: b, namespace: a}}, {apiVersion: example.org/v1, kind: Database, metadata: {name: c, namespace: a}}]`}
	stdout, stderr, code := pr.run(t)
	if code != 1 || !strings.Contains(stdout, "5 XRs: failed") || !strings.Contains(stdout, "it was not tried") || strings.Count(stderr, "unknown flag") != 1 {
		t.Errorf("want exit code 1, XRs that were not tried and the error once, got %d:\n%s%s", code, stdout, stderr)
	}
}

func TestFleetCleansUpAfterASignal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		pr := &pullRequest{function: templater{called: make(chan struct{}, 2)}}
		cmd, dir := pr.command(t)
		must(t, cmd.Start())
		<-pr.function.called
		renders, err := os.ReadDir(filepath.Join(dir, "tmp"))
		must(t, err)
		if info, err := renders[0].Info(); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("want a private directory, got %v, %v", info, err)
		}
		must(t, cmd.Process.Signal(signal))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%v: want exit code 1, got %v", signal, err)
		}
		leavesNothing(t, dir)
	}
}
