package preserve

import (
	"encoding/base64"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// manifests are composed resources, by their composition resource names.
type manifests = map[string]object

// A story plays the reconciles of one XR. It stands for the earlier steps, for Crossplane
// and for the API server. Crossplane owns every field, as no object has managedFields.
type story struct {
	t      *testing.T
	random *rand.Rand

	// template is called for each reconcile. To set it changes the render within one generation,
	// as a source does that only an earlier step sees. edit starts a new generation.
	template func() manifests
	// These go into each request. A template may set them too.
	input, context, spec, annotations object
	renderedDetails                   map[string][]byte

	generation int
	conditions []any
	live       manifests
	// details are the live connection details of each resource, and of the XR under composite.
	details map[string]map[string][]byte

	// invariants are checked after each reconcile.
	invariants []func()
	// drawn are the values that no message may have.
	drawn []string
	last  answer
	// writes counts each resource's creations, changes and deletions.
	writes map[string]int
	// warnings are the Warning events so far.
	warnings []string
}

// newStory returns an XR that has no resources yet. The test's name is the seed of its random values.
func newStory(t *testing.T) *story {
	t.Helper()
	seed := fnv.New64a()
	seed.Write([]byte(t.Name()))
	return &story{
		t:           t,
		random:      rand.New(rand.NewPCG(seed.Sum64(), 0)),
		spec:        object{"size": "small"},
		annotations: object{},
		live:        manifests{},
		details:     map[string]map[string][]byte{},
		writes:      map[string]int{},
	}
}

// draw returns a new secret, as randAlphaNum does. Outside a template, that makes a strong literal.
func (s *story) draw() string { return s.drawFrom(alphanumeric) }

func (s *story) drawFrom(alphabet string) string {
	secret := randomText(s.random, alphabet, 20)
	s.drawn = append(s.drawn, secret)
	return secret
}

// start creates the XR with a template, and settles.
func (s *story) start(template func() manifests) {
	s.t.Helper()
	s.edit(template)
	s.settle()
}

// playEdit settles a template before an edit, calls between if that is not nil, and settles it after the edit.
func playEdit(t *testing.T, render func(s *story, edited bool) manifests, between func(s *story)) *story {
	t.Helper()
	s := newStory(t)
	s.start(func() manifests { return render(s, false) })
	if between != nil {
		between(s)
	}
	s.start(func() manifests { return render(s, true) })
	return s
}

func either[T any](edited bool, before, after T) T {
	if edited {
		return after
	}
	return before
}

// Two strong literals.
const strongA, strongB = "Lq8vN2xTz5Rk7Wm3", "Hd4sB9cYf6Jp1Ga0"

// edit starts a new generation with another template.
func (s *story) edit(template func() manifests) {
	s.generation++
	s.template = template
}

// rotate gives the XR a rotation token. An annotation starts no new generation.
func (s *story) rotate(token string) { s.annotations["preserve.fn.crossplane.io/rotate"] = token }

// deleteSecretByHand removes the Secret of oneSecret behind Crossplane's back.
func (s *story) deleteSecretByHand() { delete(s.live, "secret") }

// settle reconciles until nothing is written. It takes two quiet reconciles in a row, because
// a value that rests for only one is not settled.
func (s *story) settle() {
	s.t.Helper()
	const mostThatWrite = 8
	quiet, writing := 0, 0
	for quiet < 2 {
		before := maps.Clone(s.writes)
		s.reconcile()
		if maps.Equal(before, s.writes) {
			quiet++
			continue
		}
		quiet = 0
		writing++
		if writing > mostThatWrite {
			s.fatalf("the writes do not stop: %v", s.writes)
		}
	}
}

// reconcile renders once, calls the function and applies its answer.
func (s *story) reconcile() {
	s.t.Helper()
	rendered := s.template()
	s.last = call(s.t, s.request(rendered))
	if s.last.fatal() != "" {
		s.fatalf("the pipeline stops")
	}

	s.checkNothingIsPrinted(rendered)

	desired := s.last.GetDesired().GetResources()
	for key, r := range desired {
		s.apply(key, r.GetResource().AsMap())
	}
	for key := range s.live {
		if desired[key] == nil {
			delete(s.live, key)
			s.writes[key]++
		}
	}
	s.conditions = s.last.asStatus()
	s.details[composite] = s.last.GetDesired().GetComposite().GetConnectionDetails()
	for _, result := range s.last.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_WARNING {
			s.warnings = append(s.warnings, result.GetMessage())
		}
	}

	for _, check := range s.invariants {
		check()
	}
}

