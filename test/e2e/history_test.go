package e2e

import (
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A history has every value that was written to a key of some object's data. Polling would
// miss one that is soon overwritten.
type history struct {
	mu sync.Mutex
	// values is by the object's name and the key.
	values map[[2]string][]string
}

// podTemplate is the key under which a history has a Deployment's pod template. Each change of
// that restarts the pods.
const podTemplate = "spec.template"

// watchData follows the objects of some core kinds, until the test ends.
func (r *run) watchData(kinds ...string) *history {
	r.t.Helper()
	h := &history{values: map[[2]string][]string{}}
	for _, kind := range kinds {
		r.watch(h, "v1", kind)
	}
	return h
}

// watch adds the objects of one kind to a history.
func (r *run) watch(h *history, apiVersion, kind string) {
	r.t.Helper()
	c, err := client.NewWithWatch(controlPlane.Config, client.Options{})
	r.must(err)
	list := &unstructured.UnstructuredList{Object: object(apiVersion, kind+"List", "", "").Object}
	// With no version, the API server ends the watch unless its cache soon has a newer write.
	w, err := c.Watch(r.t.Context(), list, &client.ListOptions{Namespace: r.namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	r.must(err)
	go func() {
		for event := range w.ResultChan() {
			if o, ok := event.Object.(*unstructured.Unstructured); ok {
				h.add(o)
			}
		}
	}()
}

func (h *history) add(o *unstructured.Unstructured) {
	h.mu.Lock()
	defer h.mu.Unlock()
	data, _, _ := unstructured.NestedStringMap(o.Object, "data")
	if pods, found, _ := unstructured.NestedMap(o.Object, "spec", "template"); found {
		data = map[string]string{podTemplate: fmt.Sprint(pods)}
	}
	for key, value := range data {
		at := [2]string{o.GetName(), key}
		if values := h.values[at]; len(values) == 0 || values[len(values)-1] != value {
			h.values[at] = append(values, value)
		}
	}
}

// of returns the values that a key has had, the latest last.
func (h *history) of(x xr, resource, key string) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.values[[2]string{x.name + "-" + resource, key}])
}

// changes returns how often a value has changed since its first write, or -1 before that.
func (h *history) changes(x xr, resource, key string) int {
	return len(h.of(x, resource, key)) - 1
}
