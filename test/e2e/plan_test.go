package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// The commands of docs/plan.md and docs/commands.md.
const (
	planFleet = iota
	planEdited
	planComment
	planWithFunctions
	saveXR
	planFiles
	planCommands
)

// editedLicence is a literal in the second revision.
const editedLicence = "Hd4sB9cYf6Jp2wQx"

// A preview is a pull request against XRs that run the first revision of plan.tmpl.
type preview struct{ *guide }

type planned struct {
	XRs                                    []string
	Findings, Unsteady, Skipped, Unchecked []item
}

// An item is a finding or a remark.
type item struct{ XR, Resource, Guard, Outcome, Path, Rendered, Live, Note, Allow, Rule string }

func newPreview(tb testing.TB, legacy bool) preview {
	tb.Helper()
	r := newRun(tb)
	r.with, r.legacy, r.template, r.input = true, legacy, "plan.tmpl", "{mode: Enforce}"
	r.composes("v1", "PersistentVolumeClaim", "ConfigMap")
	r.composes("example.org/v1", "Database")
	r.startProvider(provider.Options{})
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: "settings"}, Data: map[string]string{"newRegion": "eu-west-1"}}
	r.must(controlPlane.Client.Create(tb.Context(), settings))
	r.compose(true)

	address := r.startFunction("go-templating")
	r.installFunction("function-go-templating", address)
	p := preview{r.guide(planCommands, "plan.md", "commands.md")}
	p.write("functions.yaml", fmt.Sprintf(`{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: function-go-templating, annotations: {
  render.crossplane.io/runtime: Development, render.crossplane.io/runtime-development-target: %q}}}`, address))
	// Only a plan from files needs the CLI. There is no Docker, so that always gets a binary.
	p.write("crossplane", "#!/bin/sh\nexec cli \"$@\" --crossplane-binary "+filepath.Join(controlPlane.Bin, "core"))
	p.propose()
	return p
}

// startFunction returns the address of a program that serves without TLS.
func (r *run) startFunction(program string) string {
	r.t.Helper()
	address, err := plane.FreeAddress(r.t.Context())
	r.must(err)
	function := &plane.Process{Path: program, Args: []string{"--insecure", "--address=" + address}, Address: address}
	r.must(controlPlane.Run(r.t.Context(), function))
	r.t.Cleanup(func() { r.must(function.Kill()) })
	return address
}

// installFunction gives the cluster a Function that leads a plan to an address. It is paused, so that no package is pulled.
func (r *run) installFunction(name, address string) {
	r.t.Helper()
	function := object("pkg.crossplane.io/v1", "Function", "", name)
	function.Object["spec"] = fields{"package": "registry.example.org/functions/" + name + ":local"}
	function.SetAnnotations(map[string]string{
		"crossplane.io/paused": "true", "render.crossplane.io/runtime": "Development", "render.crossplane.io/runtime-development-target": address,
	})
	r.must(controlPlane.Client.Apply(r.t.Context(), client.ApplyConfigurationFromUnstructured(function), client.FieldOwner("e2e")))
}

func (p preview) write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(filepath.Join(p.dir, name)), 0o700))
	p.must(os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o700))
}

// propose writes the second revision.
func (p preview) propose() {
	p.t.Helper()
	for name, step := range map[string]bool{"new.yaml": true, "new-without-preserve.yaml": false} {
		data, err := yaml.Marshal(p.newComposition(2, step))
		p.must(err)
		p.write(name, string(data))
	}
}

// plan runs a documented command, for JSON.
func (p preview) plan(command, code int, flags string) (got planned) {
	p.t.Helper()
	p.readJSON(p.shell(strings.TrimSpace(p.steps[command])+" --output json "+flags, code), &got)
	return got
}

func (p preview) readJSON(text string, into *planned) {
	p.t.Helper()
	p.must(json.Unmarshal([]byte(text), into))
}