func (s *story) request(rendered manifests) *fnv1.RunFunctionRequest {
	s.t.Helper()
	xr := object{
		"apiVersion": "example.org/v1",
		"kind":       "Database",
		"metadata":   object{"name": "orders", "namespace": "shop", "generation": s.generation, "annotations": s.annotations},
		"spec":       s.spec,
		"status":     object{"conditions": s.conditions},
	}
	req := &fnv1.RunFunctionRequest{
		Input:   s.asStruct(s.input),
		Context: s.asStruct(s.context),
		Observed: &fnv1.State{
			Composite: &fnv1.Resource{Resource: s.asStruct(xr), ConnectionDetails: s.details[composite]},
			Resources: map[string]*fnv1.Resource{},
		},
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{ConnectionDetails: s.renderedDetails},
			Resources: map[string]*fnv1.Resource{},
		},
	}
	for key, body := range s.live {
		observed := s.asStruct(body)
		metadata := observed.GetFields()["metadata"].GetStructValue()
		metadata.Fields["resourceVersion"] = structpb.NewStringValue(strconv.Itoa(s.writes[key]))
		req.Observed.Resources[key] = &fnv1.Resource{Resource: observed, ConnectionDetails: s.details[key]}
	}
	for key, body := range rendered {
		req.Desired.Resources[key] = &fnv1.Resource{Resource: s.asStruct(body)}
	}
	return req
}

func (s *story) asStruct(body object) *structpb.Struct {
	s.t.Helper()
	if body == nil {
		return nil
	}
	converted, err := structpb.NewStruct(body)
	must(s.t, err)
	return converted
}

// createSucceeded is the provider's annotation, which outlasts both an apply and a backup.
const createSucceeded = "metadata.annotations[crossplane.io/external-create-succeeded]"

// apply stores a desired resource as the API server would. A provider makes a new one ready at once.
func (s *story) apply(key string, desired object) {
	s.t.Helper()
	next := fieldpath.Pave(desired)
	must(s.t, next.DeleteField("metadata.resourceVersion"))
	s.encodeStringData(desired)

	if _, err := next.GetString("metadata.name"); err != nil {
		must(s.t, next.SetValue("metadata.name", key))
	}
	must(s.t, next.SetValue("metadata.namespace", "shop"))
	if annotations, err := next.GetStringObject("metadata.annotations"); err == nil && len(annotations) == 0 {
		must(s.t, next.DeleteField("metadata.annotations"))
	}
	if _, err := next.GetValue("spec.forProvider"); err == nil {
		must(s.t, next.SetValue(createSucceeded, "2026-01-01T10:00:00Z"))
		desired["status"] = readyStatus(key)
	}

	if s.has(key) {
		must(s.t, next.SetValue("metadata.name", s.text(key, "metadata.name")))
		delete(desired, "status")
		if status, ok := s.live[key]["status"]; ok {
			desired["status"] = status
		}
	}
	if !reflect.DeepEqual(desired, s.live[key]) {
		s.live[key] = desired
		s.writes[key]++
	}
}

func (s *story) encodeStringData(secret object) {
	s.t.Helper()
	plain, _ := secret["stringData"].(object)
	delete(secret, "stringData")
	for name, v := range plain {
		text, ok := v.(string)
		if !ok {
			s.fatalf("the API server refuses stringData.%s, which is no string", name)
		}
		must(s.t, fieldpath.Pave(secret).SetValue("data["+name+"]", b64(text)))
	}
}

func readyStatus(id string) object {
	return object{
		"atProvider": object{"id": id},
		"conditions": []any{object{"type": "Ready", "status": "True", "reason": "Available"}},
	}
}

// longLinesOfSecrets returns the lines of the rendered and live Secrets that no message could have by chance.
func (s *story) longLinesOfSecrets(rendered manifests) []string {
	var lines []string
	for _, body := range rendered {
		plain, _ := body["stringData"].(object)
		for _, v := range plain {
			text, _ := v.(string)
			lines = append(lines, strings.Split(text, "\n")...)
		}
	}
	for key, body := range s.live {
		if body["kind"] != "Secret" {
			continue
		}
		encoded, _ := body["data"].(object)
		for name := range encoded {
			lines = append(lines, strings.Split(s.data(key, name), "\n")...)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return len(line) < 12 })
}

func (s *story) checkNothingIsPrinted(rendered manifests) {
	s.t.Helper()
	said := s.last.said()
	for _, secret := range slices.Concat(s.drawn, s.longLinesOfSecrets(rendered)) {
		if strings.Contains(said, secret) || strings.Contains(said, b64(secret)) {
			s.fatalf("the secret %s is printed", secret)
		}
	}
}

// fatalf ends the test, and shows what the function said last.
func (s *story) fatalf(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf(format+"\nIn generation %d, the function said: %v", append(args, s.generation, s.last.findings)...)
}

func (s *story) has(key string) bool { return s.live[key] != nil }

// field returns a live field, or nil if there is none.
func (s *story) field(key, path string) any {
	v, _ := fieldpath.Pave(s.live[key]).GetValue(path)
	return v
}

func (s *story) text(key, path string) string {
	text, _ := s.field(key, path).(string)
	return text
}

// data returns the plain text under a name in a live Secret or ConfigMap.
func (s *story) data(key, name string) string {
	s.t.Helper()
	text := s.text(key, "data["+name+"]")
	if s.text(key, "kind") != "Secret" {
		return text
	}
	plain, err := base64.StdEncoding.DecodeString(text)
	must(s.t, err)
	return string(plain)
}

