package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
	"github.com/functionpreserve/function-preserve/test/e2e/provider/legacy"
)

const (
	adoptFrom      = "preserve.fn.crossplane.io/adopt-from"
	handOverTo     = "preserve.fn.crossplane.io/hand-over-to"
	bothWays       = "from: [{apiVersion: example.org/v1, kind: Database}], to: [{apiVersion: example.org/v1, kind: Database}]"
	amongDatabases = "adopt: {" + bothWays + "}"
)

// A handOver has the old XRs, and the new ones of the same names. They share a cloud.
type handOver struct {
	old, heir  *run
	parameters fields
	// oneWriter checks that there never were two.
	oneWriter func()
}

// withRandomPassword returns parameters with a password that differs on every render. Without the
// function that never settles, and would hide the damage that these scenarios are about.
func (r *run) withRandomPassword(parameters fields) fields {
	all := fields{"login": "reference"}
	if maps.Copy(all, parameters); !r.with {
		all["password"] = "a-literal-password"
	}
	return all
}

// beside returns a run with the same cloud, for other XRs.
func (r *run) beside() *run {
	other := *r
	other.stopProvider = nil
	return &other
}

// startMove builds XRs in a second namespace, to be handed over to the run's.
func (r *run) startMove(input string, parameters fields) *handOver {
	r.t.Helper()
	r.input = input
	h := &handOver{old: r.beside(), heir: r, parameters: parameters}
	h.old.namespace = r.createNamespace("")
	h.start(parameters, provider.Options{Namespaces: []string{h.old.namespace}})
	return h
}

func (h *handOver) start(parameters fields, o provider.Options) {
	h.heir.t.Helper()
	h.oneWriter = h.heir.watchWriters(h.old.namespace, h.heir.namespace)
	h.heir.startProvider(o)
	h.heir.compose(h.heir.with)
	h.old.compose(h.old.with)
	h.old.create(h.old.names, parameters)
	h.old.until("the old XRs are ready", xr.ready)
	h.heir.rest()
}

// rest stands for the minutes between two steps of a person's, in which an XR's circuit breaker
// recovers. During a hand-over, each write to either XR or its resources counts against both.
func (r *run) rest() {
	r.t.Helper()
	if r.with {
		r.must(controlPlane.RestartCrossplane(r.t.Context(), false))
	}
}

func (r *run) ref(name string) string {
	if r.legacy {
		return "XLegacyDatabase.example.org/" + r.composite(r.look()[name]).GetName()
	}
	return "Database.example.org/" + r.namespace + "/" + name
}

func (h *handOver) offer(name string) {
	h.old.annotate([]string{name}, "hand-over-to", h.heir.ref(name))
}

func (h *handOver) accept(name string) {
	h.heir.create([]string{name}, h.parameters, adoptFrom, h.old.ref(name))
}

// inAnyOrder has some XRs offered first, some made first, and some both at once.
func (h *handOver) inAnyOrder(names []string) {
	h.heir.t.Helper()
	var offered, accepted []string
	for i, name := range names {
		switch i % 3 {
		case 0:
			h.offer(name)
			h.accept(name)
		case 1:
			h.offer(name)
			offered = append(offered, name)
		default:
			h.accept(name)
			accepted = append(accepted, name)
		}
	}
	// The function may be down.
	if h.heir.with && controlPlane.Function.Running() {
		h.old.untilOf(offered, "released", xr.released)
		h.heir.untilOf(accepted, "the new XR waits", func(x xr) bool { return x.reports("ChangesAccepted", "nothing is handed over") && !x.ready() })
	}
	for _, name := range offered {
		h.accept(name)
	}
	for _, name := range accepted {
		h.offer(name)
	}
}

// onlySubnets are the parameters of a nested XR.
var onlySubnets = fields{"region": "us-east-1", "dropped": true, "subnets": true}

var nestedAdvice = regexp.MustCompile(`Give Database.example.org/[^/]+/(\S+) the annotation (\S+): (\S+)\.`)

