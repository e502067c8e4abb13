package preserve

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	withSymbols  = alphanumeric + `!"#%&'*+,-./:;<=>?@[\]^_|~`
)

func randomText(r *rand.Rand, alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func jsonEscape(s string) string {
	b, _ := json.Marshal(s) //nolint:errchkjson // A string always encodes.
	return string(b[1 : len(b)-1])
}

// eachSeed runs check with seeded randomness.
func eachSeed(t *testing.T, seeds int, check func(t *testing.T, b builder, r *rand.Rand)) {
	t.Helper()
	b := newBuilder(t)
	for seed := range uint64(seeds) {
		if !t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			b.tb = t
			check(t, b, rand.New(rand.NewPCG(seed, 0)))
		}) {
			return
		}
	}
}

// withCopies returns resources that hold a password in every kind of place.
func withCopies(password, host string) map[string]object {
	link := "postgres://app:" + url.QueryEscape(password) + "@" + host + "/app"
	return map[string]object{
		"credentials": {"like": "secret", "metadata.name": "credentials", "data": object{"password": b64(password)}},
		"app": {"like": "secret", "metadata.name": "app", "data": object{
			"url": b64(link), "config": b64(`{"host": "` + host + `", "password": "` + jsonEscape(password) + `"}`),
		}},
		"db":      {"like": "rds", "spec.forProvider.password": password},
		"release": {"like": "helm", "spec.forProvider.values": object{"url": link, "authPassword": b64(password)}},
	}
}

// junk returns data of any shape that no guard covers.
func junk(r *rand.Rand, depth int) any {
	switch r.IntN(7 - 2*min(depth/3, 1)) {
	case 0:
		return nil
	case 1:
		return float64(r.IntN(3))
	case 2:
		return r.IntN(2) == 0
	case 3, 4:
		return pick(r, "", "<no value>", "é\n", randomText(r, withSymbols, 20))
	case 5:
		return []any{junk(r, depth+1), junk(r, depth+1)}
	}
	key := func() string {
		return pick(r, "name", "key", "value", "region", "aRef", "data", "manifest", "metadata")
	}
	return object{key(): junk(r, depth+1), key(): junk(r, depth+1)}
}

// carelessRender returns a random mix of mistakes and policies, and its passwords.
func carelessRender(r *rand.Rand) (f fixture, passwords []string) {
	passwords = []string{randomText(r, pick(r, alphanumeric, withSymbols), 16), randomText(r, pick(r, alphanumeric, withSymbols), 16)}
	f = fixture{Observed: withCopies(passwords[0], "old"), Desired: withCopies(passwords[1], pick(r, "old", "new"))}
	f.Desired["db"]["@name"] = pick(r, "db-7QZ3", "", "readable", "<absent>")
	f.Desired["db"]["spec.forProvider.region"] = pick(r, "us-east-1", "", "eu-west-1", "US-EAST-1", "<absent>")
	if r.IntN(2) == 0 {
		f.Observed["db"]["owners"] = object{"provider": []any{"@name"}}
	}
	if r.IntN(2) == 0 {
		f.Observed["db"]["status"] = object{"conditions": []any{object{"type": "Synced", "status": "False", "message": "create failed: already exists: " + passwords[0]}}}
	}
	for _, key := range slices.Sorted(maps.Keys(f.Desired)) {
		f.Observed[key]["junk"], f.Desired[key]["junk"] = junk(r, 0), junk(r, 0)
		switch r.IntN(8) {
		case 0:
			delete(f.Observed, key)
		case 1:
			delete(f.Desired, key)
		}
	}
	policy := func() string { return pick(r, "Ignore", "Warn", "Fill", "Hold", "Hold") }
	f.Input = object{"rules": []any{object{
		"externalName": policy(), "region": policy(), "passwords": policy(),
		"fields": []any{object{"path": pick(r, "spec.forProvider", "spec.forProvider.values[*]", "data[*]", "spec.other"), "policy": policy()}},
	}}}
	f.XR = object{"@rotate": pick(r, "", "", "1", "db=1")}
	f.Request = object{"context": object{"example.org/junk": junk(r, 0)}}
	return f, passwords
}

func TestPropertyOwnOutputChangesNothing(t *testing.T) {
	eachSeed(t, 500, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		f, _ := carelessRender(r)
		if finding.Waiting(call(t, b.request(f)).findings) {
			// A password that was held back from a rotation looks like a literal afterwards.
			f.XR = nil
		}
		req := b.request(f)
		req.Desired = call(t, req).GetDesired()
		if diff := cmp.Diff(req.GetDesired(), call(t, req).GetDesired(), asJSON); diff != "" {
			t.Errorf("input %v, XR %v: -first +second:\n%s", f.Input, f.XR, diff)
		}
	})
}

