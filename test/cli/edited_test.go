package cli

import (
	"strings"
	"testing"
)

// ownRegion renders the region of the XR's spec, and nothing but the database.
var ownRegion = pullRequest{resources: map[string]string{"db": instance(`region: "{{ or $xr.spec.region "" }}"`), "keys": "", "app": ""}}

// settled returns an XR called a, whose database is in us-east-1.
func settled(kind, namespace, metadata, spec string) []string {
	refs := "compositionRef: {name: own}, resourceRefs: [{apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, name: " + kind + ", namespace: edit}]"
	if namespace != "" {
		refs = "crossplane: {" + refs + "}"
	}
	return []string{
		"{apiVersion: example.org/v1, kind: " + kind + ", metadata: {name: a, namespace: '" + namespace + "', uid: a, " + metadata + "}, " +
			"spec: {region: us-east-1, " + spec + refs + "}, status: {conditions: [{type: Ready, status: 'True'}]}}",
		"{apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, spec: {forProvider: {region: us-east-1}}, status: {atProvider: {id: a}}, " +
			"metadata: {name: " + kind + ", namespace: edit, annotations: {crossplane.io/composition-resource-name: db, crossplane.io/external-name: db-1}}}",
	}
}

func database(metadata, spec string) string {
	return "{apiVersion: example.org/v1, kind: Database, metadata: {" + metadata + "}, spec: {" + spec + "}}"
}

// edit returns a pull request that has only files for --xr.
func edit(files map[string]string, more ...string) *pullRequest {
	return &pullRequest{keepsComposition: true, files: files, more: list(append(more, ownRegion.composition("own"))...)}
}

func xrFile(text string) map[string]string { return map[string]string{"xr": text} }

func (pr *pullRequest) with(flags ...string) *pullRequest {
	pr.flags = flags
	return pr
}