// of returns the items of one XR, without its name.
func of(items []item, xr *unstructured.Unstructured) (own []item) {
	for _, i := range items {
		if i.XR == strings.TrimPrefix(xr.GetNamespace()+"/"+xr.GetName(), "/") {
			i.XR = ""
			own = append(own, i)
		}
	}
	return own
}

func TestPlanNamespaced(t *testing.T) {
	p := newPreview(t, false)
	defer p.cleanUp()
	p.names = []string{"billing", "orders", "pinned", "users"}
	p.create([]string{"billing"}, fields{"parent": true})
	p.create([]string{"orders", "pinned"}, fields{"moves": true})
	p.create([]string{"users"}, fields{"moves": true}, "preserve.fn.crossplane.io/allow", "volume:delete, cache:delete")
	p.until("each XR is ready", xr.ready)
	p.patch(p.blankXR("pinned"), fields{"spec": fields{"crossplane": fields{"compositionUpdatePolicy": "Manual"}}})
	// Crossplane ignores the selector of an XR that has its Composition.
	p.patch(p.blankXR("orders"), fields{"spec": fields{"crossplane": fields{"compositionSelector": fields{"matchLabels": fields{"tier": "gold"}}}}})
	p.names = []string{"billing", "billing-nested", "orders", "users"}

	text := strings.ReplaceAll(p.shell(p.steps[planFleet], 2), p.namespace, "shop")
	if again := p.shell(p.steps[planWithFunctions], 2); strings.ReplaceAll(again, p.namespace, "shop") != text {
		t.Errorf("want the same plan again, got:\n%s", again)
	}
	_, shown, _ := strings.Cut(p.text, "```text\n")
	shown, _, _ = strings.Cut(shown, "```")
	for group := range strings.SplitSeq(shown, "\n\n") {
		if group == "" || !strings.Contains(text, group) {
			t.Errorf("docs/plan.md shows:\n%s\nbut the command prints:\n%s", group, text)
		}
	}
	p.shell(p.steps[planComment], 2)
	p.shell(`grep -F '**2 XRs: region held**' comment.md`, 0)

	p.shell(`function-preserve plan --cluster --composition new-without-preserve.yaml > plan.txt`, 2)
	p.shell(`head -1 plan.txt | grep -x '4 XRs: a guard is weakened'`, 0)
	p.shell(`mkdir xrs && kubectl get database orders -n "$NAMESPACE" -o yaml | sed s/us-east-1/eu-west-2/ > xrs/orders.yaml`, 0, "NAMESPACE="+p.namespace)
	if edited := p.shell(p.steps[planEdited], 2); !strings.Contains(edited, "Allow with *:region=eu-west-2") {
		t.Errorf("want the edited region to be held, got:\n%s", edited)
	}

	whole := p.plan(planFleet, 2, "")
	if len(of(whole.Skipped, p.blankXR("pinned"))) != 1 || len(whole.XRs) != len(p.names) {
		t.Errorf("want all but the pinned XR, got %v", whole.XRs)
	}
	p.filesAgree(whole, p.blankXR("billing"))
	p.filesAgree(whole, p.blankXR("billing-nested"))
	p.worksWithoutSecrets(whole)
	p.comesTrue(whole)
}

func TestPlanLegacy(t *testing.T) {
	p := newPreview(t, true)
	defer p.cleanUp()
	p.names = []string{"orders", "users"}
	p.create([]string{"orders"}, fields{"moves": true})
	p.create([]string{"users"}, nil, "preserve.fn.crossplane.io/allow", "volume:delete")
	p.until("each claim is ready", xr.ready)

	whole := p.plan(planFleet, 2, "--namespace "+p.namespace)
	if elsewhere := p.plan(planFleet, 0, "--namespace default"); len(whole.XRs) != 2 || len(elsewhere.XRs) != 0 {
		t.Errorf("want the XRs in the namespace of their claims, got %v and %v", whole.XRs, elsewhere.XRs)
	}
	p.filesAgree(whole, p.composite(p.look()["orders"]))
	p.comesTrue(whole)
}

