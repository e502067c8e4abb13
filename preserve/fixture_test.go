package preserve

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/runtime"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/adopt/snapshot"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/secrets"
)

type object = map[string]any

// A fixture is one request and its right answer. testdata/README.md explains the
// format.
type fixture struct {
	Reason string `json:"reason"`
	// Recipe is the heading in docs/recipes.md whose example is the input.
	Recipe string `json:"recipe"`

	Input    object            `json:"input"`
	XR       object            `json:"xr"`
	Observed map[string]object `json:"observed"`
	Desired  map[string]object `json:"desired"`
	// Request is the rest of the RunFunctionRequest.
	Request object `json:"request"`
	// Cluster and Snapshot are what the step's requirements may find.
	Cluster  []object         `json:"cluster"`
	Snapshot []snapshot.Entry `json:"snapshot"`

	Want     map[string]object `json:"want"`
	Pinned   []string          `json:"pinned"`
	Seen     []string          `json:"seen"`
	Spent    []string          `json:"spent"`
	Findings []string          `json:"findings"`
	Says     []string          `json:"says"`
	Fatal    string            `json:"fatal"`
	Asks     *int              `json:"asks"`
	// HandedOver is true if the old XR may be deleted.
	HandedOver bool `json:"handedOver"`
}

// A shape is a realistic resource: as it is rendered, and what being live adds.
type shape struct {
	Rendered object `json:"rendered"`
	Live     object `json:"live"`
}

const (
	composite = "composite"
	composer  = "apiextensions.crossplane.io/composed/0123"
)

func readYAML(tb testing.TB, path string, into any) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = yaml.UnmarshalStrict(data, into)
	}
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
}

