package e2e

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// laterSteps follow the template. The plan runs the preserve step in its own process, so the steps
// on either side show what that gets and returns.
const laterSteps = `
- step: patch
  input:
    apiVersion: pt.fn.crossplane.io/v1beta1
    kind: Resources
    resources:
    - name: app
      base: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: NAMESPACE}}
      readinessChecks: [{type: None}]
      patches:
      - {fromFieldPath: spec.parameters.region, toFieldPath: data.region}
      - {type: FromEnvironmentFieldPath, fromFieldPath: owner, toFieldPath: data.owner}
- step: before
  credentials: [{name: source, source: Secret, secretRef: {namespace: NAMESPACE, name: source}}]
  requirements:
    requiredSchemas: [{requirementName: declared, apiVersion: rds.aws.m.upbound.io/v1, kind: Instance}]
- step: preserve
- step: after
`

// requiresMore is a function that requires what the template does not: schemas, and a resource in the older way.
func requiresMore(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return &fnv1.RunFunctionResponse{Desired: req.GetDesired(), Context: req.GetContext(), Requirements: &fnv1.Requirements{
		Schemas: map[string]*fnv1.SchemaSelector{"builtIn": {ApiVersion: "v1", Kind: "Secret"}, "missing": {ApiVersion: "no.such.group/v1", Kind: "A"}},
		ExtraResources: map[string]*fnv1.ResourceSelector{
			"older": {ApiVersion: "v1", Kind: "Namespace", Match: &fnv1.ResourceSelector_MatchName{MatchName: "default"}},
		},
	}}, nil
}

func passesOn(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return &fnv1.RunFunctionResponse{Desired: req.GetDesired(), Context: req.GetContext()}, nil
}

// A comparison has a Composition whose steps record their requests, by the name of each step.
type comparison struct {
	preview

	fromCrossplane, fromPlan map[string]*plane.Recorder
}

func newComparison(t *testing.T, legacy bool) comparison {
	t.Helper()
	r := newRun(t)
	r.with, r.legacy, r.template, r.input, r.source = true, legacy, "steady.tmpl", "{mode: Enforce}", "source"
	r.composes("example.org/v1", "Database")
	r.startProvider(provider.Options{})
	in := func(name string, labels map[string]string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: r.namespace, Name: name, Labels: labels}
	}
	for _, o := range []client.Object{
		&corev1.Secret{ObjectMeta: in("source", nil), Data: map[string][]byte{"key": {0xff, 0, '\n'}}},
		&corev1.ConfigMap{ObjectMeta: in("settings", nil), Data: map[string]string{"a": "b"}},
		&corev1.ConfigMap{ObjectMeta: in("zone-b", map[string]string{"use": "zone"})},
		&corev1.ConfigMap{ObjectMeta: in("zone-a", map[string]string{"use": "zone"})},
	} {
		r.must(controlPlane.Client.Create(t.Context(), o))
	}

	c := comparison{preview{r.guide(0)}, map[string]*plane.Recorder{}, map[string]*plane.Recorder{}}
	functions := map[string]plane.Function{"before": requiresMore, "after": passesOn}
	for step, program := range map[string]string{"render": "go-templating", "patch": "patch-and-transform"} {
		var err error
		functions[step], err = plane.Dial(t.Context(), r.startFunction(program))
		r.must(err)
	}
	for step, f := range functions {
		var err error
		c.fromCrossplane[step], err = controlPlane.RecordCrossplane(t.Context(), r.namespace+"-"+step, f)
		r.must(err)
		c.fromPlan[step], err = plane.Record(t.Context(), f)
		r.must(err)
		r.installFunction(r.namespace+"-"+step, c.fromPlan[step].Address)
	}
	c.composeRecorded()
	return c
}

func (c comparison) composeRecorded() {
	c.t.Helper()
	c.revision = 1
	composition := c.newComposition(c.revision, false)
	steps, _, err := unstructured.NestedSlice(composition.Object, "spec", "pipeline")
	c.must(err)
	var later []any
	c.must(yaml.Unmarshal([]byte(strings.ReplaceAll(laterSteps, "NAMESPACE", c.namespace)), &later))
	steps = append(steps, later...)
	for i := range steps {
		step, _ := steps[i].(fields)
		if step["functionRef"] = (fields{"name": fmt.Sprint(c.namespace, "-", step["step"])}); step["step"] == "preserve" {
			steps[i] = c.step()
		}
	}
	c.must(unstructured.SetNestedSlice(composition.Object, steps, "spec", "pipeline"))
	data, err := yaml.Marshal(composition)
	c.must(err)
	c.write("new.yaml", string(data))
	c.shell("kubectl apply -f new.yaml", 0)
}