// offerNested annotates the old nested XRs as the new parents say.
func (h *handOver) offerNested(names []string) {
	h.heir.t.Helper()
	advice := map[string][]string{}
	h.heir.untilOf(names, "each nested XR waits", func(x xr) bool {
		advice[x.name] = nestedAdvice.FindStringSubmatch(condition(x.object, "ChangesAccepted").message)
		return advice[x.name] != nil && x.composed["nested"] == nil
	})
	h.heir.rest()
	for _, told := range advice {
		h.old.patch(h.old.blankXR(told[1]), annotation(told[2], told[3]))
	}
}

func (x xr) released() bool { return x.composed["db"] != nil && controls(x.composed["db"]) == "" }

func (x xr) handedOver() bool { return condition(x.object, "ResourcesSafe").reason == "HandedOver" }

func (x xr) hasDatabase() bool { return x.composed["db"] != nil }

// finish deletes the old XRs once both sides say so, and checks the new ones.
func (h *handOver) finish(names []string) {
	h.heir.t.Helper()
	h.old.untilOf(names, "the old XRs may be deleted", xr.handedOver)
	h.heir.untilOf(names, "the new XRs say so too", xr.handedOver)
	h.heir.rest()
	for _, name := range names {
		h.heir.must(controlPlane.Client.Delete(h.heir.t.Context(), h.old.blankXR(name)))
	}
	h.old.until("the old XRs are gone", func(x xr) bool { return x.object == nil && !x.hasDatabase() })
	h.heir.until("the new XRs have everything", func(x xr) bool { return x.ready() && condition(x.object, "Synced").status == "True" })
	h.heir.annotate(h.heir.names, "adopt-from", nil)
	h.heir.unharmed()
	h.oneWriter()
}

func (r *run) composesClusterScoped() provider.Options {
	r.composes(legacy.Kind.String(), "Instance")
	return provider.Options{Kinds: []provider.Kind{legacy.Kind}}
}

// The Secrets keep their names and their namespace.
func TestClaimBecomesNamespacedXR(t *testing.T) {
	scenario(t, many, func(r *run) {
		g := r.guide(5, "moving.md")
		h := &handOver{old: r.beside(), heir: r, parameters: r.withRandomPassword(nil)}
		h.old.legacy, h.old.kinds, h.old.input, r.input = true, nil, g.inputs[0], g.inputs[1]
		h.old.composes("v1", "Secret")
		defer h.old.cleanUp()
		h.start(r.withRandomPassword(fields{"clusterScoped": true}), h.old.composesClusterScoped())
		secrets := h.old.look()

		guided, others := r.names[0], r.beside()
		variables := []string{"NAMESPACE=" + r.namespace, "NAME=" + guided}
		file, err := yaml.Marshal(r.newXR(guided, h.parameters))
		r.must(err)
		r.must(os.WriteFile(filepath.Join(g.dir, "database.yaml"), file, 0o600))
		g.follow(1, variables...)
		g.follow(2, variables...)
		others.names = r.names[1:]
		others.killedHalfWay(h.inAnyOrder, xr.hasDatabase)
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		for _, step := range []int{3, 4, 5} {
			g.follow(step, variables...)
		}
		h.finish(others.names)
		r.until("each Secret is the same object", func(x xr) bool {
			return x.composed["credentials"].GetUID() == secrets[x.name].composed["credentials"].GetUID()
		})
	})
}

func TestXRMovesToAnotherNamespace(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.composes("example.org/v1", "Database")
		h := r.startMove(amongDatabases, r.withRandomPassword(fields{"login": "inline", "nested": onlySubnets}))
		defer h.old.cleanUp()
		// The live region stays, though the new XRs ask for none.
		h.parameters = maps.Clone(h.parameters)
		h.parameters["region"] = ""
		r.killedHalfWay(h.inAnyOrder, xr.hasDatabase)
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		h.old.until("the old XRs would lose it", func(x xr) bool { return x.reports("ResourcesSafe", "nested, which is not adopted") })
		h.offerNested(r.names)
		h.finish(r.names)
	})
}

