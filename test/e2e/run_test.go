package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// many XRs run at once where there is a race.
var many = 20

const (
	// manyIfShort is enough for each order of a hand-over's steps, on both sides of a kill.
	manyIfShort = 8
	// few XRs run where there is no race.
	few = 3

	poll     = 150 * time.Millisecond
	patience = time.Minute

	// An XR's circuit breaker has 100 tokens, and gets one back each second. A change
	// costs two, so forced reconciles at this pace use none up.
	pace = 3 * time.Second
	// budget is how many reconciles an XR may have in one scenario.
	budget = 60
)

type fields = map[string]any

// A run is one scenario, with or without the function, in a namespace and a cloud
// of its own.
type run struct {
	t    testing.TB
	with bool

	namespace string
	// names are those of the XRs or, if legacy is set, of their claims.
	names  []string
	legacy bool
	// input is the step's input, in YAML. With seeded, the step has a seed.
	input  string
	seeded bool

	// function is the step's, and template the file that the first step renders.
	function, template string
	// source names a Secret that only the first step requires.
	source string
	// kinds are those that the template composes.
	kinds []*unstructured.Unstructured

	// cloud is that of the small provider. survey looks at the one that the run uses.
	cloud        *provider.Cloud
	survey       func(world map[string]*xr)
	stopProvider func() error

	poll, patience time.Duration

	revision, tick int
	// passwordChanges is how many the scenario has asked for.
	passwordChanges int
	outcome         string
	// reconciles is the most that an XR has had.
	reconciles int
}

func newRun(tb testing.TB) *run {
	tb.Helper()
	r := &run{t: tb, function: plane.LocalFunction, template: "database.tmpl", cloud: provider.NewCloud(), poll: poll, patience: patience}
	r.composes("v1", "Secret")
	r.composes(provider.GroupVersion.String(), "Instance", "SubnetGroup")
	r.survey = func(world map[string]*xr) {
		for name, x := range world {
			x.Counts, x.database = r.cloud.Counts(name), r.cloud.Database(name)
		}
	}
	r.namespace = r.createNamespace("")
	return r
}

// createNamespace makes up a name if it is given none.
func (r *run) createNamespace(name string) string {
	r.t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, GenerateName: "e2e-"}}
	r.must(controlPlane.Client.Create(r.t.Context(), namespace))
	return namespace.Name
}

// composition is the name of the run's Composition.
func (r *run) composition() string {
	if r.legacy {
		return r.namespace + "-legacy"
	}
	return r.namespace
}

func (r *run) composes(apiVersion string, kinds ...string) {
	for _, kind := range kinds {
		r.kinds = append(r.kinds, object(apiVersion, kind, "", ""))
	}
}

// scenario plays the same story without and with the function. The first must end
// in damaged, and the second must pass unharmed.
func scenario(t *testing.T, xrs int, play func(r *run)) {
	t.Helper()
	var outcomes []string
	for _, name := range []string{"without", "with"} {
		if name == "without" && *lane != "" {
			outcomes = append(outcomes, "not run")
			continue
		}
		t.Run(name, func(t *testing.T) {
			r := newRun(t)
			r.with = name == "with"
			for i := range xrs {
				r.names = append(r.names, fmt.Sprintf("xr-%02d", i))
			}
			defer r.cleanUp()

			play(r)
			if r.outcome == "" {
				t.Fatal("the scenario checked neither for damage nor for its absence")
			}
			if outcomes = append(outcomes, r.outcome); r.with {
				outcomes = append(outcomes, strconv.Itoa(r.reconciles))
			}
		})
	}
	table = append(table, fmt.Sprintf("| %s | %d | %s |", strings.TrimPrefix(t.Name(), "Test"), xrs, strings.Join(outcomes, " | ")))
}

