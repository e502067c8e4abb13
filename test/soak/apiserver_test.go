package soak

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/merge"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

type object = map[string]any

const composer = "apiextensions.crossplane.io/composed/0123"

// A version is one state of an object. Its maps merge by key and its lists are
// atomic, as those of a custom resource are by default.
type version struct {
	body     object
	managers fieldpath.ManagedFields
	number   string
}

// An apiServer keeps every version of each object, so that a cache can lag.
type apiServer struct {
	history map[string][]version
	// cached is the version that Crossplane's cache has. It never goes back.
	cached map[string]int
	writes int
}

type oneVersion struct{}

func (oneVersion) Convert(v *typed.TypedValue, _ fieldpath.APIVersion) (*typed.TypedValue, error) {
	return v, nil
}
func (oneVersion) IsMissingVersionError(error) bool { return false }

var updater = (&merge.UpdaterBuilder{Converter: oneVersion{}, ReturnInputOnNoop: true}).BuildUpdater()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func deduce(o object) *typed.TypedValue { return must(typed.DeducedParseableType.FromUnstructured(o)) }

func (a *apiServer) keys() []string { return slices.Sorted(maps.Keys(a.history)) }

// latest returns the zero version if there is no such object.
func (a *apiServer) latest(key string) version {
	if h := a.history[key]; len(h) > 0 {
		return h[len(h)-1]
	}
	return version{}
}

func (a *apiServer) store(key string, body object, managers fieldpath.ManagedFields) {
	if old := a.latest(key); !reflect.DeepEqual(old.body, body) || !old.managers.Equals(managers) {
		a.writes++
		a.history[key] = append(a.history[key], version{body, managers, strconv.Itoa(a.writes)})
	}
}

// apply is a forced server-side apply. It reports false on a conflict.
func (a *apiServer) apply(key string, config object) bool {
	live := a.latest(key)
	if pin := get(config, "metadata", "resourceVersion"); pin != "" && pin != live.number {
		return false
	}
	unstructured.RemoveNestedField(config, "metadata", "resourceVersion")
	if plain, ok := config["stringData"].(object); ok {
		for name, text := range plain {
			set(config, base64.StdEncoding.EncodeToString([]byte(text.(string))), "data", name) //nolint:forcetypeassert // Another type is damage.
		}
		delete(config, "stringData")
	}
	if live.body["kind"] != config["kind"] {
		// Crossplane forgets an object whose key has another kind now.
		live = version{body: object{}}
	}
	merged, managers, err := updater.Apply(deduce(live.body), deduce(config), "v1", live.managers.Copy(), composer, true)
	a.store(key, must(merged, err).AsValue().Unstructured().(object), managers) //nolint:forcetypeassert // It was one.
	return true
}

// update changes an object as another manager does.
func (a *apiServer) update(key, manager string, change func(object)) {
	live := a.latest(key)
	body := runtime.DeepCopyJSON(live.body)
	change(body)
	_, managers, err := updater.Update(deduce(live.body), deduce(body), "v1", live.managers.Copy(), manager)
	a.store(key, body, must(managers, err))
}

func (a *apiServer) remove(key string) {
	delete(a.history, key)
	delete(a.cached, key)
}

// served returns a version as a client reads it.
func (v version) served() object {
	body := runtime.DeepCopyJSON(v.body)
	var entries []any
	for _, name := range slices.Sorted(maps.Keys(v.managers)) {
		var fields object
		if err := json.Unmarshal(must(v.managers[name].Set().ToJSON()), &fields); err != nil {
			panic(err)
		}
		entries = append(entries, object{"manager": name, "fieldsType": "FieldsV1", "fieldsV1": fields})
	}
	set(body, entries, "metadata", "managedFields")
	set(body, v.number, "metadata", "resourceVersion")
	return body
}

func at(o any, path ...string) any {
	for _, name := range path {
		fields, _ := o.(object)
		o = fields[name]
	}
	return o
}

func get(o any, path ...string) string {
	s, _ := at(o, path...).(string)
	return s
}

func items(o any, path ...string) []any {
	list, _ := at(o, path...).([]any)
	return list
}

func set(o object, v any, path ...string) {
	if err := unstructured.SetNestedField(o, v, path...); err != nil {
		panic(err)
	}
}