func TestPropertyOnlyGuardedFieldsChange(t *testing.T) {
	eachSeed(t, 500, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		f, _ := carelessRender(r)
		req := b.request(f)
		got := call(t, req)
		if !proto.Equal(req.GetContext(), got.GetContext()) {
			t.Errorf("the context has changed: %v", got.GetContext())
		}
		for key, want := range req.GetDesired().GetResources() {
			got := got.GetDesired().GetResources()[key]
			for _, o := range []*fnv1.Resource{want, got} {
				for _, guarded := range []string{"metadata.annotations", "metadata.resourceVersion", "data", "spec.forProvider"} {
					value.Delete(o.GetResource(), value.Keys(strings.Split(guarded, ".")...))
				}
			}
			if diff := cmp.Diff(want, got, asJSON); diff != "" {
				t.Errorf("%s: -want +got:\n%s", key, diff)
			}
		}
	})
}

func TestPropertyNoPasswordIsPrinted(t *testing.T) {
	eachSeed(t, 500, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		f, passwords := carelessRender(r)
		f.Input["mode"] = pick(r, "Enforce", "Audit")
		said := call(t, b.request(f)).said()
		for _, p := range passwords {
			for _, form := range []string{p, url.QueryEscape(p), jsonEscape(p), b64(p), fmt.Sprintf("%x", p), strings.Trim(fmt.Sprintf("%q", p), `"`)} {
				if strings.Contains(said, form) {
					t.Fatalf("%q is printed:\n%s", form, said)
				}
			}
		}
	})
}

func TestPropertyEveryCopyKeepsTheLivePassword(t *testing.T) {
	eachSeed(t, 500, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		live, host := randomText(r, withSymbols, 8+r.IntN(24)), pick(r, "old", "new")
		f := fixture{Observed: withCopies(live, "old"), Desired: withCopies(randomText(r, withSymbols, 8+r.IntN(24)), host)}
		for range r.IntN(4) {
			delete(f.Observed, pick(r, "credentials", "app", "db", "release"))
		}
		if diff := cmp.Diff(slices.Repeat([]string{live}, 6), copiesIn(call(t, b.request(f)).GetDesired())); diff != "" {
			t.Errorf("live: %v; -want +got:\n%s", slices.Sorted(maps.Keys(f.Observed)), diff)
		}
	})
}

// copiesIn decodes each copy of the password that withCopies placed.
func copiesIn(s *fnv1.State) []string {
	at := func(key, path string) string {
		return value.At(s.GetResources()[key].GetResource(), strings.Split(path, ".")...).GetStringValue()
	}
	decode := func(s string) string { b, _ := base64.StdEncoding.DecodeString(s); return string(b) }
	inURL := func(s string) string {
		u, err := url.Parse(s)
		if err != nil {
			return err.Error()
		}
		password, _ := u.User.Password()
		return password
	}
	var config struct{ Password string }
	if err := json.Unmarshal([]byte(decode(at("app", "data.config"))), &config); err != nil {
		config.Password = err.Error()
	}
	return []string{
		decode(at("credentials", "data.password")), inURL(decode(at("app", "data.url"))), config.Password, at("db", "spec.forProvider.password"),
		inURL(at("release", "spec.forProvider.values.url")), decode(at("release", "spec.forProvider.values.authPassword")),
	}
}

// A cluster keeps every version of each resource, so that it can show stale ones.
type cluster struct {
	history map[string][]*fnv1.Resource
	// cached is the version that the cache has. It lags, but never goes back.
	cached map[string]int
	writes int
}

func (c *cluster) observe(r *rand.Rand, stale bool) map[string]*fnv1.Resource {
	observed := map[string]*fnv1.Resource{}
	for _, key := range slices.Sorted(maps.Keys(c.history)) {
		lag := len(c.history[key]) - 1 - c.cached[key]
		if stale {
			lag = r.IntN(lag + 1)
		}
		c.cached[key] += lag
		observed[key] = c.history[key][c.cached[key]]
	}
	return observed
}

// apply writes in random order as Crossplane does, until a pin fails or it has
// had as many tries as it gets.
func (c *cluster) apply(r *rand.Rand, desired map[string]*fnv1.Resource, tries int) {
	keys := slices.Sorted(maps.Keys(desired))
	r.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	version := value.Keys("metadata", "resourceVersion")
	for _, key := range keys[:min(tries, len(keys))] {
		next, n := proto.CloneOf(desired[key]), len(c.history[key])
		if pin := value.Get(next.GetResource(), version); pin != nil && pin.GetStringValue() != fmt.Sprint(n) {
			return
		}
		value.Set(next.GetResource(), version, structpb.NewStringValue(fmt.Sprint(n)))
		if n == 0 || !proto.Equal(next, c.history[key][n-1]) {
			value.Set(next.GetResource(), version, structpb.NewStringValue(fmt.Sprint(n+1)))
			c.history[key] = append(c.history[key], next)
			c.writes++
		}
	}
}

