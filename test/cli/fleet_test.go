package cli

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/functionpreserve/function-preserve/internal/secrets"
)

func function(annotations string) string {
	return "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: templater, annotations: {" + annotations + "}}, spec: {package: example.org/other:v2}}"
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
	)
	frozen := fmt.Sprintf(`[{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: frozen, generation: 3}, spec: {crossplane: {resourceRefs: [{apiVersion: v1, kind: Secret, name: a}]}}, status: {conditions: [{type: Ready, status: "True"}]}},
  {apiVersion: v1, kind: Secret, metadata: {name: a, namespace: frozen, annotations: {crossplane.io/composition-resource-name: keys, preserve.fn.crossplane.io/seen: %q}}, stringData: {TOKEN: pw-i0VpEBOWfbZA}}]`,
		secrets.SeenRecord{Values: map[string]secrets.SeenValue{"data.TOKEN": {State: secrets.StateGenerated, Generation: 3}}})
	gold := []string{"--selector=tier=gold"}
	moved := []string{"people/users db spec.forProvider.region held eu-west-1 db:region=eu-west-1", "shop/orders db spec.forProvider.region held eu-west-1 db:region=eu-west-1"}
	runPlans(t, map[string]planCase{
		"NoChange":  {pr: &pullRequest{flags: []string{"--fail-on=deletions,warnings"}}},
		"Namespace": {pr: &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, flags: []string{"-n", "people"}}, code: 2, want: moved[:1]},
		"Selector":  {pr: &pullRequest{resources: map[string]string{"db": instance("region: eu-west-1")}, flags: gold}, code: 2, want: moved[1:]},

		"FunctionRequires": {pr: &pullRequest{resources: map[string]string{"db": instance(required)}, response: asks}, code: 2, want: moved},
		"StepRequires": {pr: &pullRequest{
			resources: map[string]string{"db": instance(required)},
			first:     "requirements: {requiredResources: [{requirementName: settings, apiVersion: v1, kind: ConfigMap, matchLabels: {use: settings}}]}",
		}, code: 2, want: moved},
		"RequiredFromAFile": {pr: &pullRequest{
			resources: map[string]string{"db": instance(required)}, response: asks, forbids: "configmaps", flags: []string{"-n", "people"},
			files: map[string]string{"required-resources": "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {region: us-east-1}}"},
		}},
		"FileTakesALabelOff": {pr: &pullRequest{
			resources: map[string]string{"db": instance(required)}, flags: gold,
			first: "requirements: {requiredResources: [{requirementName: settings, apiVersion: v1, kind: ConfigMap, matchLabels: {use: settings}}]}",
			files: map[string]string{"required-resources": "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {region: eu-west-1}}"},
		}, want: []string{"shop/orders db spec.forProvider.region filled <blank>"}},
		"RequirementsNeverSettle": {
			pr:   &pullRequest{response: strings.Replace(asks, "matchName: settings", "matchName: {{ random }}", 1), flags: gold},
			code: 1, want: []string{`failed shop/orders step "render" failed`}, stderr: "its requirements do not settle",
		},
		"CredentialsAreMissing": {
			pr:   &pullRequest{first: strings.Replace(seed, "name: seed}", "name: gone}", 1), flags: gold},
			code: 1, want: []string{"failed shop/orders the credentials of a step are missing"}, stderr: "Secret/system/gone",
		},
		"NewXRDHasADefault": {pr: &pullRequest{
			resources: map[string]string{"db": instance("region: {{ $xr.spec.region }}")},
			files: map[string]string{"xrd": `{apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, spec: {group: example.org, names: {kind: Database},
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {region: {default: eu-west-1}}}}}}}]}}`},
		}, code: 2, want: moved},
		"XRDOfAnotherKind": {
			pr:   &pullRequest{files: map[string]string{"xrd": "{apiVersion: a/v2, kind: CompositeResourceDefinition, spec: {group: example.com, names: {kind: Database}}}"}},
			want: []string{"unchecked xrd:1 the cluster has no Database.example.com yet"},
		},
		"AdoptionRequires": {pr: &pullRequest{input: "adopt: {snapshots: state}", resources: map[string]string{"new": instance("")}, flags: gold}, code: 2, want: []string{"shop/orders new held"}},
		"ConnectionDetailsAreASource": {
			pr:   &pullRequest{resources: map[string]string{"keys": keys("password: pw-FromTheCl0ud, TOKEN: pw-i0VpEBOWfbZA")}, flags: gold},
			want: []string{"shop/orders keys data.password warned"},
		},

		"FunctionRunsAlready": {pr: &pullRequest{forbids: "functions", files: map[string]string{
			"functions": function("render.crossplane.io/runtime: Development, render.crossplane.io/runtime-development-target: 'ADDRESS'"),
		}}},
		"DockerIsElsewhere": {pr: &pullRequest{
			docker: "--pull=never --publish=192.0.2.1::9443 --env=A=b -- example.org/other:v2",
			files: map[string]string{"functions": function("render.crossplane.io/runtime-docker-publish-address: 192.0.2.1, render.crossplane.io/runtime-docker-target: 127.0.0.1, " +
				"render.crossplane.io/runtime-docker-pull-policy: Never, render.crossplane.io/runtime-docker-env: A=b")},
		}},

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
		"ResourceForbidden": {pr: &pullRequest{forbids: "configmaps"}, code: 1, want: []string{"failed shop/orders cannot read ConfigMap (Forbidden)"}, stderr: "cannot get ConfigMap/shop/orders: no"},
		"RequiredForbidden": {
			pr:   &pullRequest{response: asks, forbids: "configmaps", flags: []string{"-n", "people"}},
			code: 1, want: []string{"failed people/users cannot read ConfigMap (Forbidden)"}, stderr: "cannot get ConfigMap/shop/settings",
		},
		"RenderFails": {pr: &pullRequest{
			resources: map[string]string{"db": instance("region: eu-west-1")},
			response:  "{{ with .observed.resources.keys }}results: [{severity: SEVERITY_FATAL, message: 'bad value {{ .resource.data.TOKEN }} or pw-FromTheCl0ud here'}]{{ end }}",
		}, code: 1, want: []string{moved[0], `failed shop/orders step "render" failed`}, stderr: "shop/orders: step \"render\" failed: bad value <hidden> or <hidden> here"},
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
			code: 2, want: []string{"shop/orders db spec.forProvider.region would_keep <blank>", "without shop/orders The Composition databases has no preserve step"},
		},
		"NestedLegacyXR": {
			pr:   &pullRequest{more: legacy, resources: map[string]string{"app": configMap("a: '{{ now }}'")}, flags: []string{"-n", "team"}},
			want: []string{`unsteady nested app data.a {match: {names: ["app"]}, secrets: ["data.a"]}`},
		},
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
	})
}