func (r *run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// cleanUp removes the XRs, so that they cost the next scenario no time.
func (r *run) cleanUp() {
	if r.stopProvider != nil {
		r.must(r.stopProvider())
	}
	r.must(controlPlane.Client.DeleteAllOf(r.t.Context(), r.blankXR(""), client.InNamespace(r.namespace)))
}

// startProvider starts the provider, or restarts it with nothing in its memory.
func (r *run) startProvider(o provider.Options) {
	r.t.Helper()
	if r.stopProvider != nil {
		r.must(r.stopProvider())
	}
	var err error
	r.stopProvider, err = provider.Start(r.t.Context(), controlPlane.Config, r.namespace, r.cloud, o)
	r.must(err)
}

// compose writes the run's Composition, with or without the step.
func (r *run) compose(step bool) {
	r.t.Helper()
	r.revision++
	r.must(controlPlane.Client.Apply(r.t.Context(), client.ApplyConfigurationFromUnstructured(r.newComposition(r.revision, step)), client.FieldOwner("e2e")))
}

func (r *run) newComposition(revision int, step bool) *unstructured.Unstructured {
	r.t.Helper()
	template, err := os.ReadFile("testdata/" + r.template)
	r.must(err)
	common, err := os.ReadFile("testdata/common.tmpl")
	r.must(err)
	render := fields{"step": "render", "functionRef": fields{"name": "function-go-templating"}, "input": fields{
		"apiVersion": "gotemplating.fn.crossplane.io/v1beta1", "kind": "GoTemplate", "source": "Inline",
		"inline": fields{"template": strings.ReplaceAll(string(common)+string(template), "REVISION", strconv.Itoa(revision))},
	}}
	if r.source != "" {
		required := fields{"requirementName": "source", "apiVersion": "v1", "kind": "Secret", "namespace": r.namespace, "name": r.source}
		render["requirements"] = fields{"requiredResources": []any{required}}
	}
	pipeline := []any{render}
	if step {
		pipeline = append(pipeline, r.step())
	}
	spec := fields{"mode": "Pipeline", "pipeline": pipeline, "compositeTypeRef": fields{"apiVersion": "example.org/v1", "kind": "Database"}}
	if r.legacy {
		spec["compositeTypeRef"] = fields{"apiVersion": "example.org/v1", "kind": "XLegacyDatabase"}
		spec["writeConnectionSecretsToNamespace"] = "crossplane-system"
	}
	composition := object("apiextensions.crossplane.io/v1", "Composition", "", r.composition())
	composition.Object["spec"] = spec
	return composition
}

func (r *run) step() fields {
	step := fields{"step": "preserve", "functionRef": fields{"name": r.function}}
	if r.input != "" {
		input := fields{"apiVersion": "preserve.fn.crossplane.io/v1beta1", "kind": "Input"}
		r.must(yaml.Unmarshal([]byte(r.input), &input))
		step["input"] = input
	}
	if r.seeded {
		seed := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "crossplane-system", Name: r.namespace}, StringData: map[string]string{"seed": strings.Repeat("seed", 8)}}
		r.must(client.IgnoreAlreadyExists(controlPlane.Client.Create(r.t.Context(), seed)))
		step["credentials"] = []any{fields{"name": "seed", "source": "Secret", "secretRef": fields{"namespace": seed.Namespace, "name": seed.Name}}}
	}
	return step
}

func (r *run) blankXR(name string) *unstructured.Unstructured {
	if r.legacy {
		return object("example.org/v1", "LegacyDatabase", r.namespace, name)
	}
	return object("example.org/v1", "Database", r.namespace, name)
}

// create makes XRs whose parameters are these and the region us-east-1.
func (r *run) create(names []string, parameters fields, annotations ...string) {
	r.t.Helper()
	for _, name := range names {
		r.must(controlPlane.Client.Create(r.t.Context(), r.newXR(name, parameters, annotations...)))
	}
}

