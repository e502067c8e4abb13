package soak

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"
)

var (
	lifecycles = flag.Uint64("lifecycles", 200, "How many lifecycles to run.")
	firstSeed  = flag.Uint64("seed", 0, "The seed of the first.")
)

const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

func newWorld(seed uint64, last step) *world {
	w := &world{
		Rand: rand.New(rand.NewPCG(seed, 0)), step: last, cloud: map[string]*database{},
		api:   apiServer{history: map[string][]version{}, cached: map[string]int{}},
		xr:    object{"apiVersion": "example.org/v1", "kind": "App", "metadata": object{"name": "orders", "namespace": "shop"}},
		input: object{},
	}
	w.storesName = w.IntN(4) > 0
	w.template = template{
		region: home, regionKey: "REGION", host: "one", key: pick(w, "password", "DB_PASS"), users: []string{"admin"}, userField: pick(w, "name", "login", "username"),
		alphabet: pick(w, alphanumeric, alphanumeric+"!%&*+/:;<=?@_"), length: pick(w, 12, 16, 24),
		generated: w.IntN(3) == 0, inline: w.maybe(), wrapped: w.IntN(4) == 0, plainCopies: w.maybe(), hashed: w.IntN(3) == 0,
		env: []string{"AWS_REGION", "DB_PASSWORD"}, args: pick(w, []string{"--port"}, []string{"--port", "--requirepass"}),
	}
	w.generator = generator{keyed: w.IntN(3) == 0, logins: []string{w.random()}, aged: w.maybe()}
	w.newGeneration()
	if w.storesName {
		w.name = pick[any](w, nil, "", "readable")
	}
	if w.generated {
		w.input["generate"] = []any{object{"name": "db", "resource": "credentials", "key": w.key, "alsoIn": []any{"app", "config", "db", "deployment"}}}
	}
	field := func(path, policy string) any { return object{"path": path, "policy": policy} }
	w.input["rules"] = []any{object{"fields": pick(w, []any{},
		[]any{field("spec.template", "Fill"), field("data[*]", "Warn")},
		[]any{field("spec.forProvider.tags", "Warn"), field("spec.template.spec.containers[*].args[*]", "Warn"), field("spec.template.spec.containers[*].env[*].value", "Warn")},
		[]any{field("spec.forProvider.tags", "Hold"), field("spec.forProvider.manifest.data", "Hold"), field("spec.forProvider.values.users[*].password", "Fill")},
	)}}
	w.newPlatform()
	w.newServices()
	w.inventory = inventory{hasInventory: w.IntN(3) == 0, chart: "redis", volume: "data", roleKey: "role", topicProject: projects[0], archives: []string{"scratch", "invoices"}}
	// The checksum of a placeholder is not random.
	w.worker = worker{checksummed: !w.generated && w.IntN(3) == 0, coversHost: w.maybe()}
	w.contents, w.worked = map[string]string{}, map[string]bool{}
	return w
}

// struggle runs some reconciles with bad luck.
func (w *world) struggle() {
	for range w.IntN(5) {
		w.reconcile(true)
	}
}

// settle reconciles until nothing is written, and no event is emitted.
func (w *world) settle() {
	for round := 0; ; round++ {
		before := w.api.writes + w.events
		w.reconcile(false)
		w.provide()
		if w.api.writes+w.events == before {
			w.checkSettled()
			return
		}
		if round == 8 {
			damaged("the writes do not stop")
		}
	}
}

// catch is deferred, and takes the damage that ends a lifecycle.
func catch(harm *damage, story *[]string) {
	if r := recover(); r != nil {
		var ok bool
		if *harm, ok = r.(damage); !ok {
			panic(fmt.Sprint(r, *story))
		}
	}
}