func TestFleetErrors(t *testing.T) {
	for want, pr := range map[string]*pullRequest{
		"--cluster cannot be used with":               {flags: []string{"--observed=a"}},
		"--cluster needs --composition, --xr or both": {keepsComposition: true},
		"--selector":                                      {flags: []string{"--selector=a b"}},
		"--fail-on":                                       {flags: []string{"--fail-on=all"}},
		"must have one Composition":                       {flags: []string{"--composition=example/xr.yaml"}},
		"example/xr.yaml: has no Function":                {flags: []string{"--functions=example/xr.yaml"}},
		"has no CompositeResourceDefinition":              {flags: []string{"--xrd=example/xr.yaml"}},
		"required-resources: has no objects":              {files: map[string]string{"required-resources": ""}},
		"Write --xrd and --required-resources as its own": {flags: []string{"--", "--xrd", "a"}},
		"invalid input in step \"preserve":                {input: "mode: Off"},
		"templater: no. Give it with --functions":         {forbids: "functions"},
		"names no registry":                               {more: list("{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: templater}, spec: {package: a/templater}}")},
	} {
		if stdout, stderr, code := pr.run(t); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("want exit code 1 and %q, got %d:\n%s%s", want, code, stdout, stderr)
		}
	}
}

func TestOneOutageIsOneGroup(t *testing.T) {
	var xrs []string
	for i := range 100 {
		xrs = append(xrs, fmt.Sprintf("{apiVersion: example.org/v1, kind: Database, metadata: {name: db-%d, namespace: many}, "+
			"spec: {crossplane: {resourceRefs: [{apiVersion: v1, kind: ConfigMap, name: app-%[1]d}]}}}", i))
	}
	for want, pr := range map[string]*pullRequest{
		"cannot read ConfigMap (Forbidden)":        {forbids: "configmaps"},
		`the Function "templater" does not answer`: {function: templater{isDown: true}},
		`step "render" failed`:                     {response: "results: [{severity: SEVERITY_FATAL, message: 'no {{ $xr.metadata.name }}'}]"},
	} {
		pr.more, pr.flags = list(xrs...), []string{"--namespace=many"}
		stdout, stderr, code := pr.run(t)
		if code != 1 || !strings.HasPrefix(stdout, "100 XRs: failed\n  "+want+".\n") || strings.Count(stdout+stderr, "\n") > 12 {
			t.Errorf("want exit code 1, one line for %q and a few errors, got %d:\n%s%s", want, code, stdout, stderr)
		}
	}
}

func TestFleetCleansUpAfterASignal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		pr := &pullRequest{function: templater{called: make(chan struct{}, 2)}}
		cmd, dir := pr.command(t)
		must(t, cmd.Start())
		<-pr.function.called
		must(t, cmd.Process.Signal(signal))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%v: want exit code 1, got %v", signal, err)
		}
		pr.leavesNothing(t, dir)
	}
}
