package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// startApp creates XRs from app.tmpl, and returns all that is written to their resources.
func (r *run) startApp(parameters fields) *history {
	r.t.Helper()
	r.template = "app.tmpl"
	r.composes("apps/v1", "Deployment")
	written := r.watchData("Secret")
	r.watch(written, "apps/v1", "Deployment")
	r.compose(r.with)
	r.create(r.names, parameters)
	return written
}

// wantChanges checks how often a key of each XR's credentials has changed since its first write.
func (r *run) wantChanges(written *history, key string, want int) {
	r.t.Helper()
	for _, x := range r.look() {
		if got := written.changes(x, "credentials", key); got != want {
			r.t.Fatalf("want %s to change %d times, got %d\n%s", key, want, got, x)
		}
	}
}

func TestChecksum(t *testing.T) {
	scenario(t, many, func(r *run) {
		written := r.startApp(fields{"deployed": true})
		restarts := func(x xr) int { return written.changes(x, "app", podTemplate) }
		if r.damaged("each Deployment restarts its pods over and over", func(x xr) bool { return restarts(x) > 5 }) {
			return
		}
		r.unharmed()

		// It takes a few renders to learn that the checksum is random, so count from here.
		atRest := map[string]int{}
		for name, x := range r.look() {
			atRest[name] = restarts(x)
		}
		wantRestarts := func(want int) {
			r.until("the pods restart", func(x xr) bool { return restarts(x)-atRest[x.name] >= want })
			r.unharmed()
			for name, x := range r.look() {
				if got := restarts(x) - atRest[name]; got != want {
					r.t.Errorf("%s: want %d restarts, got %d", name, want, got)
				}
			}
		}

		r.annotate(r.names, "rotate", "1")
		wantRestarts(1)
		r.wantChanges(written, "password", 1)

		r.set(fields{"host": "two.example.org"})
		wantRestarts(2)
		r.wantChanges(written, "host", 1)
		r.wantChanges(written, "password", 1)
	})
}

// Only the templating step requires the source, and falls back to "changeme" without it. That step
// also puts the source in the context, so the mail password is cut from a longer value, where no
// later step can recognise it.
func TestSourceOfAnEarlierStep(t *testing.T) {
	type login struct{ password, mail string }
	first, second := login{"Lq8vN2xTz5Rk7Wm3", "i0VpEBOWfbZA4kQ9"}, login{"Hd4sB9cYf6Jp1Ga0", "Zy5pA1gHj4Mx8Tn6"}
	has := func(l login) func(x xr) bool {
		return func(x xr) bool {
			return x.secret("credentials", "password") == l.password && x.secret("credentials", "mailPassword") == l.mail
		}
	}
	scenario(t, many, func(r *run) {
		r.source = "source"
		source := func(l login) *corev1.Secret {
			return &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: r.source},
				StringData: map[string]string{"password": l.password, "mail": "sender:" + l.mail, "API_TOKEN": "u7KdQ3mXs1ZeTn6wR2kVb8Qc"},
			}
		}
		r.must(controlPlane.Client.Create(r.t.Context(), source(first)))
		written := r.startApp(fields{"sourced": true})
		r.until("the passwords are those of the source", has(first))

		r.must(controlPlane.Client.Update(r.t.Context(), source(second)))
		r.reconcile()
		r.until("the passwords follow their source", has(second))

		r.must(controlPlane.Client.Delete(r.t.Context(), source(second)))
		r.reconcile()
		if r.damaged("each password becomes changeme", has(login{"changeme", "changeme"})) {
			return
		}
		// Both passwords have one fallback, which is held once, at its first place.
		held := func(x xr) bool { return x.reports("ChangesAccepted", "data.mailPassword: held: the new value is weak") }
		r.until("the fallback is held", held)
		r.unharmed()
		r.until("it is still held", held)

		r.must(controlPlane.Client.Create(r.t.Context(), source(second)))
		r.reconcile()
		r.until("the hold clears by itself", xr.accepted)
		r.unharmed()
		r.wantChanges(written, "password", 1)
		r.wantChanges(written, "mailPassword", 1)
		r.wantChanges(written, "API_TOKEN", 0)
	})
}

func TestRenamedEncryptionKey(t *testing.T) {
	const oldName, newName = "ENCRYPTION_KEY", "APP_ENCRYPTION_KEY"
	scenario(t, many, func(r *run) {
		written := r.startApp(fields{"keyName": oldName})
		r.until("each key exists", func(x xr) bool { return x.secret("credentials", oldName) != "" })
		before := r.look()
		lost := func(x xr) bool { return x.secret("credentials", oldName) == "" }

		r.set(fields{"keyName": newName})
		if r.damaged("each key is lost", lost) {
			return
		}
		held := func(x xr) bool {
			if lost(x) {
				r.t.Fatalf("want the old key to stay\n%s", x)
			}
			return x.reports("ChangesAccepted", "data."+oldName)
		}
		r.until("the removal of the old key is held", held)
		r.unharmed()
		r.until("it is still held", held)

		r.wantChanges(written, oldName, 0)
		for name, x := range r.look() {
			key := get(before[name].composed["credentials"], "data", oldName)
			for _, value := range written.of(x, "credentials", newName) {
				if value != key {
					r.t.Fatalf("want no other value under the new name\n%s", x)
				}
			}
		}
	})
}
