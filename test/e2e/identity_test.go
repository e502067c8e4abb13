package e2e

import (
	"testing"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

const (
	duplicates = "each XR has a duplicate"
	deletions  = "each database is deleted"
	lockOuts   = "each password changes"
)

func TestReadableName(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{}, fields{"externalName": "readable"})
		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
			r.until("the provider's name needs nobody", xr.accepted)
		}
	})
}

func TestReadableNameAsync(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{Async: true}, fields{"externalName": "readable"})
		r.until("each database exists", func(x xr) bool { return x.Creates > 0 })
		if r.with {
			r.unharmed()
			r.startProvider(provider.Options{Async: true})
			r.unharmed()
			return
		}
		// The provider remembers the ID until it restarts. Once it is gone, nothing
		// puts back the name that each render overwrites.
		r.must(r.stopProvider())
		r.until("the ID is overwritten", func(x xr) bool { return x.externalName() == "readable" })
		r.forgetPendingCreates()
		r.startProvider(provider.Options{Async: true})
		r.damaged(duplicates, xr.duplicated)
	})
}

// forgetPendingCreates does what an operator must after a provider is stopped in
// the middle of a create.
func (r *run) forgetPendingCreates() {
	r.t.Helper()
	for _, x := range r.look() {
		r.patch(x.composed["db"], annotation("crossplane.io/external-create-pending", nil))
	}
}

func TestBlankName(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.start(provider.Options{Lag: 2}, fields{"externalName": ""})
		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
		}
	})
}

func TestRegionDisappears(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, nil)
		r.until("ready", xr.ready)
		r.set(fields{"region": nil})
		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
			r.until("the region stays", func(x xr) bool { return x.accepted() && x.forProvider("region") == "us-east-1" })
		}
	})
}

func TestRegionChanges(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, nil)
		r.until("ready", xr.ready)
		events := controlPlane.Log.Events()
		r.set(fields{"region": "eu-west-1"})
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		r.until("the move is held whole, with an event", func(x xr) bool {
			return x.holds("db:region=eu-west-1") && x.forProvider("zone") == "us-east-1a" && controlPlane.Log.Events() > events
		})
		r.unharmed()

		r.annotate(r.names, "allow", "db:region=eu-west-1")
		r.until("the move is applied", func(x xr) bool {
			return x.accepted() && x.Creates == 2 && x.forProvider("region") == "eu-west-1" && x.forProvider("zone") == "eu-west-1a"
		})
	})
}

func TestMistypedRegion(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.start(provider.Options{}, fields{"region": "us-eats-1"})
		r.until("the create fails", func(x xr) bool { return condition(x.composed["db"], "Synced").status == "False" })
		r.set(fields{"region": "us-east-1"})
		r.until("the correction needs no approval", func(x xr) bool { return x.ready() && x.database.Region == "us-east-1" })

		// The same typo is not harmless once the database exists.
		r.set(fields{"region": "us-eats-1"})
		if !r.damaged("the typo, made again, cuts off each database", func(x xr) bool { return condition(x.composed["db"], "Synced").status == "False" }) {
			r.until("the typo is held", func(x xr) bool { return x.holds("db:region=us-eats-1") })
			r.unharmed()
		}
	})
}