func TestDatabaseMovesUpOutOfNestedXR(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.composes("example.org/v1", "Database")
		r.input = amongDatabases
		oneWriter := r.watchWriters(r.namespace)
		r.start(provider.Options{}, fields{"dropped": true, "nested": r.withRandomPassword(fields{"region": "us-east-1"})})
		r.until("ready", func(x xr) bool { return x.ready() && x.hasDatabase() })
		r.rest()
		before, turn := r.look(), 0
		r.killedHalfWay(func(names []string) {
			for _, name := range names {
				nested := before[name].composed["nested"].GetName()
				up := annotation(adoptFrom, r.ref(nested))
				up["spec"] = fields{"parameters": r.withRandomPassword(fields{"dropped": nil, "nested": nil})}
				if turn++; turn%2 == 0 {
					r.annotate([]string{nested}, "hand-over-to", r.ref(name))
				}
				r.patch(r.blankXR(name), up)
				// Without the function it may be gone by now.
				r.must(client.IgnoreNotFound(r.tryPatch(r.blankXR(nested), annotation(handOverTo, r.ref(name)))))
			}
		}, func(x xr) bool {
			return x.composed["db"] == nil || x.composed["db"].GetUID() != before[x.name].composed["db"].GetUID()
		})
		if r.damaged(deletions, xr.deleted) {
			return
		}
		// An early entry deletes nothing that is still needed.
		r.annotate(r.names, "allow", "nested:delete")
		r.until("the nested XRs are gone", func(x xr) bool { return x.composed["nested"] == nil })
		r.rest()
		r.annotate(r.names, "adopt-from", nil)
		r.unharmed()
		oneWriter()
	})
}

func TestResourceChangesAPIGroup(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.legacy, r.input = true, "moved: [{from: old, to: db}]"
		oneWriter := r.watchWriters(r.namespace)
		r.start(r.composesClusterScoped(), r.withRandomPassword(fields{"key": "old", "clusterScoped": true, "login": "inline"}))
		r.until("ready", xr.ready)
		r.rest()
		r.killedHalfWay(func(names []string) {
			for _, name := range names {
				r.patch(r.blankXR(name), fields{"spec": fields{"parameters": fields{"key": nil, "clusterScoped": nil}}})
			}
		}, xr.hasDatabase)
		if r.damaged(deletions, xr.deleted) {
			return
		}
		r.until("the old objects are gone", func(x xr) bool { return x.composed["old"] == nil && x.hasDatabase() })
		r.unharmed()
		oneWriter()
	})
}

func TestHandOverIsCalledOffInTime(t *testing.T) {
	scenario(t, many, func(r *run) {
		r.input = amongDatabases + "\nprofile: Strict"
		oneWriter := r.watchWriters(r.namespace)
		parameters := r.withRandomPassword(nil)
		if r.with {
			parameters["externalName"] = "readable" // A released resource must not be taken for an import.
		}
		r.start(provider.Options{}, parameters)
		r.until("ready", xr.ready)
		for _, name := range r.names {
			r.annotate([]string{name}, "hand-over-to", r.ref(name+"-new"))
		}
		r.until("released", func(x xr) bool { return x.released() == r.with })
		r.killedHalfWay(func(names []string) { r.annotate(names, "hand-over-to", nil) }, func(x xr) bool { return !x.released() })
		r.set(fields{"storage": 30})
		r.until("the old XRs manage their databases", func(x xr) bool { return x.database.Storage == 30 && (x.accepted() || !r.with) })
		r.unharmed()
		oneWriter()
	})
}

