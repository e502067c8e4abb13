package e2e

import (
	"errors"
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/test/e2e/moto"
)

// This provider does not leak a VPC whose region changes. It stops managing it.
const refusals = "the provider wants to replace each VPC, and refuses all updates"

func (x xr) refused() bool {
	return strings.Contains(condition(x.composed["db"], "Synced").message, "prevent_destroy")
}

func (r *awsRun) survivesRestart() {
	r.t.Helper()
	r.until("ready", xr.ready)
	r.restartProvider()
	r.providerHasLooked()
	r.unharmed()
	r.until("each XR has its VPC", func(x xr) bool { return x.Creates == 1 })
}

func (r *awsRun) carelessName(name string) {
	r.t.Helper()
	r.startVPCs(fields{"externalName": name})
	r.until("the provider has seen its one VPC", func(x xr) bool {
		return x.Creates == 1 && get(x.composed["db"], "status", "atProvider", "id") != ""
	})
	if r.with {
		r.survivesRestart()
		return
	}
	// The provider remembers a VPC, and puts its name back, until it restarts.
	r.must(r.stopProvider())
	r.until("the render is applied", func(x xr) bool { return x.externalName() == name })
	r.forgetPendingCreates()
	r.restartProvider()
	r.damaged("each XR has a second VPC after a provider restart", xr.duplicated)
}

func TestUpjetReadableName(t *testing.T) {
	awsScenario(t, func(r *awsRun) { r.carelessName("readable") })
}

func TestUpjetBlankName(t *testing.T) {
	awsScenario(t, func(r *awsRun) { r.carelessName("") })
}

// With no region, the provider looks in us-east-1.
func TestUpjetRegionDisappears(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		r.startVPCs(fields{"region": "eu-west-1"})
		r.until("ready", xr.ready)
		r.set(fields{"region": nil})
		if r.damaged(refusals, xr.refused) {
			return
		}
		r.until("the region is filled in", func(x xr) bool {
			isBlank := get(x.object, "spec", "parameters", "region") == ""
			return isBlank && x.forProvider("region") == "eu-west-1" && strings.Contains(condition(x.object, "ChangesAccepted").message, ": kept ")
		})
		r.survivesRestart()
	})
}

func TestUpjetRegionChanges(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		r.startVPCs(nil)
		r.until("ready", xr.ready)
		r.set(fields{"region": "eu-west-1"})
		if r.damaged(refusals, xr.refused) {
			return
		}
		r.until("the move is held", func(x xr) bool { return x.holds("db:region=eu-west-1") })
		r.survivesRestart()

		r.annotate(r.names, "allow", "db:region=eu-west-1")
		r.until("the provider's refusal is reported", func(x xr) bool { return x.accepted() && x.reports("ResourcesSafe", "needs a replacement") })
	})
}

func TestUpjetProviderConfig(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		// A Terraform provider that has seen the other account upsets the scenarios that follow.
		own, err := startTerraform(r.t.Context())
		r.must(err)
		defer func() { r.must(own.Kill()) }()
		r.terraform = own.Address

		r.startVPCs(nil)
		r.until("ready", xr.ready)
		r.set(fields{"account": moto.OtherAccount})
		if r.damaged("each XR has a second VPC, in the other account", xr.duplicated) {
			return
		}
		r.until("the move is held", func(x xr) bool { return x.holds("db:spec.providerConfigRef.name=" + moto.OtherAccount) })
		r.survivesRestart()
	})
}

