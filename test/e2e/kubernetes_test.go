package e2e

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
)

// startKubernetes runs the released provider-kubernetes, against the plane itself.
var startKubernetes = sync.OnceValue(func() error {
	ctx := context.Background()
	health, err1 := plane.FreeAddress(ctx)
	kubeconfig, err2 := os.ReadFile(controlPlane.Kubeconfig())
	// It has no flag to keep its webhook on loopback.
	if err := errors.Join(notIsolated, err1, err2, controlPlane.Define(filepath.Join(controlPlane.Bin, "provider-kubernetes-crds"))); err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "crossplane-system", Name: "kubeconfig"}, Data: map[string][]byte{"kubeconfig": kubeconfig}}
	config := object("kubernetes.m.crossplane.io/v1alpha1", "ClusterProviderConfig", "", "default")
	config.Object["spec"] = fields{"credentials": fields{"source": "Secret", "secretRef": fields{"namespace": secret.Namespace, "name": secret.Name, "key": "kubeconfig"}}}
	return errors.Join(controlPlane.Client.Create(ctx, secret), controlPlane.Client.Create(ctx, config), controlPlane.Run(ctx, &plane.Process{
		Path: "provider-kubernetes", Address: health,
		Args: []string{"--debug", "--poll=2s", "--metrics-bind-address=0", "--health-probe-bind-addr=" + health},
	}))
})

// startObjects composes an Object with a Secret in it, and returns the XRs once that exists.
func (r *run) startObjects(parameters fields) map[string]xr {
	r.t.Helper()
	r.must(startKubernetes())
	r.template = "object.tmpl"
	r.composes("kubernetes.m.crossplane.io/v1alpha1", "Object")
	r.compose(r.with)
	r.create(r.names, parameters)
	r.until("the Secret exists", func(x xr) bool { return x.delivered() != "" })
	return r.look()
}

// delivered returns the password in the Secret that the provider wrote.
func (x xr) delivered() string { return x.secret("connection", "password") }

func TestKubernetesPassword(t *testing.T) {
	scenario(t, few, func(r *run) {
		before := r.startObjects(nil)
		changed := func(x xr) bool { return x.delivered() != before[x.name].delivered() }
		if r.damaged(lockOuts, changed) {
			return
		}
		r.unharmed()
		r.until("the password is the first", func(x xr) bool { return !changed(x) })

		r.annotate(r.names, "rotate", "1")
		r.until("the password is rotated", changed)
		before = r.look()
		r.unharmed()
		r.until("it was rotated once", func(x xr) bool { return !changed(x) })
	})
}

func TestKubernetesRenamedKey(t *testing.T) {
	scenario(t, few, func(r *run) {
		var parameters fields
		if !r.with {
			parameters = fields{"password": "a-literal-password"} // Or it would never settle.
		}
		before := r.startObjects(parameters)
		r.until("ready", xr.ready)
		r.set(fields{"key": "primary"})
		same := func(x xr) bool {
			return get(x.composed["connection"], "metadata", "uid") == get(before[x.name].composed["connection"], "metadata", "uid")
		}
		if r.damaged("each Secret is deleted with the old Object", func(x xr) bool { return !same(x) }) {
			return
		}
		r.until("the Object has the new key", func(x xr) bool { return x.composed["primary"] != nil && x.composed["db"] == nil })
		r.unharmed()
		r.until("the Secret and its password are the same", func(x xr) bool { return same(x) && x.delivered() == before[x.name].delivered() })
	})
}

func TestKubernetesDeletedSecret(t *testing.T) {
	scenario(t, few, func(r *run) {
		before := r.startObjects(nil)
		// Until then, the provider waits for a missing Secret to appear, and backs off for up to a minute.
		r.until("the grace period after the creation is over", func(x xr) bool {
			created := meta.GetExternalCreateSucceeded(x.composed["db"])
			return !created.IsZero() && time.Since(created) > 30*time.Second
		})
		r.deleteSecrets("connection")
		changed := func(x xr) bool { return x.delivered() != before[x.name].delivered() }
		if !r.damaged(lockOuts, changed) {
			r.unharmed()
			r.until("the password is the same", func(x xr) bool { return !changed(x) })
		}
	})
}

func TestKubernetesDroppedNamespace(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.startObjects(fields{"password": "a-literal-password", "workspace": true})
		r.until("ready", func(x xr) bool { return x.ready() && x.composed["workspace"] != nil })
		// Somebody has put something of their own in each Namespace.
		notesOf := func(name string) *unstructured.Unstructured {
			return object("v1", "ConfigMap", r.namespace+"-"+name, "notes")
		}
		for _, name := range r.names {
			r.must(controlPlane.Client.Create(r.t.Context(), notesOf(name)))
		}
		r.survey = func(world map[string]*xr) {
			for name, x := range world {
				err := controlPlane.Client.Get(r.t.Context(), client.ObjectKeyFromObject(notesOf(name)), notesOf(name))
				if r.must(client.IgnoreNotFound(err)); err != nil {
					x.Deletes = 1
				}
			}
		}

		r.set(fields{"workspace": nil})
		if r.damaged("each Namespace is deleted, with what is in it", xr.deleted) {
			return
		}
		r.until("the deletion is held", func(x xr) bool { return x.holds("workspace:delete") })
		r.unharmed()

		r.annotate(r.names, "allow", "workspace:delete")
		r.until("the Namespace is deleted", func(x xr) bool { return x.deleted() && x.accepted() })
	})
}

func TestKubernetesImmutableField(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.startObjects(fields{"password": "a-literal-password"})
		r.until("ready", xr.ready)
		r.set(fields{"type": "kubernetes.io/basic-auth"})
		isRefused := func(x xr) bool { return strings.Contains(condition(x.composed["db"], "Synced").message, "immutable") }
		if r.damaged("each update is refused, and the XR does not say so", func(x xr) bool { return isRefused(x) && x.ready() }) {
			return
		}
		r.until("the refusal is reported", func(x xr) bool { return x.reports("ResourcesSafe", "an immutable field") })
		r.countReconciles()
		r.outcome = "the same, and each XR says so"
	})
}
