package e2e

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
	"github.com/functionpreserve/function-preserve/test/e2e/provider/legacy"
)

// A write is one version of a managed resource.
type write struct {
	version int
	uid     types.UID
	// controls is the external resource that the provider may change for it, or "".
	controls string
}

func controls(o *unstructured.Unstructured) string {
	policies, _, _ := unstructured.NestedStringSlice(o.Object, "spec", "managementPolicies")
	name := o.GetAnnotations()[externalName]
	if slices.Equal(policies, []string{"Observe"}) || o.GetAnnotations()["crossplane.io/paused"] == "true" || !strings.HasPrefix(name, "id-") {
		return ""
	}
	return name
}

// watchWriters follows every version of the managed resources of some namespaces. The
// check that it returns fails if two of them could ever write to one external resource.
func (r *run) watchWriters(namespaces ...string) (check func()) {
	r.t.Helper()
	c, err := client.NewWithWatch(controlPlane.Config, client.Options{})
	r.must(err)
	var (
		mu     sync.Mutex
		writes []write
	)
	for _, kind := range [][2]string{{provider.GroupVersion.String(), "Instance"}, {provider.GroupVersion.String(), "SubnetGroup"}, {legacy.Kind.String(), "Instance"}} {
		list := &unstructured.UnstructuredList{Object: object(kind[0], kind[1]+"List", "", "").Object}
		w, err := c.Watch(r.t.Context(), list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
		r.must(err)
		go func() {
			for event := range w.ResultChan() {
				if o, ok := event.Object.(*unstructured.Unstructured); ok && slices.Contains(namespaces, cmp.Or(o.GetNamespace(), o.GetLabels()[provider.ScopeLabel])) {
					next := write{uid: o.GetUID()}
					if next.version, _ = strconv.Atoi(o.GetResourceVersion()); event.Type != watch.Deleted {
						next.controls = controls(o)
					}
					mu.Lock()
					writes = append(writes, next)
					mu.Unlock()
				}
			}
		}()
	}
	return func() {
		r.t.Helper()
		mu.Lock()
		defer mu.Unlock()
		// One etcd has all kinds, so their versions have one order.
		slices.SortFunc(writes, func(a, b write) int { return a.version - b.version })
		writer, has := map[string]types.UID{}, map[types.UID]string{}
		for _, w := range writes {
			delete(writer, has[w.uid])
			if other := writer[w.controls]; other != "" && w.controls != "" {
				r.t.Fatalf("at version %d, both %s and %s can write to %s", w.version, w.uid, other, w.controls)
			}
			writer[w.controls], has[w.uid] = w.uid, w.controls
		}
		if delete(writer, ""); len(writer) < len(r.names) {
			r.t.Fatalf("want a writer for each XR in the end, got %d", len(writer))
		}
	}
}
