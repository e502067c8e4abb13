package preserve

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/bcrypt"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

func hashOf(t *testing.T, password string) string {
	t.Helper()
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	must(t, err)
	return string(hash)
}

func secretIn(s *fnv1.State, key string) resource.Secret {
	return resource.Object{Body: s.GetResources()[key].GetResource()}.Secret()
}

// These cases are not fixtures, because a new hash is random.
func TestBcrypt(t *testing.T) {
	generate := object{"generate": []any{object{"name": "app", "resource": "s", "key": "password"}}}
	placeholder := object{"auth": "app:$(preserve.app|bcrypt)"}
	liveHash := hashOf(t, "pw-live")
	live := object{"password": b64("pw-live"), "auth": b64("app:" + liveHash)}
	rendered := object{"password": "pw-new", "auth": "app:" + hashOf(t, "pw-new")}
	// Checking this one would take days.
	costly := strings.Replace(liveHash, "$04$", "$31$", 1)

	cases := map[string]struct {
		input, xr, live, rendered object
		// keep is the hash that must stay. If empty, the hash must be the password's.
		keep string
	}{
		"Generated":              {input: generate, rendered: placeholder},
		"GeneratedStays":         {input: generate, live: live, rendered: placeholder, keep: liveHash},
		"GeneratedRotates":       {input: generate, xr: object{"@rotate": "1"}, live: live, rendered: placeholder},
		"GeneratedEditedByHand":  {input: generate, live: object{"password": b64("pw-edited"), "auth": live["auth"]}, rendered: placeholder},
		"CostlyIsNotChecked":     {input: generate, live: object{"password": live["password"], "auth": b64("app:" + costly)}, rendered: placeholder, keep: costly},
		"FrozenStays":            {live: live, rendered: rendered, keep: liveHash},
		"FrozenWithNoLiveHash":   {live: object{"password": live["password"]}, rendered: rendered},
		"FollowsASourcedChange":  {xr: object{"spec.password": "pw-new"}, live: object{"password": live["password"], "auth": live["auth"], "pwd": b64("pw-1")}, rendered: object{"password": "pw-new", "auth": rendered["auth"], "pwd": "pw-2"}},
		"StaysBesideAnotherOnes": {xr: object{"spec.password": "pw-2"}, live: object{"password": live["password"], "auth": live["auth"], "pwd": b64("pw-1")}, rendered: object{"password": "pw-new", "auth": rendered["auth"], "pwd": "pw-2"}, keep: liveHash},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			f := fixture{Input: tc.input, XR: tc.xr, Desired: map[string]object{"s": {"like": "secret", "stringData": tc.rendered}}}
			if tc.live != nil {
				f.Observed = map[string]object{"s": {"like": "secret", "data": tc.live}}
			}
			got := call(t, newBuilder(t).request(f))
			secret := secretIn(got.GetDesired(), "s")
			hash := strings.TrimPrefix(secret.Get("auth"), "app:")

			if tc.keep == "" {
				must(t, bcrypt.CompareHashAndPassword([]byte(hash), []byte(secret.Get("password"))))
			} else if diff := cmp.Diff(tc.keep, hash); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if strings.Contains(got.said(), hash[7:]) {
				t.Errorf("the hash is printed:\n%s", got.said())
			}
		})
	}
}

