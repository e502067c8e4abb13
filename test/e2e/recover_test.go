package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

const generating = "generate: [{name: app, resource: credentials, key: password, alsoIn: [app, db]}]\n"

// prepareForLoss follows the guide as far as a cluster that has its first snapshot.
func (r *run) prepareForLoss() *guide {
	r.t.Helper()
	g := r.guide("recovering.md", 3)
	r.input, r.seeded = g.inputs[0]+generating, true
	g.follow(1)
	g.follow(2)
	return g
}

// replaceCluster goes on in a second control plane, with an empty etcd. The cloud stays.
func (r *run) replaceCluster() {
	r.t.Helper()
	r.cleanUp()
	lost := controlPlane
	dir, err := os.MkdirTemp(lost.Dir, "rebuilt-")
	r.must(err)
	r.t.Cleanup(func() {
		if err := controlPlane.Stop(); err != nil {
			r.t.Error(err)
		}
		controlPlane = lost
	})
	r.must(startPlane(lost.Bin, dir))
	r.createNamespace(r.namespace)
}

func (r *run) waitForSnapshot(names []string) {
	r.t.Helper()
	r.untilOf(names, "each XR waits for its snapshot", func(x xr) bool {
		if delete(x.composed, "connection"); len(x.composed) > 0 || x.ready() {
			r.t.Fatalf("want nothing to be created\n%s", x)
		}
		return x.reports("ChangesAccepted", "it may be in the snapshot")
	})
}

func TestLostCluster(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.composes("example.org/v1", "Database")
		g, claims := r.prepareForLoss(), r.beside()
		claims.legacy, claims.names = true, []string{"claim-0", "claim-1", "claim-2"}
		flat := fields{"generated": true, "login": "reference", "region": "eu-west-1"}
		nesting := fields{"generated": true, "login": "inline", "nested": fields{"region": "eu-west-1", "dropped": true, "subnets": true}}
		fromGit := func(step bool, names []string) {
			r.startProvider(provider.Options{})
			r.compose(step)
			claims.compose(step)
			claims.create(names, flat)
		}
		fromGit(true, claims.names)
		r.create(r.names, nesting)
		r.until("ready", xr.ready)
		// The password of a rotation comes back, though Git no longer has its token.
		claims.until("ready", xr.ready)
		claims.passwordChanges++
		claims.annotate(claims.names, "rotate", "1")
		claims.until("rotated", func(x xr) bool { return x.lockedOut() && x.logsIn() })
		g.follow(1)
		before := r.look()
		text, err := os.ReadFile(filepath.Join(g.dir, "snapshot.yaml"))
		r.must(err)
		for _, x := range before {
			if !strings.Contains(string(text), x.database.ID) || strings.Contains(string(text), x.database.Password) || strings.Contains(string(text), get(x.composed["credentials"], "data", "password")) {
				t.Fatalf("want the name of %s and not its password in:\n%s", x.name, text)
			}
		}

		claims.cleanUp()
		r.replaceCluster()
		fromGit(r.with, claims.names[:1])
		r.killedHalfWay(func(names []string) { r.create(names, nesting) }, func(x xr) bool { return get(x.object, "status", "rendered") != "" })
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		r.waitForSnapshot(r.names)
		claims.waitForSnapshot(claims.names[:1])
		g.follow(2)
		claims.create(claims.names[1:], flat) // These come after it.
		g.follow(3)
		claims.unharmed()
		r.unharmed()
		r.until("each nested XR has its old name", func(x xr) bool { return x.composed["nested"].GetName() == before[x.name].composed["nested"].GetName() })

		r.names = []string{"made-since"}
		r.create(r.names, flat)
		r.until("a new XR is created as usual", func(x xr) bool { return x.ready() && x.Creates == 1 && x.logsIn() })
	})
}

// One XR is a VPC, which the cloud names, and the others are RDS clusters with a password.
func TestUpjetLostCluster(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		g, generates := r.prepareForLoss(), r.names[1:]
		r.survey = func(world map[string]*xr) {
			r.surveyVPCs(world)
			r.surveyClusters(world)
		}
		fromGit := func(step bool) {
			r.restartProvider()
			r.compose(step)
			r.create(r.names[:1], fields{"kind": "VPC"})
			r.create(generates, fields{"kind": "Cluster", "login": "reference", "generated": true})
		}
		fromGit(true)
		r.until("ready", xr.ready)
		g.follow(1)

		r.replaceCluster()
		r.must(controlPlane.Define(awsCRDs))
		fromGit(r.with)
		wrongPassword := func(x xr) bool { return x.composed["credentials"] != nil && x.database.Password != "" && !x.logsIn() }
		if r.damaged("a second VPC, and each cluster has another password than its Secret", func(x xr) bool { return x.duplicated() || wrongPassword(x) }) {
			return
		}
		r.waitForSnapshot(r.names)
		r.must(controlPlane.Function.Kill())
		g.follow(2)
		r.must(controlPlane.Function.Start(t.Context()))
		g.follow(3)
		r.providerHasLooked()
		r.until("the provider has finished", func(x xr) bool { return condition(x.composed["db"], "AsyncOperation").reason != "Ongoing" })
		r.providerHasLooked()
		r.unharmed()
	})
}