// filesAgree follows the recipe for one XR. Files have one render, so only their secrets may differ.
func (p preview) filesAgree(whole planned, xr *unstructured.Unstructured) {
	p.t.Helper()
	p.follow(saveXR+1, "KIND="+xr.GetKind(), "NAME="+xr.GetName(), "NAMESPACE="+p.namespace)
	p.shell("grep -q managedFields observed.yaml", 0)
	// Only a cluster has what the template requires.
	p.shell(`kubectl get configmap settings -n "$NAMESPACE" -o yaml > settings.yaml && cp crossplane plain && printf ' -e settings.yaml' >> crossplane`, 0, "NAMESPACE="+p.namespace)
	defer p.shell("mv plain crossplane", 0)
	secret := func(i item) bool { return i.Guard == "passwords" }
	if diff := cmp.Diff(slices.DeleteFunc(of(whole.Findings, xr), secret), slices.DeleteFunc(p.plan(planFiles, 2, "").Findings, secret)); diff != "" {
		p.t.Errorf("%s: -cluster +files:\n%s", xr.GetName(), diff)
	}
}

// worksWithoutSecrets plans as a user who can write nothing, and read no Secret.
func (p preview) worksWithoutSecrets(whole planned) {
	p.t.Helper()
	name, read := metav1.ObjectMeta{Name: p.namespace}, []string{"get", "list"}
	for _, o := range []client.Object{
		&rbacv1.ClusterRole{ObjectMeta: name, Rules: []rbacv1.PolicyRule{
			{Verbs: read, APIGroups: []string{"apiextensions.crossplane.io", "pkg.crossplane.io", "example.org", provider.GroupVersion.Group}, Resources: []string{"*"}},
			{Verbs: read, APIGroups: []string{""}, Resources: []string{"configmaps", "persistentvolumeclaims"}},
		}},
		&rbacv1.ClusterRoleBinding{ObjectMeta: name, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name.Name}, Subjects: []rbacv1.Subject{{Kind: "User", Name: "reader"}}},
	} {
		p.must(controlPlane.Client.Create(p.t.Context(), o))
	}
	config, err := clientcmd.LoadFromFile(controlPlane.Kubeconfig())
	p.must(err)
	config.AuthInfos["reader"], config.Contexts[config.CurrentContext].AuthInfo = &api.AuthInfo{Impersonate: "reader"}, "reader"
	p.must(clientcmd.WriteToFile(*config, filepath.Join(p.dir, "reader")))

	got := p.plan(planFleet, 2, "--kubeconfig reader")
	want := slices.DeleteFunc(slices.Clone(whole.Findings), func(i item) bool { return i.Guard == "passwords" })
	if diff := cmp.Diff(want, got.Findings); diff != "" || len(got.Unchecked) != len(whole.XRs) {
		p.t.Errorf("want all but the secrets, and a remark for each XR, got %v; -want +got:\n%s", got.Unchecked, diff)
	}
}

