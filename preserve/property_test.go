package preserve

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/testing/protocmp"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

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

// A property says what is wrong with the answers to random requests, or returns "".
type property func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string

// A fault spoils an answer.
type fault func(req *fnv1.RunFunctionRequest, a *answer)

// holds checks that a property is true of the function, and false with each fault.
func holds(t *testing.T, seeds uint64, p property, faults map[string]fault) {
	t.Helper()
	b := newBuilder(t)
	violation := func(spoil fault) string {
		for seed := range seeds {
			if wrong := p(b, rand.New(rand.NewPCG(seed, 0)), func(req *fnv1.RunFunctionRequest) answer {
				a := call(t, req)
				spoil(req, &a)
				return a
			}); wrong != "" {
				return fmt.Sprintf("seed %d: %s", seed, wrong)
			}
		}
		return ""
	}
	if wrong := violation(func(*fnv1.RunFunctionRequest, *answer) {}); wrong != "" {
		t.Error(wrong)
	}
	for name, spoil := range faults {
		if violation(spoil) == "" {
			t.Errorf("the property does not notice the fault %s", name)
		}
	}
}

func path(dotted string) value.Path { return value.Keys(strings.Split(dotted, ".")...) }

// writes returns the fault of writing a value, or of removing it if that is nil.
func writes(key, at string, v func(req *fnv1.RunFunctionRequest) *structpb.Value) fault {
	return func(req *fnv1.RunFunctionRequest, a *answer) {
		if body := a.GetDesired().GetResources()[key].GetResource(); v == nil {
			value.Delete(body, path(at))
		} else {
			value.Set(body, path(at), v(req))
		}
	}
}

func rendered(key, at string) func(*fnv1.RunFunctionRequest) *structpb.Value {
	return func(req *fnv1.RunFunctionRequest) *structpb.Value {
		return structpb.NewStringValue(value.Get(req.GetDesired().GetResources()[key].GetResource(), path(at)).GetStringValue())
	}
}

// says returns the fault of printing a live value.
func says(key, at string) fault {
	return func(req *fnv1.RunFunctionRequest, a *answer) {
		a.Conditions[0].Message = new(value.Get(req.GetObserved().GetResources()[key].GetResource(), path(at)).String())
	}
}

func TestPropertyOwnOutputChangesNothing(t *testing.T) {
	holds(t, 500, func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string {
		f, _ := carelessRender(r)
		if run(b.request(f)).waits() {
			// A password that was held back from a rotation looks like a literal afterwards.
			f.XR = nil
		}
		req := b.request(f)
		req.Desired = run(req).GetDesired()
		return cmp.Diff(req.GetDesired(), run(req).GetDesired(), asJSON)
	}, map[string]fault{
		"EncodesAgain": writes("app", "data.url", func(req *fnv1.RunFunctionRequest) *structpb.Value {
			return structpb.NewStringValue(b64(rendered("app", "data.url")(req).GetStringValue()))
		}),
	})
}

// leaves returns the scalars in a value, by path.
func leaves(at string, v any, into object) object {
	if fields, _ := v.(object); len(fields) == 0 {
		into[at] = v
	} else {
		for name, field := range fields {
			leaves(at+"."+name, field, into)
		}
	}
	return into
}

func TestPropertyOnlyGuardedFieldsChange(t *testing.T) {
	// No rule of carelessRender covers a field that is not here and differs.
	guarded := regexp.MustCompile(`^\.(data\.(password|url|config)|spec\.forProvider\.(region|password|values\.(url|authPassword)))$`)
	ours := regexp.MustCompile(`^\.metadata\.(resourceVersion|annotations(\.crossplane.io/external-name|\.preserve.fn.crossplane.io/(rotated|seen))?)$`)
	holds(t, 500, func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string {
		f, _ := carelessRender(r)
		req := b.request(f)
		a := run(req)
		wrong := []string{cmp.Diff(req.GetContext(), a.GetContext(), protocmp.Transform())}
		for key, desired := range req.GetDesired().GetResources() {
			if a.withholds(req, key) {
				continue
			}
			want, got := leaves("", desired.GetResource().AsMap(), object{}), leaves("", a.GetDesired().GetResources()[key].GetResource().AsMap(), object{})
			for at, v := range got {
				if guarded.MatchString(at) && v != "" {
					want[at] = v // It may change, but not go.
				}
			}
			wrong = append(wrong, cmp.Diff(want, got, cmpopts.IgnoreMapEntries(func(at string, _ any) bool { return ours.MatchString(at) })))
		}
		return strings.Join(wrong, "")
	}, map[string]fault{
		"DeletesForProvider": writes("db", "spec.forProvider", nil),
		"DeletesAPassword":   writes("credentials", "data.password", nil),
		"ChangesAnEngine":    writes("db", "spec.forProvider.engine", rendered("db", "kind")),
		"AddsAKey":           writes("app", "data.more", rendered("app", "data.url")),
		"AddsAnAnnotation":   writes("db", "metadata.annotations.more", rendered("db", "kind")),
		"DropsTheContext":    func(_ *fnv1.RunFunctionRequest, a *answer) { a.Context = nil },
	})
}

func TestPropertyNoPasswordIsPrinted(t *testing.T) {
	holds(t, 500, func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string {
		f, passwords := carelessRender(r)
		f.Input["mode"] = pick(r, "Enforce", "Audit")
		said := run(b.request(f)).said()
		for _, p := range passwords {
			for _, form := range []string{p, url.QueryEscape(p), jsonEscape(p), b64(p), fmt.Sprintf("%x", p), strings.Trim(fmt.Sprintf("%q", p), `"`)} {
				if strings.Contains(said, form) {
					return fmt.Sprintf("%q is printed:\n%s", form, said)
				}
			}
		}
		return ""
	}, map[string]fault{
		"Raw": says("db", "spec.forProvider.password"), "Base64": says("credentials", "data.password"), "InAURL": says("release", "spec.forProvider.values.url"),
	})
}

func TestPropertyEveryCopyKeepsTheLivePassword(t *testing.T) {
	holds(t, 500, func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string {
		live, host := randomText(r, withSymbols, 8+r.IntN(24)), pick(r, "old", "new")
		f := fixture{Observed: withCopies(live, "old"), Desired: withCopies(randomText(r, withSymbols, 8+r.IntN(24)), host)}
		for range r.IntN(4) {
			delete(f.Observed, pick(r, "credentials", "app", "db", "release"))
		}
		return cmp.Diff(slices.Repeat([]string{live}, 6), copiesIn(run(b.request(f)).GetDesired()))
	}, map[string]fault{
		"MissesADocument": writes("app", "data.config", rendered("app", "data.config")),
		"MissesAURL":      writes("release", "spec.forProvider.values.url", rendered("release", "spec.forProvider.values.url")),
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
	holds(t, 1000, func(b builder, r *rand.Rand, run func(*fnv1.RunFunctionRequest) answer) string {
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
		if got := run(b.request(f)); got.fatal() != "" || strings.Contains(got.said(), "pw-") {
			return "want no Fatal result and no secret, got:\n" + got.said()
		}
		return ""
	}, map[string]fault{
		"Prints": says("db", "spec.forProvider.values"),
		"Fails": func(_ *fnv1.RunFunctionRequest, a *answer) {
			a.Results = []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_FATAL, Message: "no"}}
		},
	})
}