func TestHashOfAFrozenTokenStays(t *testing.T) {
	side := func(token string) map[string]object {
		return map[string]object{"s": secretOf("ADMIN_TOKEN", token), "t": secretOf("auth", "admin:"+hashOf(t, token))}
	}
	req := newBuilder(t).request(fixture{Observed: side("pw-Lq8vN2xTz5Rk7"), Desired: side("pw-Hd4sB9cYf6Jp1")})
	if diff := cmp.Diff(secretIn(req.GetObserved(), "t").Get("auth"), secretIn(call(t, req).GetDesired(), "t").Get("auth")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestBcryptInAnotherResource(t *testing.T) {
	liveHash := hashOf(t, "pw-live")
	listed := object{"rules": []any{object{"secrets": []any{"data.auth"}}}}
	for name, tc := range map[string]struct {
		input, xr      object
		live, password string
		stays          bool
	}{
		"Stays":          {live: liveHash, password: "pw-live", stays: true},
		"IsMended":       {live: hashOf(t, "pw-thrown-away"), password: "pw-live"},
		"FollowsNamed":   {input: listed, xr: object{"@rotate": "s=2"}, live: liveHash, password: "pw-new"},
		"FollowsHalfWay": {input: listed, xr: object{"@rotate": "1"}, live: hashOf(t, "pw-before"), password: "pw-live"},
	} {
		t.Run(name, func(t *testing.T) {
			got := call(t, newBuilder(t).request(fixture{
				Input: tc.input, XR: tc.xr,
				Observed: map[string]object{"s": {"like": "secret", "@rotated": "1", "data.password": b64("pw-live")}, "h": {"like": "secret", "data.auth": b64("app:" + tc.live)}},
				Desired:  map[string]object{"s": {"like": "secret", "stringData.password": "pw-new"}, "h": {"like": "secret", "stringData.auth": "app:" + hashOf(t, "pw-new")}},
			}))
			hash := strings.TrimPrefix(secretIn(got.GetDesired(), "h").Get("auth"), "app:")
			if err := bcrypt.CompareHashAndPassword([]byte(hash), []byte(tc.password)); err != nil || tc.stays && hash != tc.live {
				t.Errorf("want the hash of %s, got %s, %v", tc.password, hash, err)
			}
		})
	}
}

// users returns a Secret for each user's password, and a file of their hashes.
func users(t *testing.T, n int, password func(i int) string) map[string]object {
	t.Helper()
	all, lines := map[string]object{}, ""
	for i := range n {
		hash, err := bcrypt.GenerateFromPassword([]byte(password(i)), bcrypt.DefaultCost)
		must(t, err)
		all[fmt.Sprint("user", i)], lines = object{"like": "secret", "data.password": b64(password(i))}, lines+fmt.Sprint("user", i, ":", string(hash), "\n")
	}
	all["file"] = object{"like": "secret", "data.auth": b64(lines)}
	return all
}

func TestManyHashes(t *testing.T) {
	const n = 20 // More than one call can check.
	called := func(prefix string) func(int) string { return func(i int) string { return fmt.Sprint(prefix, i) } }
	live, random := users(t, n, called("pw-live-")), users(t, n, called("pw-new-"))
	// With no user names, nothing tells which hash to check first.
	unnamed := func(side map[string]object) map[string]object {
		side = maps.Clone(side)
		text, _ := side["file"]["data.auth"].(string)
		lines, _ := base64.StdEncoding.DecodeString(text)
		side["file"] = object{"like": "secret", "data.auth": b64(strings.ReplaceAll(string(lines), "user", "x"))}
		return side
	}
	for name, tc := range map[string]struct {
		f       fixture
		changed int
		says    string
	}{
		"Frozen":     {f: fixture{Observed: live, Desired: random}, says: "more salted hashes than one call can check"},
		"Steady":     {f: fixture{Observed: live, Desired: users(t, n, called("pw-live-"))}},
		"OneRotates": {f: fixture{Observed: live, Desired: random, XR: object{"@rotate": "user19=1"}}, changed: 1},
		"AllRotate":  {f: fixture{Observed: live, Desired: random, XR: object{"@rotate": "1"}}, changed: n},
		"Unproven": {
			f:    fixture{Observed: withPassword(unnamed(live), "pw-live"), Desired: withPassword(unnamed(random), "pw-new"), XR: object{"@rotate": "other=1"}},
			says: "the rotation is refused, because a salted hash that could not be checked may belong to other:data.password",
		},
	} {
		t.Run(name, func(t *testing.T) {
			req := newBuilder(t).request(tc.f)
			got := call(t, req)
			changed, before := 0, strings.Fields(secretIn(req.GetObserved(), "file").Get("auth"))
			for i, line := range strings.Fields(secretIn(got.GetDesired(), "file").Get("auth")) {
				_, hash, _ := strings.Cut(line, ":")
				if password := secretIn(got.GetDesired(), fmt.Sprint("user", i)).Get("password"); password != called("pw-live-")(i) || line != before[i] {
					changed++
					must(t, bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)))
				}
			}
			if changed != tc.changed || !strings.Contains(got.said(), tc.says) || secretIn(got.GetDesired(), "other").Get("password") == "pw-new" {
				t.Errorf("want %d changes and %q, got %d and:\n%s", tc.changed, tc.says, changed, got.said())
			}
			// By now the process remembers every check that it has made.
			if diff := cmp.Diff(got.RunFunctionResponse, call(t, req).RunFunctionResponse, asJSON); diff != "" {
				t.Errorf("-first +second:\n%s", diff)
			}
		})
	}
}