// sameRequests requires that each plan asks each step what Crossplane last did.
func (c comparison) sameRequests(xrs int, plans ...string) {
	c.t.Helper()
	c.settle()
	for _, flags := range plans {
		c.shell("function-preserve plan --cluster --fail-on unchecked,warnings "+flags, 0)
		for step, recorder := range c.fromPlan {
			want, got := c.fromCrossplane[step].Last(), recorder.Take()
			if len(got) != xrs {
				c.t.Errorf("%s: step %s: want requests for %d XRs, got %v", flags, step, xrs, slices.Collect(maps.Keys(got)))
			}
			if diff := cmp.Diff(want, got, protocmp.Transform(), protocmp.IgnoreFields(&fnv1.RequestMeta{}, "tag")); diff != "" {
				c.t.Errorf("%s: step %s: -Crossplane +plan:\n%s", flags, step, diff)
			}
		}
	}

	// The comparison would prove little of a request that lacked these.
	for name, req := range c.fromCrossplane["before"].Last() {
		for what, has := range map[string]bool{
			"connection details":   len(req.GetObserved().GetResources()["db"].GetConnectionDetails()) > 0,
			"those of a legacy XR": !c.legacy || len(req.GetObserved().GetComposite().GetConnectionDetails()) > 0,
			"a patched resource":   strings.Contains(req.GetDesired().GetResources()["app"].String(), "owner"),
			"a context":            len(req.GetContext().GetFields()) > 0,
			"credentials":          len(req.GetCredentials()) == 1,
			"schemas":              len(req.GetRequiredSchemas()) == 3 && req.GetRequiredSchemas()["declared"].GetOpenapiV3() != nil,
			"required resources":   len(c.fromCrossplane["render"].Last()[name].GetRequiredResources()["byLabels"].GetItems()) == 2,
		} {
			if !has {
				c.t.Errorf("%s: want %s in Crossplane's request", name, what)
			}
		}
	}
}

// settle waits until Crossplane's last reconcile of each XR has seen all that is live.
func (c comparison) settle() {
	c.t.Helper()
	c.until("each XR is ready", xr.ready)
	// The last reconcile may still be about to write.
	for range 2 {
		time.Sleep(time.Second)
		c.until("Crossplane has seen the last write", func(xr) bool { return c.lastRequestsAreCurrent() })
	}
}

func (c comparison) lastRequestsAreCurrent() bool {
	for _, req := range c.fromCrossplane["after"].Last() {
		for _, r := range append(slices.Collect(maps.Values(req.GetObserved().GetResources())), req.GetObserved().GetComposite()) {
			seen := &unstructured.Unstructured{Object: r.GetResource().AsMap()}
			live := object(seen.GetAPIVersion(), seen.GetKind(), seen.GetNamespace(), seen.GetName())
			c.must(controlPlane.Client.Get(c.t.Context(), client.ObjectKeyFromObject(live), live))
			if live.GetResourceVersion() != seen.GetResourceVersion() {
				return false
			}
		}
	}
	return true
}

// commit writes an XR or a claim as Git would have it.
func (c comparison) commit(name string, parameters fields) {
	c.t.Helper()
	data, err := yaml.Marshal(c.newXR(name, parameters))
	c.must(err)
	c.write("xrs/"+name+".yaml", string(data))
}

// editComesTrue previews the files, applies them, and requires that the XRs then have what was planned.
func (c comparison) editComesTrue(apply string, held ...string) {
	c.t.Helper()
	var got planned
	c.readJSON(c.shell("function-preserve plan --cluster --xr xrs --output json", 2), &got)
	asPlanned := c.fromPlan["render"].Take()
	c.shell(apply, 0)
	c.untilOf(held, "the change is held", func(x xr) bool { return condition(x.object, "ChangesAccepted").status == "False" })
	c.settle()

	for name, x := range c.look() {
		if diff := cmp.Diff(asReported(of(got.Findings, c.composite(x))), reported(x)); diff != "" {
			c.t.Errorf("%s: -planned +reported:\n%s", name, diff)
		}
	}
	for name, req := range c.fromCrossplane["render"].Last() {
		if diff := cmp.Diff(edited(req), edited(asPlanned[name])); diff != "" {
			c.t.Errorf("%s: -applied +planned:\n%s", name, diff)
		}
	}
}

// edited returns what a manifest changes of the XR in a request.
func edited(req *fnv1.RunFunctionRequest) []any {
	xr := unstructured.Unstructured{Object: req.GetObserved().GetComposite().GetResource().AsMap()}
	annotations := xr.GetAnnotations()
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	return []any{xr.Object["spec"], xr.GetLabels(), annotations, xr.GetGeneration()}
}

func TestPlanAsksAsCrossplaneDoes(t *testing.T) {
	c := newComparison(t, false)
	defer c.cleanUp()
	const apply = "kubectl apply --server-side --field-manager=flux -f xrs"
	c.commit("billing", fields{"parent": true, "dropped": "by the edit"})
	c.commit("orders", nil)
	c.shell(apply, 0)
	c.patch(c.blankXR("billing"), fields{"spec": fields{"parameters": fields{"patched": "by hand"}}})
	c.names = []string{"billing", "billing-nested", "orders"}
	c.sameRequests(3, "--composition new.yaml")

	c.commit("billing", fields{"parent": true, "nestedRegion": "eu-west-1"})
	c.editComesTrue(apply, "billing-nested")
}

func TestPlanAsksAsCrossplaneDoesOfAClaim(t *testing.T) {
	c := newComparison(t, true)
	defer c.cleanUp()
	const apply = "kubectl apply -f xrs"
	c.commit("orders", fields{"dropped": "by the edit"})
	c.shell(apply, 0)
	c.names = []string{"orders"}
	c.sameRequests(1, "--composition new.yaml", "--xr xrs")

	c.commit("orders", fields{"region": "eu-west-1"})
	c.editComesTrue(apply, "orders")
}