// comesTrue takes the plan's advice, applies the Composition, and requires that each XR then reports what was planned.
func (p preview) comesTrue(first planned) {
	p.t.Helper()
	var rules []string
	for _, u := range first.Unsteady {
		rules = append(rules, u.Rule)
	}
	slices.Sort(rules)
	if rules = slices.Compact(rules); len(rules) != 1 {
		p.t.Fatalf("want a rule for the timestamp, and none for the checksum, got %v", first.Unsteady)
	}
	p.input = "{rules: [" + strings.Join(rules, ", ") + "]}"
	p.propose()
	whole := p.plan(planFleet, 2, "")
	if len(whole.Unsteady) > 0 {
		p.t.Errorf("want the rules to keep each value, got %v", whole.Unsteady)
	}

	p.rest()
	p.compose(true)
	p.until("each XR has the new revision", func(x xr) bool { return get(x.object, "status", "rendered") == "2" })
	// The first renders may all fall in one second, in which the timestamp looks steady. So each XR,
	// the nested one too, gets a later render before writes are counted.
	p.reconcile()
	// Forcing a nested XR to reconcile would be a write to a composed resource.
	all := p.names
	p.names = slices.DeleteFunc(slices.Clone(all), func(name string) bool { return strings.HasSuffix(name, "-nested") })
	p.steady()
	p.names = all
	for name, x := range p.look() {
		x.composed = p.composedBy(p.composite(x))
		var lasting []item
		for _, f := range of(whole.Findings, p.composite(x)) {
			switch {
			case f.Guard == "deletion" && (x.composed[f.Resource] != nil) != (f.Outcome == "held"),
				f.Outcome == "passed" && x.secret(f.Resource, strings.TrimPrefix(f.Path, "data.")) != editedLicence:
				p.t.Errorf("%s: want %+v to come true\n%s", name, f, x)
			case f.Outcome != "passed" && (f.Guard != "deletion" || f.Outcome == "held"):
				lasting = append(lasting, f)
			}
		}
		if diff := cmp.Diff(asReported(lasting), reported(x)); diff != "" {
			p.t.Errorf("%s: -planned +reported:\n%s\n%s", name, diff, condition(x.object, "ChangesAccepted").message)
		}
	}
}

// composedBy returns an XR's own resources, by key.
func (p preview) composedBy(xr *unstructured.Unstructured) map[string]*unstructured.Unstructured {
	own := map[string]*unstructured.Unstructured{}
	for _, o := range p.listComposed() {
		if owner := metav1.GetControllerOf(o); owner != nil && owner.Name == xr.GetName() && o.GetDeletionTimestamp() == nil {
			own[o.GetAnnotations()[resourceName]] = o
		}
	}
	return own
}

// asReported returns findings in the form of reported. A condition only counts what is kept or filled.
func asReported(findings []item) (all []string) {
	var keptIn []string
	for _, f := range findings {
		if f.Outcome == "kept" || f.Outcome == "filled" {
			keptIn = append(keptIn, f.Resource)
			continue
		}
		all = append(all, fmt.Sprintf("%s: %s: %s: %s", f.Resource, f.Path, f.Outcome, f.Allow))
	}
	if count := len(keptIn); count > 0 {
		slices.Sort(keptIn)
		all = append(all, fmt.Sprintf("%s: kept %d", strings.Join(slices.Compact(keptIn), ", "), count))
	}
	slices.Sort(all)
	return all
}

// reportLine is RESOURCES: [PATH: ]OUTCOME ...[what waits with it: RESOURCES.][ Allow with ENTRY].
var reportLine = regexp.MustCompile(`^([^:]+): (?:(\S+): )?(held|idle|warned)\b.*?(?:waits with it: ([^.]+)\.)?(?: Allow with (.*))?$`)

// reported returns the resource, path, outcome and entry of each finding in an XR's condition.
func reported(x xr) []string {
	var (
		findings []item
		counts   []string
	)
	for line := range strings.SplitSeq(condition(x.object, "ChangesAccepted").message, "\n") {
		m := reportLine.FindStringSubmatch(line)
		switch count, _, isCount := strings.Cut(line, " live value"); {
		case line == fmt.Sprint(nil), strings.HasPrefix(line, "Revert each held change"): // The first is no message at all.
		case m == nil && isCount:
			counts = append(counts, count)
		case m == nil:
			findings = append(findings, item{Resource: line})
		default:
			for resource := range strings.SplitSeq(strings.TrimSuffix(m[1]+", "+m[4], ", "), ", ") {
				findings = append(findings, item{Resource: resource, Path: m[2], Outcome: m[3], Allow: m[5]})
			}
		}
	}
	return slices.Sorted(slices.Values(append(asReported(findings), counts...)))
}