// fixtures returns every fixture, by file and name.
func fixtures(tb testing.TB) map[string]fixture {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/cases/*.yaml")
	all := map[string]fixture{}
	for _, path := range paths {
		var file map[string]fixture
		readYAML(tb, path, &file)
		for name, f := range file {
			all[strings.TrimSuffix(filepath.Base(path), ".yaml")+"/"+name] = f
		}
	}
	for name, f := range all {
		if f.Recipe != "" {
			f.Input = recipe(tb, f.Recipe)
			all[name] = f
		}
	}
	if len(all) == 0 {
		tb.Fatal("found no fixtures")
	}
	return all
}

// A builder turns a fixture into messages.
type builder struct {
	tb     testing.TB
	shapes map[string]shape
	// tracked gives the composer all fields of the resources that name no owners.
	tracked bool
}

func newBuilder(tb testing.TB) builder {
	tb.Helper()
	b := builder{tb: tb}
	readYAML(tb, "testdata/shapes.yaml", &b.shapes)
	return b
}

func (b builder) request(f fixture) *fnv1.RunFunctionRequest {
	b.tb.Helper()
	req := &fnv1.RunFunctionRequest{}
	b.decode(f.Request, req)

	xr := object{"like": "xr"}
	maps.Copy(xr, f.XR)
	req.Observed = &fnv1.State{Composite: b.resource(nil, xr, true), Resources: map[string]*fnv1.Resource{}}
	for key, spec := range f.Observed {
		req.Observed.Resources[key] = b.resource(nil, spec, true)
	}
	req.Desired = b.state(nil, f.Desired)
	if f.Input != nil {
		in := &fnv1.RunFunctionRequest{}
		b.decode(object{"input": f.Input}, in)
		req.Input = in.GetInput()
	}
	if f.Cluster != nil || f.Snapshot != nil {
		answerRequirements(b.tb, req, b.cluster(f))
	}
	return req
}

func (b builder) cluster(f fixture) (all []*fnv1.Resource) {
	b.tb.Helper()
	for _, spec := range f.Cluster {
		all = append(all, b.resource(nil, spec, true))
	}
	if f.Snapshot == nil {
		return all
	}
	var printed strings.Builder
	_, err := snapshot.Write(&printed, "state", f.Snapshot)
	must(b.tb, err)
	for _, text := range strings.Split(printed.String(), "---\n")[1:] {
		var configMap object
		must(b.tb, yaml.Unmarshal([]byte(text), &configMap))
		all = append(all, b.resource(nil, configMap, false))
	}
	return all
}

// answerRequirements gives a request what the step asks for, in as many rounds as Crossplane allows.
func answerRequirements(tb testing.TB, req *fnv1.RunFunctionRequest, cluster []*fnv1.Resource) {
	tb.Helper()
	for range 5 {
		asked := call(tb, req).GetRequirements().GetResources()
		answers := map[string]*fnv1.Resources{}
		for name, s := range asked {
			answers[name] = &fnv1.Resources{}
			for _, r := range cluster {
				o := resource.Object{Body: r.GetResource()}
				if o.Ref().Is(resource.Ref{APIVersion: s.GetApiVersion(), Kind: s.GetKind(), Namespace: s.GetNamespace(), Name: s.GetMatchName()}) {
					answers[name].Items = []*fnv1.Resource{{Resource: o.Body}}
					break
				}
			}
		}
		if slices.Equal(slices.Sorted(maps.Keys(answers)), slices.Sorted(maps.Keys(req.GetRequiredResources()))) {
			return
		}
		req.RequiredResources = answers
	}
	tb.Fatal("the requirements do not settle")
}

// want returns the desired state that a fixture expects.
func (b builder) want(f fixture) *fnv1.State {
	b.tb.Helper()
	pins := map[string]object{}
	for _, key := range f.Pinned {
		pins[key] = object{"@pin": "42"}
	}
	return b.state(b.state(b.state(nil, f.Desired), f.Want), pins)
}

// state returns base with each resource's spec laid over it.
func (b builder) state(base *fnv1.State, specs map[string]object) *fnv1.State {
	b.tb.Helper()
	s := proto.CloneOf(base)
	for key, spec := range specs {
		if s == nil {
			s = &fnv1.State{}
		}
		if key == composite {
			s.Composite = b.resource(s.GetComposite(), spec, false)
			continue
		}
		if spec == nil {
			delete(s.GetResources(), key)
			continue
		}
		if s.Resources == nil {
			s.Resources = map[string]*fnv1.Resource{}
		}
		s.Resources[key] = b.resource(s.GetResources()[key], spec, false)
	}
	return s
}

func (b builder) resource(base *fnv1.Resource, spec object, live bool) *fnv1.Resource {
	b.tb.Helper()
	body := fieldpath.Pave(base.GetResource().AsMap())
	if like, ok := spec["like"].(string); ok {
		s, ok := b.shapes[like]
		if !ok {
			b.tb.Fatalf("no shape is called %q", like)
		}
		body = fieldpath.Pave(runtime.DeepCopyJSON(s.Rendered))
		if live {
			b.overlay(body, s.Live)
		}
	}
	b.overlay(body, spec)
	if owners, ok := spec["owners"].(object); live && (ok || b.tracked && spec["metadata.managedFields"] == nil) {
		must(b.tb, body.SetValue("metadata.managedFields", b.managedFields(body.UnstructuredContent(), owners)))
	}

	r := &fnv1.Resource{}
	b.decode(object{"resource": body.UnstructuredContent(), "ready": spec["ready"]}, r)
	if len(spec) == 1 && spec["ready"] != nil && base == nil {
		r.Resource = nil
	}
	if spec["ready"] == nil {
		r.Ready = base.GetReady()
	}
	r.ConnectionDetails = maps.Clone(base.GetConnectionDetails())
	details, _ := spec["connectionDetails"].(object)
	for key, v := range details {
		if r.ConnectionDetails == nil {
			r.ConnectionDetails = map[string][]byte{}
		}
		text, _ := v.(string)
		r.ConnectionDetails[key] = []byte(text)
		if text == "<absent>" {
			delete(r.GetConnectionDetails(), key)
		}
	}
	return r
}

func (b builder) overlay(body *fieldpath.Paved, spec object) {
	b.tb.Helper()
	aliases := strings.NewReplacer(
		"@name", "metadata.annotations[crossplane.io/external-name]",
		"@rotated", "metadata.annotations[preserve.fn.crossplane.io/rotated]",
		"@rotate", "metadata.annotations[preserve.fn.crossplane.io/rotate]",
		"@seen", "metadata.annotations[preserve.fn.crossplane.io/seen]",
		"@spent", "metadata.annotations[preserve.fn.crossplane.io/spent]",
		"@with", "metadata.annotations[preserve.fn.crossplane.io/waits-with]",
		"@adopted", "metadata.annotations[preserve.fn.crossplane.io/adopted]",
		"@released", "metadata.annotations[preserve.fn.crossplane.io/released]",
		"@from", "metadata.annotations[preserve.fn.crossplane.io/adopt-from]",
		"@to", "metadata.annotations[preserve.fn.crossplane.io/hand-over-to]",
		"@afresh", "metadata.annotations[preserve.fn.crossplane.io/start-afresh]",
		"@paused", "metadata.annotations[crossplane.io/paused]",
		"@key", "metadata.annotations[crossplane.io/composition-resource-name]",
		"@allow", "metadata.annotations[preserve.fn.crossplane.io/allow]",
		"@create", "metadata.annotations[crossplane.io/external-create",
		"@pin", "metadata.resourceVersion",
	)
	for _, path := range slices.Sorted(maps.Keys(spec)) {
		v := spec[path]
		if slices.Contains([]string{"like", "owners", "ready", "connectionDetails"}, path) {
			continue
		}
		if strings.HasPrefix(path, "@create") {
			path += "]"
		}
		switch record, ok := v.(object); {
		case path == "@controller":
			path, v = "metadata.ownerReferences", []any{object{"uid": v, "controller": true}}
		case ok && path == "@seen":
			v = sealed[secrets.SeenRecord](b.tb, record)
		case ok && path == "@spent":
			v = sealed[policy.Spent](b.tb, record)
		case ok && path == "@adopted":
			v = sealed[resource.Adoption](b.tb, record)
		case ok && path == "@released":
			v = sealed[resource.Release](b.tb, record)
		}
		if path = aliases.Replace(path); v == "<absent>" {
			must(b.tb, body.DeleteField(path))
		} else {
			must(b.tb, body.SetValue(path, v))
		}
	}
}

func sealed[T any](tb testing.TB, record object) string {
	tb.Helper()
	var r T
	data, err := json.Marshal(record)
	must(tb, errors.Join(err, yaml.UnmarshalStrict(data, &r)))
	return resource.Seal(r)
}

// managedFields gives each manager its paths, and the composer all the rest.
func (b builder) managedFields(body, owners object) []any {
	b.tb.Helper()
	rest := smd.NewSet()
	var add func(p []any, v any)
	add = func(p []any, v any) {
		fields, _ := v.(object)
		for name, child := range fields {
			add(append(slices.Clone(p), name), child)
		}
		if len(fields) == 0 && len(p) > 0 && p[0] != "status" {
			rest.Insert(smd.MakePathOrDie(p...))
		}
	}
	add(nil, body)

	var entries []any
	entry := func(manager string, set *smd.Set) {
		data, err := set.ToJSON()
		must(b.tb, err)
		entries = append(entries, object{"manager": manager, "fieldsType": "FieldsV1", "fieldsV1": json.RawMessage(data)})
	}
	for _, manager := range slices.Sorted(maps.Keys(owners)) {
		set := smd.NewSet()
		paths, _ := owners[manager].([]any)
		for _, path := range paths {
			text, _ := path.(string)
			segments, err := fieldpath.Parse(strings.Replace(text, "@name", "metadata.annotations[crossplane.io/external-name]", 1))
			must(b.tb, err)
			var p []any
			for _, s := range segments {
				p = append(p, s.Field)
			}
			set.Insert(smd.MakePathOrDie(p...))
		}
		entry(manager, set)
		rest = rest.RecursiveDifference(set)
	}
	// The API server sets these, and a provider its record of the create.
	rest = rest.RecursiveDifference(smd.NewSet(
		smd.MakePathOrDie("metadata", "resourceVersion"), smd.MakePathOrDie("metadata", "uid"), smd.MakePathOrDie("metadata", "finalizers"),
		smd.MakePathOrDie("metadata", "annotations", "crossplane.io/external-create-succeeded"),
	))
	entry(composer, rest)
	return entries
}

var base64Call = regexp.MustCompile(`b64\(((?:[^()]|\$\([^()]*\))*)\)`)

// decode reads JSON in which b64(TEXT) stands for the base64 of TEXT.
func (b builder) decode(from object, into proto.Message) {
	b.tb.Helper()
	if from == nil {
		return
	}
	data, err := json.Marshal(from)
	must(b.tb, err)
	for base64Call.Match(data) {
		data = base64Call.ReplaceAllFunc(data, func(call []byte) []byte {
			var text string
			must(b.tb, json.Unmarshal([]byte(`"`+string(call[len("b64("):len(call)-1])+`"`), &text))
			return base64.StdEncoding.AppendEncode(nil, []byte(text))
		})
	}
	must(b.tb, protojson.Unmarshal(data, into))
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