// waiting reports whether ChangesAccepted is False.
func (s *story) waiting() bool {
	return slices.ContainsFunc(s.last.GetConditions(), func(c *fnv1.Condition) bool {
		return c.GetType() == "ChangesAccepted" && c.GetStatus() == fnv1.Status_STATUS_CONDITION_FALSE
	})
}

func (s *story) wantWaiting() {
	s.t.Helper()
	if !s.waiting() {
		s.fatalf("ChangesAccepted is not False")
	}
}

func (s *story) wantAccepted() {
	s.t.Helper()
	if s.waiting() {
		s.fatalf("ChangesAccepted is False")
	}
}

func (s *story) wantData(key, name, want string) {
	s.t.Helper()
	if got := s.data(key, name); got != want {
		s.fatalf("%s has %q under %s, want %q", key, got, name, want)
	}
}

func (s *story) wantField(key, path string, want any) {
	s.t.Helper()
	if got := s.field(key, path); !reflect.DeepEqual(got, want) {
		s.fatalf("%s has %#v at %s, want %#v", key, got, path, want)
	}
}

// always checks something after every later reconcile, until forgetInvariants.
func (s *story) always(check func()) { s.invariants = append(s.invariants, check) }

func (s *story) forgetInvariants() { s.invariants = nil }

// mustStay returns a live value of a Secret or ConfigMap, which no later reconcile may change.
func (s *story) mustStay(key, name string) string {
	s.t.Helper()
	live := s.data(key, name)
	if live == "" {
		s.fatalf("%s has nothing under %s", key, name)
	}
	s.always(func() { s.wantData(key, name, live) })
	return live
}

func (s *story) fieldMustStay(key, path string) {
	s.t.Helper()
	live := s.field(key, path)
	if live == nil {
		s.fatalf("%s has nothing at %s", key, path)
	}
	s.always(func() { s.wantField(key, path, live) })
}

func (s *story) wantAbsent(key string) {
	s.t.Helper()
	if s.has(key) {
		s.fatalf("%s has been created: %v", key, s.live[key])
	}
}

// changesOf returns a count of the later reconciles that change a live field.
func (s *story) changesOf(key, path string) *int {
	changes, before := 0, s.field(key, path)
	s.always(func() {
		if now := s.field(key, path); !reflect.DeepEqual(now, before) {
			changes++
			before = now
		}
	})
	return &changes
}

// wantOneRotation sets a token and settles. The password of oneSecret must change once, and nothing may wait.
func (s *story) wantOneRotation(token string) {
	s.t.Helper()
	changes := s.changesOf("secret", "data.password")
	s.rotate(token)
	s.settle()
	s.wantAccepted()
	if *changes != 1 {
		s.fatalf("the password changed %d times", *changes)
	}
}

// The rest of this file has the manifests that templates render.

func aSecret(name string, stringData object) object {
	return object{"apiVersion": "v1", "kind": "Secret", "metadata": object{"name": name}, "stringData": stringData}
}

// oneSecret returns a render that has only a Secret, under the key "secret".
func oneSecret(stringData object) manifests {
	return manifests{"secret": aSecret("secret", stringData)}
}

func aConfigMap(data object) object {
	return object{"apiVersion": "v1", "kind": "ConfigMap", "data": data}
}

// The paths of what aDeployment, aJob and aRelease are given.
const (
	inContainer = "spec.template.spec.containers[0]."
	inValues    = "spec.forProvider.values."
)

func aDeployment(container object) object {
	return object{"apiVersion": "apps/v1", "kind": "Deployment", "spec": podsOf(container)}
}

func aJob(container object) object {
	return object{"apiVersion": "batch/v1", "kind": "Job", "spec": podsOf(container)}
}

func podsOf(container object) object {
	whole := object{"name": "app", "image": "orders:1"}
	maps.Copy(whole, container)
	return object{"template": object{"spec": object{"containers": []any{whole}}}}
}

// withVariable returns a container that has one environment variable.
func withVariable(name, value string) object {
	return object{"env": []any{object{"name": name, "value": value}}}
}

func aRelease(values object) object {
	return object{
		"apiVersion": "helm.m.crossplane.io/v1beta1",
		"kind":       "Release",
		"spec":       object{"forProvider": object{"chart": object{"name": "orders"}, "values": values}},
	}
}

// aDatabase reads its password from the Secret of oneSecret.
func aDatabase() object {
	return object{
		"apiVersion": "rds.aws.m.upbound.io/v1beta1",
		"kind":       "Instance",
		"metadata":   object{"annotations": object{"crossplane.io/external-name": "db"}},
		"spec": object{"forProvider": object{
			"region":            "eu-west-1",
			"passwordSecretRef": object{"name": "secret", "key": "password"},
		}},
	}
}

// withBystanders adds resources to a render, so that to drop another is not to drop most of the XR.
func withBystanders(render manifests) manifests {
	for _, key := range []string{"colours", "fonts", "sizes"} {
		render[key] = aConfigMap(object{"about": key})
	}
	return render
}
