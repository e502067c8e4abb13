package e2e

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

const (
	externalName = "crossplane.io/external-name"
	resourceName = "crossplane.io/composition-resource-name"
)

// An xr is one XR or claim, with all that belongs to it, at one moment.
type xr struct {
	name   string
	object *unstructured.Unstructured
	// composed is by composition resource name, and has the Secret that Crossplane writes
	// for a claim, or provider-kubernetes for an Object, as "connection".
	composed map[string]*unstructured.Unstructured

	provider.Counts

	database provider.Record
}

func (r *run) look() map[string]xr {
	r.t.Helper()
	world := map[string]*xr{}
	for _, name := range r.names {
		world[name] = &xr{name: name, composed: map[string]*unstructured.Unstructured{}}
	}
	r.survey(world)
	for _, o := range r.list(r.blankXR("")) {
		if x, ok := world[o.GetName()]; ok {
			x.object = o
		}
	}
	for _, o := range r.listComposed() {
		owner := cmp.Or(o.GetLabels()["crossplane.io/claim-name"], o.GetLabels()["crossplane.io/composite"])
		key := o.GetAnnotations()[resourceName]
		if claim, ok := strings.CutSuffix(o.GetName(), "-connection"); ok {
			owner, key = claim, "connection"
		}
		// A nested XR may use the same key as its parent.
		if x, ok := world[owner]; ok && (x.composed[key] == nil || metav1.IsControlledBy(o, cmp.Or(x.object, o))) {
			x.composed[key] = o
		}
	}
	moment := map[string]xr{}
	for name, x := range world {
		moment[name] = *x
	}
	return moment
}

func (r *run) listComposed() []*unstructured.Unstructured {
	r.t.Helper()
	var all []*unstructured.Unstructured
	for _, kind := range r.kinds {
		all = append(all, r.list(kind)...)
	}
	return slices.DeleteFunc(all, func(o *unstructured.Unstructured) bool {
		return o.GetKind() == "Database" && !nested(o) || o.GetNamespace() == "" && o.GetLabels()[provider.ScopeLabel] != r.namespace
	})
}

func nested(xr *unstructured.Unstructured) bool { return xr.GetAnnotations()[resourceName] != "" }

func (r *run) list(like *unstructured.Unstructured) []*unstructured.Unstructured {
	r.t.Helper()
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(like.GroupVersionKind().GroupVersion().WithKind(like.GetKind() + "List"))
	r.must(controlPlane.Client.List(r.t.Context(), list, client.InNamespace(r.namespace)))
	items := make([]*unstructured.Unstructured, len(list.Items))
	for i := range list.Items {
		items[i] = &list.Items[i]
	}
	return items
}

func object(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetAPIVersion(apiVersion)
	o.SetKind(kind)
	o.SetNamespace(namespace)
	o.SetName(name)
	return o
}

func get(o *unstructured.Unstructured, path ...string) string {
	if o == nil {
		return ""
	}
	s, _, _ := unstructured.NestedString(o.Object, path...)
	return s
}

type status struct{ status, reason, message string }

func condition(o *unstructured.Unstructured, conditionType string) status {
	if o == nil {
		return status{}
	}
	conditions, _, _ := unstructured.NestedSlice(o.Object, "status", "conditions")
	for _, c := range conditions {
		if c, ok := c.(fields); ok && c["type"] == conditionType {
			return status{fmt.Sprint(c["status"]), fmt.Sprint(c["reason"]), fmt.Sprint(c["message"])}
		}
	}
	return status{}
}

func (x xr) ready() bool { return condition(x.object, "Ready").status == "True" }

func (x xr) looping() bool { return condition(x.object, "Responsive").status == "False" }

func (x xr) accepted() bool { return condition(x.object, "ChangesAccepted").status == "True" }

func (x xr) reports(conditionType, text string) bool {
	c := condition(x.object, conditionType)
	return c.status == "False" && strings.Contains(c.message, text)
}

func (x xr) holds(entry string) bool { return x.reports("ChangesAccepted", "Allow with "+entry) }

func (x xr) duplicated() bool { return x.Duplicates > 0 }

func (x xr) deleted() bool { return x.Deletes > 0 }

func (x xr) lockedOut() bool { return x.PasswordChanges > 0 }

func (x xr) forProvider(name string) string {
	return get(x.composed["db"], "spec", "forProvider", name)
}

func (x xr) externalName() string {
	return get(x.composed["db"], "metadata", "annotations", externalName)
}

func (x xr) secret(key, name string) string {
	b, _ := base64.StdEncoding.DecodeString(get(x.composed[key], "data", name))
	return string(b)
}

// logsIn reports whether every copy of the password is the cloud's.
func (x xr) logsIn() bool {
	copies := []string{x.secret("credentials", "password"), cmp.Or(x.forProvider("password"), x.database.Password)}
	if u, err := url.Parse(x.secret("app", "url")); err == nil && u.User != nil {
		password, _ := u.User.Password()
		copies = append(copies, password, strings.TrimPrefix(x.secret("app", "dsn"), "user=app password="))
	} else {
		copies = append(copies, x.secret("app", "password"))
	}
	if x.object.GetKind() == "LegacyDatabase" {
		copies = append(copies, x.secret("connection", "password"))
	}
	for _, c := range copies {
		if c == "" || c != x.database.Password {
			return false
		}
	}
	return true
}

func (x xr) String() string {
	all := maps.Clone(x.composed)
	if x.object != nil {
		all["XR"] = x.object
	}
	for key, o := range all {
		all[key] = o.DeepCopy()
		all[key].SetManagedFields(nil)
	}
	objects, _ := yaml.Marshal(all)
	return fmt.Sprintf("%s: %+v\n%+v\n%s", x.name, x.Counts, x.database, objects)
}