func TestEditedXRs(t *testing.T) {
	const (
		named = "name: a, namespace: edit"
		allow = "annotations: {preserve.fn.crossplane.io/allow: 'db:region=eu-west-1'}"
	)
	live, moves := settled("Database", "edit", "", ""), database(named, "region: eu-west-1")
	held := []string{"edit/a db spec.forProvider.region held eu-west-1 db:region=eu-west-1"}
	allowed := []string{"edit/a db spec.forProvider.region allowed eu-west-1"}

	unguarded := ownRegion
	unguarded.noStep = true
	revision := func(pr pullRequest, name, number string) string {
		return strings.NewReplacer("kind: Composition", "kind: CompositionRevision", "spec: {compositeTypeRef", "spec: {revision: "+number+", compositeTypeRef").
			Replace(pr.composition(name + ", labels: {crossplane.io/composition-name: own, channel: dev}"))
	}
	losesTheStep := []string{"weakened edit/a The preserve step is removed", "without edit/a The Composition bare has no preserve step"}

	revisionLacksTheStep := []string{losesTheStep[0], "without edit/a The CompositionRevision bare has no preserve step"}

	// No edited XR gets the new Composition, which has lost the step.
	weakenedBeside := edit(xrFile(database(named, "region: us-east-1")), append(live, ownRegion.composition("databases"))...)
	weakenedBeside.keepsComposition, weakenedBeside.noStep = false, true
	withComposition := edit(xrFile(database(named, "region: us-east-1, crossplane: {compositionRef: {name: databases}}")), live...)
	withComposition.keepsComposition, withComposition.resources = false, map[string]string{"db": instance("region: eu-west-1")}
	besideComposition := edit(xrFile(moves), live...)
	besideComposition.keepsComposition = false

	claims := append(settled("XStore", "", "labels: {crossplane.io/claim-namespace: edit}", "claimRef: {apiVersion: example.org/v1, kind: Store, name: s, namespace: edit}, "),
		"{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: b}, spec: {group: example.org, names: {kind: XStore}, claimNames: {kind: Store}}}",
		"{apiVersion: example.org/v1, kind: Store, metadata: {name: s, namespace: edit}, spec: {region: us-east-1, resourceRef: {apiVersion: example.org/v1, kind: XStore, name: a}}}",
		strings.Replace(ownRegion.composition("own"), "kind: Database", "kind: XStore", 1))
	claim := func(metadata string) map[string]string {
		return xrFile("{apiVersion: example.org/v1, kind: Store, metadata: {namespace: edit, " + metadata + "}, spec: {region: eu-west-1}}")
	}
	isRendered := pullRequest{resources: map[string]string{"app": configMap("a: '{{ $xr.spec.region }} {{ now }}'")}}

	runPlans(t, map[string]planCase{
		"Unchanged":    {pr: edit(xrFile(database(named, "region: us-east-1")), live...)},
		"Changed":      {pr: edit(xrFile(moves), live...), code: 2, want: held},
		"FieldRemoved": {pr: edit(xrFile(database(named, "")), live...), want: []string{"edit/a db spec.forProvider.region filled <blank>"}},
		"EntryInGit":   {pr: edit(xrFile(database(named+", "+allow, "region: eu-west-1")), live...), want: allowed},
		"EntryIsLive":  {pr: edit(xrFile(moves), settled("Database", "edit", allow, "")...), want: allowed},
		"NoNamespace":  {pr: edit(xrFile(database("name: a", "region: eu-west-1")), live...).with("-n", "edit"), code: 2, want: held},
		"OwnNamespace": {pr: edit(xrFile(moves), live...).with("-n", "shop"), code: 2, want: held},
		"Narrowed":     {pr: edit(xrFile(moves), live...).with("-l", "tier=gold")},
		"Folder": {pr: edit(map[string]string{
			"xr/team/all.yaml":      configMap("a: b") + "\n---\n" + moves + "\n---\n{apiVersion: postgresql.cnpg.io/v1, kind: Database, metadata: {name: b}}",
			"xr/again.json":         `{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "Secret"}]}`,
			"xr/copy.yml":           moves,
			"xr/kustomization.yaml": "patches: [{target: {kind: Database}, path: patch.yaml}]",
			"xr/patch.yaml":         "- {op: remove, path: /spec/size}",
			"xr/chart/values.yaml":  "replicas: 2",
			"xr/chart/service.yaml": "kind: Service\n{{- if .Values.a }}\nspec: {{ toYaml .Values.b }}\n{{- end }}",
			"xr/latin1.yaml":        configMap("a: caf\xe9"),
		}, live...), code: 2, want: append(held[:1:1], "unchecked xr/kustomization.yaml Kustomize was not run")},
		"MisspeltKind": {pr: edit(xrFile(strings.Replace(moves, "Database", "Databse", 1)), live...), want: []string{"unchecked xr:1 the cluster has no XRD for Databse.example.org"}},
		"CompositionInTheFolder": {
			pr:   edit(map[string]string{"xr/a.yaml": unguarded.composition("own"), "xr/same.yaml": ownRegion.composition("own")}, live...),
			want: []string{"unchecked xr/a.yaml:1 this Composition is not the live one"},
		},
		"NoXR": {pr: edit(xrFile(configMap(""))).with("--fail-on=unchecked"), code: 2},

		"AnotherComposition": {
			pr:   edit(xrFile(database(named, "region: us-east-1, crossplane: {compositionRef: {name: bare}}")), append(live, unguarded.composition("bare"))...),
			code: 2, want: losesTheStep,
		},
		"PinnedToARevision": {
			pr: edit(xrFile(database(named, "region: us-east-1, crossplane: {compositionUpdatePolicy: Manual, compositionRevisionRef: {name: bare}}")),
				append(live, revision(unguarded, "bare", "1"))...),
			code: 2, want: revisionLacksTheStep,
		},
		"LatestOfAChannel": {
			pr: edit(xrFile(database(named, "region: us-east-1, crossplane: {compositionUpdatePolicy: Automatic, compositionRevisionSelector: {matchLabels: {channel: dev}}}")),
				append(live, revision(ownRegion, "a", "1"), revision(unguarded, "bare", "3"), revision(ownRegion, "c", "2"))...),
			code: 2, want: revisionLacksTheStep,
		},
		"MissingComposition": {
			pr:   edit(xrFile(database(named, "crossplane: {compositionRef: {name: gone}}")), live...),
			code: 1, want: []string{"failed edit/a the cluster has no Composition gone"},
		},
		"WithANewComposition":   {pr: withComposition, code: 2, want: held},
		"BesideANewComposition": {pr: besideComposition, code: 2, want: append(held[:1:1], "unchecked edit/a It uses the Composition own")},
		"WeakenedBeside":        {pr: weakenedBeside, code: 2, want: []string{"unchecked edit/a It uses the Composition own", "weakened The preserve step is removed"}},

		"Claim":      {pr: edit(claim("name: s"), claims...), code: 2, want: []string{strings.TrimPrefix(held[0], "edit/")}},
		"ClaimEntry": {pr: edit(claim("name: s, "+allow), claims...), want: []string{strings.TrimPrefix(allowed[0], "edit/")}},
		"NewXR": {
			pr:   edit(xrFile(database(named, "region: a, crossplane: {compositionSelector: {matchLabels: {a: b}}}")), isRendered.composition("new, labels: {a: b}")),
			want: []string{`unsteady edit/a app data.a {match: {names: ["app"]}, secrets: ["data.a"]}`, "new edit/a The cluster does not have it"},
		},
		"NewClaim": {pr: edit(claim("name: new"), claims...).with("--fail-on=unchecked"), want: []string{"new new-edit The cluster does not have it"}},
	})
}

