package e2e

import (
	"testing"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

func TestRandomPassword(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, fields{"login": "inline"})
		if !r.damaged(lockOuts, xr.lockedOut) {
			r.unharmed()
		}
	})
}

func TestLoop(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"login": "reference"})
		if !r.damaged("a random password opens each circuit breaker", xr.looping) {
			r.unharmed()
		}
	})
}

// deleteSecrets deletes one Secret of every XR, and waits for it to come back.
func (r *run) deleteSecrets(key string) {
	r.t.Helper()
	before := r.look()
	for _, x := range before {
		r.must(controlPlane.Client.Delete(r.t.Context(), x.composed[key]))
	}
	r.until("the Secret is back", func(x xr) bool {
		return x.composed[key] != nil && x.composed[key].GetUID() != before[x.name].composed[key].GetUID()
	})
}

func TestDeletedSecret(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, fields{"login": "inline"})
		r.until("the Secrets exist", func(x xr) bool { return x.Creates > 0 && x.composed["credentials"] != nil && x.composed["app"] != nil })
		before := r.look()
		r.deleteSecrets("credentials")
		if !r.damaged("each Secret comes back with another password", func(x xr) bool {
			return x.secret("credentials", "password") != before[x.name].secret("credentials", "password")
		}) {
			r.unharmed()
			r.deleteSecrets("app")
			r.unharmed()
		}
	})
}

func TestMirroredPassword(t *testing.T) {
	// A weak password would be held, because it may be a fallback.
	const setByAnOperator = "Lq8vN2xTz5Rk7Wm3"
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"login": "reference", "mirrored": true})
		if r.damaged(lockOuts, xr.lockedOut) {
			return
		}
		r.unharmed()
		r.passwordChanges++
		for _, x := range r.look() {
			r.patch(x.composed["credentials"], fields{"stringData": fields{"password": setByAnOperator}})
		}
		r.until("the mirror follows its source", func(x xr) bool { return x.logsIn() && x.database.Password == setByAnOperator })
		r.unharmed()
	})
}

func TestLegacyClaim(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.legacy = true
		r.start(provider.Options{}, fields{"login": "inline"})
		if r.damaged(lockOuts, xr.lockedOut) {
			return
		}
		r.unharmed()
		r.set(fields{"region": "eu-west-1"})
		r.until("the claim names the held change", func(x xr) bool { return x.holds("db:region=eu-west-1") })
		r.rotate("1", false)
		r.unharmed()
	})
}

// generating makes the step generate the password. Without the step, a template
// can only render a random one.
func (r *run) generating(parameters fields) fields {
	r.input = `generate: [{name: app, resource: credentials, key: password, alsoIn: [app]}]`
	if r.with {
		parameters["generated"] = true
	}
	return parameters
}

func TestGeneratedPassword(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, r.generating(fields{"login": "reference"}))
		if r.damaged(lockOuts, xr.lockedOut) {
			return
		}
		r.unharmed()
		r.until("the password is a generated one", func(x xr) bool { return len(x.database.Password) == 32 })
		r.deleteSecrets("credentials")
		r.unharmed()
	})
}

// rotate sets a token, and checks that it changes each password once.
func (r *run) rotate(token string, kill bool) {
	r.t.Helper()
	before := r.look()
	changed := func(x xr) bool { return x.secret("credentials", "password") != before[x.name].database.Password }
	annotate := func(names []string) { r.annotate(names, "rotate", token) }
	if kill {
		r.killedHalfWay(annotate, changed)
	} else {
		annotate(r.names)
	}
	r.passwordChanges++
	r.until("one new password is in every copy and in the cloud", func(x xr) bool {
		r.checkHarm(x)
		return changed(x) && x.logsIn()
	})
}

func (r *run) rotations() {
	r.t.Helper()
	if r.damaged("each password changes unasked", xr.lockedOut) {
		return
	}
	r.until("ready", func(x xr) bool { return x.ready() && x.logsIn() })
	r.rotate("first", false)
	r.rotate("credentials=second", true)
	// Each further render sees the same token again.
	r.unharmed()
}

func TestRotateFrozen(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, fields{"login": "inline"})
		r.rotations()
	})
}

func TestRotateGenerated(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, r.generating(fields{"login": "reference"}))
		r.rotations()
	})
}

func TestSeed(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.seeded = true
		parameters := r.generating(fields{"login": "reference"})
		r.start(provider.Options{}, parameters)
		r.until("each database exists", func(x xr) bool { return x.Creates > 0 })
		before := r.look()

		r.wipe()
		r.cloud = provider.NewCloud()
		r.startProvider(provider.Options{})
		r.create(r.names, parameters)
		r.until("each database exists again", func(x xr) bool { return x.Creates > 0 })
		same := func(x xr) bool { return x.database.Password == before[x.name].database.Password }
		if !r.damaged("each XR that is made again has another password", func(x xr) bool { return !same(x) }) {
			r.unharmed()
			r.until("the password is the same", same)
		}
	})
}
