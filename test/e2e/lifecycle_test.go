package e2e

import (
	"testing"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

func TestAddAndRemoveStep(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.startProvider(provider.Options{})
		r.compose(false)
		r.create(r.names, fields{"login": "inline", "password": "a-literal-password"})
		r.until("ready", xr.ready)
		r.steady()
		before := r.look()

		r.compose(r.with)
		r.reconcile()
		r.until("a new revision has written nothing", func(x xr) bool {
			return x.composed["db"].GetResourceVersion() == before[x.name].composed["db"].GetResourceVersion()
		})
		r.set(fields{"region": nil, "password": nil})
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		held := func(x xr) bool { return x.reports("ChangesAccepted", "password") }
		r.until("the random password is held, since the live one is weak", held)
		r.unharmed()

		// The function stores nothing, so all that it held back lands when it goes.
		// Its conditions stay as they last were.
		r.compose(false)
		r.until("the bad render is applied", func(x xr) bool { return x.duplicated() && held(x) })
	})
}

func TestFunctionKilled(t *testing.T) {
	scenario(t, many, func(r *run) {
		parameters := fields{"externalName": "readable", "login": "inline"}
		r.startProvider(provider.Options{})
		r.compose(r.with)
		r.create(r.names[:many/2], parameters)
		r.untilOf(r.names[:1], "the rollout has begun", func(x xr) bool { return len(x.composed) > 0 })

		r.must(controlPlane.Function.Kill())
		r.create(r.names[many/2:], parameters)
		r.untilOf(r.names[:1], "the provider has gone on alone", func(x xr) bool { return x.Creates > 0 || x.composed["db"] == nil })
		r.must(controlPlane.Function.Start(r.t.Context()))

		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
		}
	})
}