func TestEditedXRErrors(t *testing.T) {
	const named = "name: a, namespace: edit"
	for want, files := range map[string]map[string]string{
		"xr/b.yaml:1: Database.example.org/edit/a is also at xr/a.yaml:1": {"xr/a.yaml": database(named, "region: a"), "xr/b.yaml": database(named, "region: b")},
		"xr/a.yaml:3: invalid YAML":                                       {"xr/a.yaml": "kind: Database\nspec:\n\tregion: a"},
		"xr:1: not a Kubernetes object":                                   xrFile("kind: Database"),
		"xr: is empty; did the command":                                   xrFile("\n"),
		"xr/a.json:1: not a Kubernetes object":                            {"xr/a.json": "// A comment.\n" + `{"apiVersion":"example.org/v1","kind":"Database"}`},
		"xr:1: metadata.name is required":                                 xrFile(database("", "")),
		`xr:1: "${TEAM}" cannot be`:                                       xrFile(database("name: a, namespace: '${TEAM}'", "")),
		"xr:1: it has no namespace":                                       xrFile(database("name: a", "")),
		"does not serve Database in example.":                             xrFile(strings.Replace(database(named, ""), "/v1", "/v9", 1)),
	} {
		if stdout, stderr, code := edit(files, settled("Database", "edit", "", "")...).run(t); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("want exit code 1 and %q, got %d:\n%s%s", want, code, stdout, stderr)
		}
	}
}

func TestNestedXRs(t *testing.T) {
	const (
		key      = "annotations: {crossplane.io/composition-resource-name: child}"
		storeXRD = "{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: b}, spec: {group: example.org, scope: Namespaced, names: {kind: Store}}}"
		parent   = "{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: edit}, spec: {crossplane: {resourceRefs: [{apiVersion: example.org/v1, kind: Store, name: a}]}}}"
		nestedXR = "Store.example.org/edit/a"
	)
	// The parent's new Composition gives a Store of the same name a spec. That has a Composition of its own.
	gives := func(spec string, own pullRequest) *pullRequest {
		child := "{apiVersion: example.org/v1, kind: Store, spec: {crossplane: {compositionRef: {name: own} }, " + spec + "} }"
		return &pullRequest{
			resources: map[string]string{"db": "", "keys": "", "app": "", "child": child}, flags: []string{"-n", "edit"},
			more: list(append(settled("Store", "edit", key, ""), storeXRD, parent, strings.Replace(own.composition("own"), "kind: Database", "kind: Store", 1))...),
		}
	}
	unguarded := ownRegion
	unguarded.noStep = true
	heldByParent, forbidden := gives("region: eu-west-1", ownRegion), gives("region: eu-west-1", ownRegion)
	heldByParent.input, forbidden.forbids = "rules: [{fields: [{path: spec.region}]}]", "instances"
	quotes := gives("region: a{{ range .requiredResources.seed.items }}-{{ .resource.stringData.seed }}{{ end }}",
		pullRequest{response: "results: [{severity: SEVERITY_FATAL, message: 'bad region {{ $xr.spec.region }}'}]"})
	quotes.first = "requirements: {requiredResources: [{requirementName: seed, apiVersion: v1, kind: Secret, namespace: system, name: seed}]}"

	runPlans(t, map[string]planCase{
		"QuotesItsParentsSecret": {pr: quotes, code: 1, want: []string{"failed " + nestedXR + ` step "render" failed`}, stderr: "bad region <hidden>"},
		"Unchanged":              {pr: gives("region: us-east-1", unguarded)},
		"Changed":                {pr: gives("region: eu-west-1", ownRegion), code: 2, want: []string{nestedXR + " db spec.forProvider.region held eu-west-1 db:region=eu-west-1"}},
		"FieldRemoved":           {pr: gives("", ownRegion), want: []string{nestedXR + " db spec.forProvider.region filled <blank>"}},
		"HeldByParent":           {pr: heldByParent, code: 2, want: []string{"edit/a child spec.region held eu-west-1 child:spec.region=eu-west-1"}},
		"Forbidden":              {pr: forbidden, want: []string{"unchecked " + nestedXR + " Its parent changes this nested XR"}},
		"Unguarded": {pr: gives("region: eu-west-1", unguarded), code: 2, want: []string{
			nestedXR + " db spec.forProvider.region would_hold eu-west-1 db:region=eu-west-1", "without " + nestedXR + " The Composition own has no preserve step",
		}},
	})
}