// Half are called off after the adoption, and half while it happens. Either XR may win that race.
func TestHandOverIsCalledOffLate(t *testing.T) {
	scenario(t, many, func(r *run) {
		h := r.startMove(amongDatabases, r.withRandomPassword(nil))
		defer h.old.cleanUp()
		late, racing := r.names[:many/2], r.names[many/2:]
		h.inAnyOrder(late)
		if !r.with {
			h.inAnyOrder(racing)
			r.damaged(duplicates, xr.duplicated)
			return
		}
		r.untilOf(late, "adopted", xr.handedOver)
		r.rest()
		for _, name := range racing {
			h.offer(name)
		}
		h.old.untilOf(racing, "released", xr.released)
		h.old.killedHalfWay(func(names []string) {
			for _, name := range names {
				if name >= racing[0] {
					h.accept(name)
				}
				h.old.annotate([]string{name}, "hand-over-to", nil)
			}
		}, xr.staysReleased)
		h.old.untilOf(late, "the old XRs stay released", xr.staysReleased)
		h.old.reconcile()
		r.reconcile()
		lost := map[string]bool{}
		for name, x := range r.look() {
			if lost[name] = !x.hasDatabase() || x.released(); lost[name] {
				r.must(controlPlane.Client.Delete(t.Context(), x.object))
			}
		}
		h.old.until("the old XRs have what the new ones did not get", func(x xr) bool {
			r.checkHarm(x)
			return x.released() != lost[x.name]
		})

		r.names = late
		r.set(fields{"storage": 30})
		r.until("the new XRs manage their databases", func(x xr) bool { return x.database.Storage == 30 })
		r.unharmed()
		h.oneWriter()
	})
}

// The steps are those of "Call it off" in docs/adoption.md.
func TestHandOverIsUndone(t *testing.T) {
	scenario(t, few, func(r *run) {
		r.composes("example.org/v1", "Database")
		h := r.startMove(amongDatabases, r.withRandomPassword(fields{"nested": onlySubnets}))
		defer h.old.cleanUp()
		h.inAnyOrder(r.names)
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		h.offerNested(r.names)
		r.until("adopted", xr.handedOver)
		r.rest()

		turnRound := func(old, heir string) {
			r.annotate([]string{heir}, "hand-over-to", h.old.ref(old))
			r.annotate([]string{heir}, "adopt-from", nil)
			h.old.patch(h.old.blankXR(old), fields{"metadata": fields{"annotations": fields{handOverTo: nil, adoptFrom: r.ref(heir)}}})
		}
		old := h.old.look()
		for name, x := range r.look() {
			turnRound(old[name].composed["nested"].GetName(), x.composed["nested"].GetName())
			turnRound(name, name)
		}
		// The reason alone may be left from the way there.
		r.until("the new XRs may be deleted", func(x xr) bool {
			return x.handedOver() && strings.Contains(condition(x.object, "ResourcesSafe").message, "so "+r.ref(x.name)+" may be deleted")
		})
		back := &handOver{old: r, heir: h.old, oneWriter: h.oneWriter}
		back.finish(r.names)
		h.old.set(fields{"storage": 30})
		h.old.until("the old XRs manage their resources", func(x xr) bool { return x.database.Storage == 30 && controls(x.composed["subnets"]) != "" })
		r.outcome, r.reconciles = h.old.outcome, h.old.reconciles
	})
}

func (x xr) staysReleased() bool {
	return x.released() && strings.Contains(condition(x.object, "ChangesAccepted").message, "it stays released")
}

func TestPasswordInConnectionSecretIsNamed(t *testing.T) {
	scenario(t, many, func(r *run) {
		h := r.startMove(amongDatabases, fields{"cloudPassword": true})
		defer h.old.cleanUp()
		r.killedHalfWay(h.inAnyOrder, xr.hasDatabase)
		if r.damaged(duplicates, xr.duplicated) {
			return
		}
		for _, side := range []*run{h.old, r} {
			side.until("the loss is named", func(x xr) bool {
				return x.reports("ResourcesSafe", "would lose the secret at db connectionDetails.password")
			})
		}
		for name, x := range r.look() {
			r.patch(object("v1", "Secret", r.namespace, name+"-endpoint"), fields{"stringData": fields{"password": x.database.Password}})
		}
		r.reconcile() // Crossplane does not watch an XR's own connection Secrets.
		h.finish(r.names)
	})
}