func TestPropertyRotationConverges(t *testing.T) {
	eachSeed(t, 300, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		c := &cluster{history: map[string][]*fnv1.Resource{}, cached: map[string]int{}}
		generated := r.IntN(2) == 0
		reconcile := func(token string, stale bool, tries int) {
			password := randomText(r, alphanumeric, 20)
			f := fixture{XR: object{"@rotate": token}, Desired: withCopies(password, "db")}
			f.Desired["note"] = object{"like": "configMap", "data.dsn": "key=" + password}
			if generated {
				f.Input = object{"generate": []any{object{"name": "p", "resource": "credentials", "key": "password", "alsoIn": []any{"app", "db", "release", "note"}}}}
				f.Desired = withCopies("PLACEHOLDER", "db")
				f.Desired["app"]["data"] = object{"url": b64("pg://app:$(preserve.p|url)@db"), "config": b64(`{"password": "$(preserve.p|json)"}`)}
				f.Desired["db"]["spec.forProvider.password"] = "$(preserve.p)"
				f.Desired["release"]["spec.forProvider.values"] = object{"url": "pg://app:$(preserve.p|url)@db"}
				f.Desired["note"] = object{"like": "configMap", "data.dsn": "key=$(preserve.p)"}
			}
			req := b.request(f)
			req.Observed.Resources = c.observe(r, stale)
			c.apply(r, call(t, req).GetDesired().GetResources(), tries)
		}
		// settle returns the one password that all copies end with.
		settle := func(token string) string {
			reconcile(token, false, 9)
			reconcile(token, false, 9)
			writes := c.writes
			reconcile(token, false, 9)
			state := &fnv1.State{Resources: c.observe(r, false)}
			copies := copiesIn(state)
			if generated {
				copies = copies[:5] // There is no base64 filter.
			}
			copies = append(copies, strings.TrimPrefix(value.At(state.GetResources()["note"].GetResource(), "data", "dsn").GetStringValue(), "key="))
			if len(slices.Compact(slices.Clone(copies))) != 1 || c.writes != writes {
				t.Fatalf("token %q: want one password and no more writes, got %q and %d writes", token, copies, c.writes-writes)
			}
			return copies[0]
		}

		before := settle("")
		for round := range 3 {
			token := fmt.Sprintf(pick(r, "%d", "credentials=%d", "db=%d", "app=%[1]d,db=x%[1]d"), round)
			for range r.IntN(8) {
				reconcile(token, true, r.IntN(6))
			}
			after := settle(token)
			if removed := settle(""); after == before || removed != after || settle(token) != after {
				t.Fatalf("token %q: want one change of password, got %q, %q and %q", token, before, after, removed)
			}
			before = after
		}
	})
}

// tangle returns passwords, hashes and regions nested in each other at random.
func tangle(r *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(r, "pw-one-0123456789", "pw-two-0123456789", "pw-one-0123456789x", "pw-3", `pw-4/"@0123456789`, "", "<no value>",
			"$apr1$a$a", "$apr1$b$b", "us-east-1", "eu-west-1", "$(preserve.p)", "$(preserve.p|url)", "true")
	}
	a, b := tangle(r, r.IntN(depth)), tangle(r, r.IntN(depth))
	return pick(r, a, a+b, a+" "+b, b64(a), "pg://u:"+a+"@"+b, "pg://u:"+url.QueryEscape(a)+"@h", "Password="+a+";"+b,
		`{"password": "`+jsonEscape(a)+`", "a": "`+jsonEscape(b)+`"}`)
}

func TestPropertyTangledStringsAreSurvived(t *testing.T) {
	eachSeed(t, 1000, func(t *testing.T, b builder, r *rand.Rand) {
		t.Helper()
		side := func(region string) map[string]object {
			fields := func() object {
				o := object{}
				for range r.IntN(4) {
					o[pick(r, "password", "pwd", "a", "b")] = tangle(r, r.IntN(4))
				}
				return o
			}
			return map[string]object{
				"s":  {"like": "secret", "stringData": fields(), "immutable": r.IntN(9) == 0, "@rotated": pick(r, "", "1")},
				"o":  {"like": "object", "spec.forProvider.manifest.stringData": fields()},
				"db": {"like": "rds", "spec.forProvider.region": region, "spec.forProvider.values": fields()},
			}
		}
		f := fixture{Observed: side("us-east-1"), Desired: side(pick(r, "us-east-1", "eu-west-1")), XR: object{"@rotate": pick(r, "", "1", "db=1")}}
		f.Input = pick(r, nil, nil,
			object{"generate": []any{object{"name": "p", "resource": "s", "key": "pwd", "alsoIn": []any{"db"}}}},
			object{"rules": []any{object{"fields": []any{object{"path": "data"}, object{"path": "spec.forProvider.manifest"}}}}},
		)
		if got := call(t, b.request(f)); got.fatal() != "" || strings.Contains(got.said(), "pw-") {
			t.Errorf("want no Fatal result and no secret, got:\n%s", got.said())
		}
	})
}
