package e2e

import (
	"testing"
	"time"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

func TestDroppedDatabase(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"login": "inline", "password": "a-literal-password"})
		r.until("ready", xr.ready)
		r.steady()
		before := r.look()
		r.set(fields{"dropped": true})
		if r.damaged(deletions, xr.deleted) {
			return
		}
		r.until("the deletion is held", func(x xr) bool { return x.holds("db:delete") })
		r.unharmed()
		r.until("putting it back has written nothing", func(x xr) bool {
			return x.composed["db"].GetResourceVersion() == before[x.name].composed["db"].GetResourceVersion()
		})

		r.annotate(r.names, "allow", "db:delete")
		r.until("the database is deleted", func(x xr) bool { return x.deleted() && x.accepted() })
	})
}

// One conditional covers a database and the only copies of its password.
func TestDroppedWithItsSecret(t *testing.T) {
	scenario(t, few, func(r *run) {
		parameters := fields{"login": "reference"}
		if !r.with {
			parameters["password"] = "a-literal-password" // Or it would never settle.
		}
		r.start(provider.Options{}, parameters)
		r.until("ready", func(x xr) bool { return x.ready() && x.logsIn() })
		r.set(fields{"dropped": true, "login": nil})
		if r.damaged("each database and its password are deleted", func(x xr) bool { return x.deleted() && x.composed["credentials"] == nil }) {
			return
		}
		r.until("the deletion is held", func(x xr) bool { return x.holds("db:delete") })

		r.set(fields{"dropped": nil, "login": "reference"})
		r.until("the Secrets are rendered again", xr.accepted)
		r.providerHasLooked()
		r.unharmed()

		time.Sleep(20 * time.Second) // So many changes leave the circuit breaker few tokens.
		r.annotate(r.names, "allow", "db:delete")
		r.set(fields{"dropped": true, "login": nil})
		r.until("one entry lets both go", func(x xr) bool { return x.deleted() && x.composed["credentials"] == nil && x.accepted() })
	})
}

func TestDroppedSecrets(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.input = `rules: [{match: {kinds: [Secret]}, deletion: Hold}]`
		r.start(provider.Options{}, fields{"login": "inline", "password": "a-literal-password"})
		r.until("ready", xr.ready)
		r.steady()
		before := r.look()
		r.set(fields{"dropped": true, "login": nil})
		if r.damaged("each Secret is deleted", func(x xr) bool { return x.composed["credentials"] == nil && x.composed["app"] == nil }) {
			return
		}
		r.until("the deletions are held", func(x xr) bool { return x.holds("credentials:delete") && x.holds("app:delete") })
		r.unharmed()
		// One was applied as stringData, the other as data.
		r.until("putting them back has written nothing", func(x xr) bool {
			return x.composed["credentials"].GetResourceVersion() == before[x.name].composed["credentials"].GetResourceVersion() &&
				x.composed["app"].GetResourceVersion() == before[x.name].composed["app"].GetResourceVersion()
		})
	})
}

func (r *run) rename(parameters fields) {
	r.t.Helper()
	r.start(provider.Options{}, parameters)
	r.until("ready", xr.ready)
	before := r.look()
	r.set(fields{"key": "primary"})
	if r.damaged(deletions, xr.deleted) {
		return
	}
	r.until("the same object has the new key", func(x xr) bool {
		return x.composed["primary"] != nil && x.composed["primary"].GetUID() == before[x.name].composed["db"].GetUID() && x.accepted()
	})
	r.unharmed()
}

func TestMoved(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.input = `moved: [{from: db, to: main}, {from: main, to: primary}]`
		r.rename(nil)
	})
}

func TestRenamedWithTheSameName(t *testing.T) {
	scenario(t, many, func(r *run) { r.rename(fields{"named": true}) })
}