func withPassword(side map[string]object, password string) map[string]object {
	side["other"] = object{"like": "secret", "data.password": b64(password)}
	return side
}

// placeholders returns a request for the hashes of n generated passwords.
func placeholders(n int) fixture {
	var (
		entries []any
		file    strings.Builder
	)
	for i := range n {
		entries = append(entries, object{"name": fmt.Sprint("p", i), "resource": "s", "key": fmt.Sprint("p", i)})
		fmt.Fprintf(&file, "user%d:$(preserve.p%d|bcrypt)\n", i, i)
	}
	return fixture{Input: object{"generate": entries}, Desired: map[string]object{"s": {"like": "secret", "stringData.auth": file.String()}}}
}

// unknownHash is a hash of the usual cost that no call has seen, and no password has.
func unknownHash() string { return "$2a$10$" + (rand.Text() + rand.Text() + rand.Text())[:53] }

func TestNewHashLimit(t *testing.T) {
	t.Parallel()
	for n, want := range map[int]string{20: "", 21: "s: data.auth: cannot apply the filter bcrypt: one call computes or checks at most 20 hashes"} {
		// A rotation checks none of the old hashes, so it can do as many as a first call.
		f, file := placeholders(n), ""
		live := object{"like": "secret"}
		for i := range n {
			live[fmt.Sprint("data.p", i)], file = b64(fmt.Sprint("pw-live-", i)), file+fmt.Sprintf("user%d:%s\n", i, unknownHash())
		}
		live["data.auth"], f.XR, f.Observed = b64(file), object{"@rotate": "1"}, map[string]object{"s": live}
		if got := call(t, newBuilder(t).request(f)).fatal(); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%d hashes: want %q, got %q", n, want, got)
		}
	}
}

// More live hashes than a call can check never stop the pipeline, and each wrong one is
// mended in the end.
func TestHashesCatchUp(t *testing.T) {
	t.Parallel()
	const n = 22
	f, live := placeholders(n), object{"like": "secret"}
	f.Observed = map[string]object{"s": live}
	var (
		lines  []string
		secret resource.Secret
	)
	for i := range n - 1 { // The last user is new.
		live[fmt.Sprint("data.p", i)], lines = b64(rand.Text()), append(lines, fmt.Sprintf("user%d:%s", i, unknownHash()))
	}
	for calls := 1; ; calls++ {
		live["data.auth"] = b64(strings.Join(lines, "\n") + "\n")
		got := call(t, newBuilder(t).request(f))
		secret = secretIn(got.GetDesired(), "s")
		before := lines
		lines, live[fmt.Sprint("data.p", n-1)] = strings.Fields(secret.Get("auth")), b64(secret.Get(fmt.Sprint("p", n-1)))
		if got.fatal() != "" || calls > 4 || calls == 1 && !strings.Contains(got.said(), "A later reconcile tries again") {
			t.Fatalf("call %d: %s", calls, got.said())
		}
		if slices.Equal(before, lines) {
			break
		}
	}
	for i, line := range lines {
		_, hash, _ := strings.Cut(line, ":")
		must(t, bcrypt.CompareHashAndPassword([]byte(hash), []byte(secret.Get(fmt.Sprint("p", i)))))
	}
}