func (r *run) newXR(name string, parameters fields, annotations ...string) *unstructured.Unstructured {
	all := fields{"region": "us-east-1"}
	maps.Copy(all, parameters)
	xr, ref := r.blankXR(name), fields{"name": r.composition()}
	xr.Object["spec"] = fields{"parameters": all, "crossplane": fields{"compositionRef": ref}}
	if r.legacy {
		xr.Object["spec"] = fields{"parameters": all, "compositionRef": ref, "writeConnectionSecretToRef": fields{"name": name + "-connection"}}
	}
	if len(annotations) > 0 {
		xr.SetAnnotations(map[string]string{annotations[0]: annotations[1]})
	}
	return xr
}

// start sets the scenario going in the usual way.
func (r *run) start(o provider.Options, parameters fields) {
	r.t.Helper()
	r.startProvider(o)
	r.compose(r.with)
	r.create(r.names, parameters)
}

func (r *run) patch(o *unstructured.Unstructured, patch fields, opts ...client.PatchOption) {
	r.t.Helper()
	r.must(r.tryPatch(o, patch, opts...))
}

func (r *run) tryPatch(o *unstructured.Unstructured, patch fields, opts ...client.PatchOption) error {
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return controlPlane.Client.Patch(r.t.Context(), o, client.RawPatch(types.MergePatchType, data), opts...)
}

// set changes parameters of every XR. A nil value removes one.
func (r *run) set(parameters fields) {
	r.t.Helper()
	for _, name := range r.names {
		r.patch(r.blankXR(name), fields{"spec": fields{"parameters": parameters}})
	}
}

// annotate sets one of the function's annotations on XRs.
func (r *run) annotate(names []string, key string, value any) {
	r.t.Helper()
	for _, name := range names {
		r.patch(r.blankXR(name), annotation("preserve.fn.crossplane.io/"+key, value))
	}
}

func annotation(key string, value any) fields {
	return fields{"metadata": fields{"annotations": fields{key: value}}}
}

// killedHalfWay does something to half of the XRs, kills the function once that has begun to
// work, and does it to the rest while the function is down.
func (r *run) killedHalfWay(do func(names []string), begun func(x xr) bool) {
	r.t.Helper()
	half := len(r.names) / 2
	do(r.names[:half])
	r.untilOf(r.names[:1], "it has begun", begun)
	r.must(controlPlane.Function.Kill())
	do(r.names[half:])
	r.must(controlPlane.Function.Start(r.t.Context()))
}

// until waits for something to be true of every XR at once.
func (r *run) until(what string, holds func(x xr) bool) {
	r.t.Helper()
	r.untilOf(r.names, what, holds)
}

func (r *run) untilOf(names []string, what string, holds func(x xr) bool) {
	r.t.Helper()
	var last xr
	timeout := r.patience
	if !r.with {
		// Damage can open a circuit breaker, which drops events until the XR's next poll.
		timeout += 2 * time.Minute
	}
	err := wait.PollUntilContextTimeout(r.t.Context(), r.poll, timeout, true, func(context.Context) (bool, error) {
		world := r.look()
		for _, name := range names {
			if last = world[name]; !holds(last) {
				return false, nil
			}
		}
		return true, nil
	})
	if err != nil {
		r.t.Fatalf("waiting until %s: %v\n%s", what, err, last)
	}
}

// composite returns the XR itself, even behind a claim.
func (r *run) composite(x xr) *unstructured.Unstructured {
	if r.legacy {
		return object("example.org/v1", "XLegacyDatabase", "", get(x.object, "spec", "resourceRef", "name"))
	}
	return x.object
}

// reconcile waits until Crossplane has applied a new render of every XR.
func (r *run) reconcile() {
	r.t.Helper()
	time.Sleep(pace)
	r.tick++
	poked := map[string]*unstructured.Unstructured{}
	for name, x := range r.look() {
		poked[name] = r.composite(x)
		// A label is the change that costs the XR's circuit breaker least.
		r.patch(poked[name], fields{"metadata": fields{"labels": fields{"tick": strconv.Itoa(r.tick)}}})
	}
	r.until("each XR is rendered again", func(x xr) bool {
		return controlPlane.Log.HasComposed(poked[x.name]) && get(x.object, "status", "rendered") == strconv.Itoa(r.revision)
	})
}