func (w *world) pickEdit() edit {
	switch {
	case w.hasInventory && w.IntN(3) == 0:
		return pick(w, inventoryEdits...)
	case w.served && w.maybe():
		return pick(w, serviceEdits...)
	case w.keyed && w.maybe():
		return pick(w, keyEdits...)
	case w.IntN(4) == 0:
		return pick(w, platformEdits...)
	}
	return pick(w, edits...)
}

// live runs one lifecycle, and returns its damage.
func (w *world) live() (harm damage) {
	defer catch(&harm, &w.story)
	w.struggle()
	w.settle()
	for range 5 {
		var undo []func()
		for i := range 1 + w.IntN(3) {
			e := w.pickEdit()
			if e.alone && i > 0 {
				continue
			}
			if w.tell("%s", e.name); !e.sameGeneration {
				w.newGeneration()
			}
			if end := e.do(w); end != nil {
				undo = append(undo, end)
			}
			if e.alone {
				break
			}
		}
		w.struggle()
		for _, end := range undo {
			end()
		}
		w.settle()
		w.answer()
		w.tell("settled")
	}
	return ""
}

// eachSeed shares the lifecycles among workers. Each stops at its first failure.
func eachSeed(t *testing.T, live func(t *testing.T, seed uint64)) {
	t.Helper()
	workers := uint64(runtime.GOMAXPROCS(0))
	for worker := range workers {
		t.Run(fmt.Sprint("worker=", worker), func(t *testing.T) {
			t.Parallel()
			for seed := *firstSeed + worker; seed < *firstSeed+*lifecycles && !t.Failed(); seed += workers {
				live(t, seed)
			}
		})
	}
}

func TestNoDamage(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) {
		t.Helper()
		w := newWorld(seed, pipelineOf(seed))
		if harm := w.live(); harm != "" {
			t.Errorf("-seed=%d: %s, after: %s", seed, harm, strings.Join(w.story, ", "))
			if *lifecycles == 1 {
				t.Log(w.dump())
			}
		}
	})
}

func (w *world) dump() string {
	all := object{}
	for _, key := range w.api.keys() {
		all[key] = w.api.latest(key).body
	}
	return fmt.Sprintf("%+v\n%v\n%s%s", w.template, w.input, w.said, must(yaml.Marshal(all)))
}