func TestASeedLetsEachTryGetFurther(t *testing.T) {
	t.Parallel()
	f := placeholders(21)
	f.Request = object{"credentials": object{"seed": object{"credentialData": object{"data": object{"seed": b64(rand.Text() + rand.Text())}}}}}
	req := newBuilder(t).request(f)
	if first, second := call(t, req).fatal(), call(t, req).fatal(); first == "" || second != "" {
		t.Errorf("want a Fatal result and then none, got %q and %q", first, second)
	}
}

func TestASearchLeavesWorkForNewHashes(t *testing.T) {
	t.Parallel()
	f := placeholders(5)
	f.Desired["s"]["stringData.other"] = "nobody:" + unknownHash()
	for i := range 16 {
		f.Desired[fmt.Sprint("user", i)] = object{"like": "secret", "stringData.password": fmt.Sprint("pw-", i)}
	}
	if got := call(t, newBuilder(t).request(f)).fatal(); got != "" {
		t.Error(got)
	}
}

// A file of hashes is added for passwords that are frozen.
func TestWrongHashesAreReportedUntilMended(t *testing.T) {
	t.Parallel()
	const n = 12
	unique := rand.Text()
	password := func(i int) string { return fmt.Sprint("pw-live-", i, unique) }
	f := fixture{Observed: users(t, n, password)}
	delete(f.Observed, "file")
	for _, want := range []int{10, n} {
		f.Desired = users(t, n, func(i int) string { return fmt.Sprint("pw-new-", i, unique) })
		got := call(t, newBuilder(t).request(f))
		file, right := secretIn(got.GetDesired(), "file").Get("auth"), 0
		for i, line := range strings.Fields(file) {
			if _, hash, _ := strings.Cut(line, ":"); bcrypt.CompareHashAndPassword([]byte(hash), []byte(password(i))) == nil {
				right++
			}
		}
		if reported := strings.Contains(got.said(), "A later reconcile tries again"); right != want || reported != (right < n) {
			t.Fatalf("want %d right hashes and the others reported, got %d and:\n%s", want, right, got.said())
		}
		f.Observed["file"] = object{"like": "secret", "data.auth": b64(file)}
	}
}

// The search for a hash's password ends before it reaches the right one, on every call.
func TestAHashThatNoSearchReachesIsReportedUntilRotated(t *testing.T) {
	t.Parallel()
	f := fixture{Observed: map[string]object{}, Desired: map[string]object{}}
	for i := range 17 {
		key := fmt.Sprintf("s%02d", i)
		f.Observed[key], f.Desired[key] = object{"like": "secret", "data.password": b64(rand.Text())}, object{"like": "secret", "stringData.password": rand.Text()}
	}
	for _, step := range []struct {
		xr     object
		says   string
		logsIn bool
	}{
		{says: "it may not be the hash of its password"},
		{says: "more salted hashes than one call can check"},
		{xr: object{"@rotate": "s16=1"}, logsIn: true},
	} {
		password := rand.Text()
		rendered, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
		must(t, err)
		f.XR, f.Desired["s16"]["stringData.password"], f.Desired["file"] = step.xr, password, object{"like": "secret", "stringData.auth": "admin:" + string(rendered)}
		got := call(t, newBuilder(t).request(f))
		auth := secretIn(got.GetDesired(), "file").Get("auth")
		logsIn := bcrypt.CompareHashAndPassword([]byte(strings.TrimPrefix(auth, "admin:")), []byte(secretIn(got.GetDesired(), "s16").Get("password"))) == nil
		if logsIn != step.logsIn || !strings.Contains(got.said(), step.says) {
			t.Fatalf("want logsIn=%t and %q, got %t and:\n%s", step.logsIn, step.says, logsIn, got.said())
		}
		f.Observed["file"] = object{"like": "secret", "data.auth": b64(auth)}
	}
}