func TestUpjetNewBucketInARegionThatWaits(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		// logsOf returns where S3 has an XR's new bucket. It names no region for us-east-1.
		logsOf := func(x xr) (exists, inEurope bool) {
			location, err := r.moto.Get(r.t.Context(), r.cloudName(x.name)+"-logs?location")
			if errors.Is(err, moto.ErrNotFound) {
				return false, false
			}
			r.must(err)
			return true, strings.Contains(location, "eu-west-1")
		}
		r.startVPCs(nil)
		r.until("ready", xr.ready)
		r.set(fields{"region": "eu-west-1", "logs": true})
		if r.damaged("each bucket is created in the wrong region", func(x xr) bool { _, inEurope := logsOf(x); return inEurope }) {
			return
		}
		r.until("the move is held, and the bucket with it", func(x xr) bool {
			return x.holds("db:region=eu-west-1") && x.reports("ChangesAccepted", "logs: held: it is not created")
		})
		r.unharmed()
		r.until("there is no bucket", func(x xr) bool { exists, _ := logsOf(x); return !exists && x.composed["logs"] == nil })

		r.set(fields{"region": "us-east-1"})
		r.until("the revert creates it beside the VPC", func(x xr) bool {
			exists, inEurope := logsOf(x)
			return exists && !inEurope && x.accepted()
		})
	})
}

func TestUpjetDroppedBucket(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		r.startAWS(fields{"kind": "Bucket"})
		r.until("ready", xr.ready)
		r.fillBuckets()
		r.set(fields{"dropped": true})
		if r.damaged("each bucket is deleted, with the object in it", xr.deleted) {
			return
		}
		r.until("the deletion is held", func(x xr) bool { return x.holds("db:delete") })
		r.providerHasLooked()
		r.unharmed()

		r.annotate(r.names, "allow", "db:delete")
		r.until("the bucket is deleted", func(x xr) bool { return x.deleted() && x.composed["db"] == nil })
	})
}

// The provider names the observed bucket after its object, and so owns the name.
func TestUpjetTakeover(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		for _, name := range r.names {
			r.must(r.moto.Put(r.t.Context(), r.cloudName(name), ""))
		}
		r.fillBuckets()
		tagged := func(bucket string) bool {
			tags, err := r.moto.Get(r.t.Context(), bucket+"?tagging")
			if !errors.Is(err, moto.ErrNotFound) {
				r.must(err)
			}
			return strings.Contains(tags, "Name")
		}
		r.startAWS(fields{"kind": "Bucket", "policies": []string{"Observe"}})
		r.until("ready", xr.ready)
		r.must(r.stopProvider())
		r.set(fields{"externalName": "XR-own", "policies": []string{"*"}})

		if r.with {
			r.until("the takeover waits", func(x xr) bool { return x.holds("db:external-name=" + r.cloudName(x.name) + "-own") })
			r.restartProvider()
			r.providerHasLooked()
			r.unharmed()
			r.must(r.stopProvider())
			for _, name := range r.names {
				r.annotate([]string{name}, "allow", "db:spec.managementPolicies=*, db:external-name="+r.cloudName(name)+"-own")
			}
		}
		r.until("the render is applied", func(x xr) bool { return strings.HasSuffix(x.externalName(), "-own") })
		r.restartProvider()
		r.until("each XR has a bucket of its own, and the shared one is as it was", func(x xr) bool {
			if r.checkHarm(x); tagged(r.cloudName(x.name)) {
				r.t.Fatalf("the provider has changed the shared bucket\n%s", x)
			}
			return tagged(r.cloudName(x.name) + "-own")
		})
		r.outcome = "no damage"
	})
}

func TestUpjetPassword(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		r.startClusters()
		r.until("each cluster exists", func(x xr) bool { return x.Creates > 0 })
		if r.damaged("each cluster has another password than its Secret", func(x xr) bool { return !x.logsIn() }) {
			return
		}
		r.until("ready", xr.ready)
		r.unharmed()

		before := r.look()
		r.passwordChanges++
		r.annotate(r.names, "rotate", "1")
		r.until("the Secret is rotated", func(x xr) bool { return x.secret("credentials", "password") != before[x.name].database.Password })
		r.providerHasLooked()
		r.until("moto has received the new password", func(x xr) bool { return x.PasswordChanges == 1 && x.logsIn() })
		r.providerHasLooked() // Only now does it say that an update is running.
		r.until("the provider has finished", func(x xr) bool { return condition(x.composed["db"], "AsyncOperation").reason == "Finished" })
		r.providerHasLooked()
		r.unharmed()
	})
}