// The oracle must see each kind of damage, or its silence means nothing.
func TestOracleSeesDamage(t *testing.T) {
	spoil := func(key string, change func(o object, live *fnv1.Resource)) step {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			rsp := function(req)
			if r := rsp.GetDesired().GetResources()[key]; r != nil {
				o := r.GetResource().AsMap()
				change(o, req.GetObserved().GetResources()["users"])
				rsp.Desired.Resources[key] = wrap(o)
			}
			return rsp
		}
	}
	without := func(field string) step {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			delete(req.GetInput().GetFields(), field)
			return function(req)
		}
	}
	allowing := func(entry string) step {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			req.Input.Fields["allow"] = must(structpb.NewValue([]any{entry}))
			return neverSpending(req)
		}
	}
	admin := func(users *fnv1.Resource) string {
		return get(append(items(users.GetResource().AsMap(), "spec", "forProvider", "values", "users"), nil)[0], "password")
	}
	for want, faulty := range map[string]step{
		"the writes do not stop": func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse { return response.To(req, 0) },
		"is duplicated":          spoil("db", func(o object, _ *fnv1.Resource) { set(o, "readable", "metadata", "annotations", externalName) }),
		"beyond its reach":       spoil("config", func(o object, users *fnv1.Resource) { set(o, admin(users), "data", "note") }),
		"does not log in": spoil("app", func(o object, _ *fnv1.Resource) {
			set(o, b64("host=one password=wrong sslmode=require"), "data", "dsn")
		}),
		"is not that of their":  spoil("htpasswd", func(o object, _ *fnv1.Resource) { set(o, b64("admin:$apr1$a$b"), "data", "auth") }),
		"changes unasked":       spoil("users", func(o object, _ *fnv1.Resource) { set(o, "", "metadata", "resourceVersion") }),
		"has come in part":      spoil("keys", func(o object, _ *fnv1.Resource) { set(o, b64("0"), "data", "user") }),
		"do not verify":         spoil("ca", func(o object, _ *fnv1.Resource) { set(o, "", "data", "ca.key") }),
		"token differs":         spoil("hook", func(o object, _ *fnv1.Resource) { set(o, "a", "spec", "forProvider", "authToken") }),
		"names another bucket":  spoil("hook", func(o object, _ *fnv1.Resource) { set(o, "a", "spec", "forProvider", "policy") }),
		"edit does not arrive":  spoil("keys", func(o object, _ *fnv1.Resource) { set(o, "", "metadata", "annotations", seen) }),
		"does not follow":       without("rules"),
		"the Usage is missing":  without("protect"),
		"is in another account": allowing("*:spec.providerConfigRef.name=staging"),
		"store is deleted":      allowing("store:delete"),
		"deployment is deleted": allowing("deployment:delete"),
		"db is deleted":         allowing("db:delete"),
		"is not rotated": func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			delete(req.GetObserved().GetComposite().GetResource().GetFields()["metadata"].GetStructValue().GetFields(), "annotations")
			return function(req)
		},
		"a secret is printed": func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			rsp := function(req)
			rsp.Conditions[1].Message = new(admin(req.GetObserved().GetResources()["users"]))
			return rsp
		},

		"is written to config":       asRendered("config"),
		"another password than":      spoil("config", func(o object, _ *fnv1.Resource) { set(o, "auth=wrong", "data", "connection") }),
		"was not rendered with":      copiesLivePassword,
		"the pods miss a change":     withChecksum(func(any) string { return "0" }),
		"restart for nothing":        withChecksum(func(generation any) string { return fmt.Sprint(generation) }),
		"password is undone":         spoil("cache", func(o object, _ *fnv1.Resource) { set(o, b64("wrong"), "data", "password") }),
		"passes Strict":              without("profile"),
		"password differs in":        unedited("redis"),
		"password does not arrive":   unedited("cache", "queue", "redis"),
		"user does not arrive":       unedited("mail"),
		"gets the old password":      spoil("mail", func(o object, _ *fnv1.Resource) { set(o, b64("same"), "data", "password") }),
		"in client changes":          asRendered("client"),
		"has left its file":          spoil("client", func(o object, _ *fnv1.Resource) { set(o, b64("[client]"), "data", "my.cnf") }),
		"encryption key is lost":     asRendered("vault"),
		"takes the new name":         spoil("vault", func(o object, _ *fnv1.Resource) { set(o, b64("other"), "data", renamedKey) }),
		"the token is lost":          spoil("vault", func(o object, _ *fnv1.Resource) { set(o, b64("changeme"), "data", "token") }),
		"vault is deleted":           allowing("vault:delete"),
		"nothing says that":          silent,
		"accepts the empty password": passesBlanks("htpasswd"),
		"has no password":            passesBlanks("users"),
		"a new password is drawn":    forgetful,

		"role is deleted":              allowing("role:delete"),
		"a second role is created":     asRendered("app-role"),
		"becomes another archive":      asRendered("archive-0"),
		"gets another chart":           asRendered("chart"),
		"has no volume":                asRendered("indexer"),
		"is created where it waits":    asRendered("logs"),
		"loses its safety catch":       asRendered("table"),
		"the revocation does not":      withRule(object{"match": object{"names": []any{"ssh"}}, "deletion": "Hold"}),
		"one paste does not let it go": silent,
		"the sandbox goes unasked":     neverSpending,
		"the topic moves unasked":      neverSpending,
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(300) {
				if strings.Contains(string(newWorld(seed, faulty).live()), want) {
					return
				}
			}
			t.Error("no lifecycle ends with this damage")
		})
	}
}
