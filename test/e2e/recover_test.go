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
	g := r.guide(3, "recovering.md")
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

// The snapshot finds three hand-overs: one before its last step, one whose nested XR has not
// been offered, and one whose new XR has not been made.
func TestLostDuringHandOver(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.composes("example.org/v1", "Database")
		g := r.prepareForLoss()
		h := r.startMove(generating+"adopt: {snapshots: preserve-state, "+bothWays+"}", fields{"generated": true, "login": "inline", "nested": onlySubnets})
		defer h.old.cleanUp()
		adopted, halfWay, offered := r.names[:1], r.names[1:2], r.names[2:]
		if !r.with {
			h.inAnyOrder(r.names)
			r.damaged(duplicates, xr.duplicated)
			return
		}
		h.inAnyOrder(r.names[:2])
		h.offer(offered[0])
		h.offerNested(adopted)
		r.untilOf(adopted, "adopted", xr.handedOver)
		r.untilOf(halfWay, "only the nested XR is left", func(x xr) bool { return x.wouldLose() == "nested, which is not adopted" })
		h.old.untilOf(offered, "released", xr.released)
		g.follow(1)

		r.cleanUp()
		h.old.cleanUp()
		r.replaceCluster()
		r.createNamespace(h.old.namespace)
		oneWriter := r.watchWriters(h.old.namespace, r.namespace)
		r.startProvider(provider.Options{Namespaces: []string{h.old.namespace}})
		r.compose(true)
		h.old.compose(true)
		g.follow(2)
		for _, name := range r.names {
			h.accept(name)
		}
		h.old.create(r.names, h.parameters)
		h.old.until("the old XRs have what the snapshot gives them", func(x xr) bool {
			return x.composed["nested"] != nil && x.composed["credentials"] != nil &&
				(x.name == adopted[0] || x.composed["subnets"] != nil) && (x.name != offered[0] || x.ready())
		})
		for _, name := range r.names {
			h.offer(name)
		}
		h.offerNested(r.names)
		const record = "the record of resources that it renders or lists, but does not have"
		want := map[string]string{adopted[0]: "what nested has not handed over itself; " + record, halfWay[0]: record}
		h.old.until("no other loss is named", func(x xr) bool {
			if x.name == adopted[0] && (xr{object: x.composed["nested"]}).wouldLose() != record {
				return false
			}
			return x.wouldLose() == want[x.name] && x.handedOver() == (x.name == offered[0])
		})
		r.rest()
		h.old.cleanUp()
		h.old.until("the old XRs are gone", func(x xr) bool { return x.object == nil && len(x.composed) == 0 })
		r.annotate(r.names, "adopt-from", nil)
		r.unharmed()
		oneWriter()
	})
}

// wouldLose returns what an XR says that deleting the old XR of its hand-over would lose.
func (x xr) wouldLose() string {
	_, lost, _ := strings.Cut(condition(x.object, "ResourcesSafe").message, "That would lose ")
	lost, _, _ = strings.Cut(lost, ".")
	return lost
}

// One XR has a nested one with a VPC, which the cloud names, and the others are RDS clusters with a password.
func TestUpjetLostCluster(t *testing.T) {
	awsScenario(t, func(r *awsRun) {
		r.composes("example.org/v1", "Database")
		g, generates := r.prepareForLoss(), r.names[1:]
		r.survey = func(world map[string]*xr) {
			r.surveyVPCs(world)
			r.surveyClusters(world)
		}
		fromGit := func(step bool) {
			r.restartProvider()
			r.compose(step)
			r.create(r.names[:1], fields{"kind": "VPC", "dropped": true, "nested": fields{"kind": "VPC"}})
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
