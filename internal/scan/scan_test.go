package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

func TestIsPasswordName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "password PASSWORD adminPassword db_passwd key-passphrase PWD userpass pass DB_PASS dbPass DBPass db.pass db2pass " +
			"password1 password-2 PASSWORD_3 passwordWo password_wo adminPassword2Wo htpasswd",
		false: "bypass BYPASS Compass passport passwords passwordSecretRef passwordWoVersion passwordLength two 2 -",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsPasswordName(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}

func TestPasswordsInAString(t *testing.T) {
	for text, want := range map[string]string{
		"pg://a:b@host/db":             "b",
		"pg://a:b%2F@host?user=c@d":    "b/",
		"pg://a:b@c@host":              "b@c",
		"pg://a:b/c@host":              "b/c",
		"pg://a:100%@host":             "100%",
		"pg://a:known@x/y@host":        "known@x/y",
		"pg://a@b:c@host":              "c",
		"redis://:b@one,redis://:c@to": "b c",
		"https://host:8080/a@b":        "",
		"https://[::1]:8080/a@b":       "",
		"https://host:80 mail a@b":     "",
		"oci://host/chart:1@sha256:0":  "",
		"pg://a@host":                  "",

		"host=db password=abc sslmode=on":   "abc",
		"Pwd=ab;c;Server=db;":               "ab;c",
		"Server=db;Password=abc;":           "abc",
		"password='a b c' user=a":           "a b c",
		"password=known; x=y port=1":        "known; x=y",
		"pg://db/app?password=a%2Fc&ssl=1":  "a/c",
		"app:a@b:c@tcp(db:3306)/app":        "a@b:c",
		"run --db-password abc --port 1":    "abc",
		"password : abc":                    "abc",
		"run --password :abc":               ":abc",
		`{"password" : null,"a":"b"}`:       "",
		"{a: 1, password: abc, b: 2}":       "abc",
		"[{password: abc}, {pwd: def }]":    "abc def",
		"run --password=abc":                "abc",
		"port 1\nrequirepass abc\n":         "abc",
		"a:\n  adminPassword: \"a\\\"c\"\n": `a"c`,
		"[db]\npassword = abc\n":            "abc",
		"ann:$apr1$a$b\nbob:{SSHA}YQ==":     "$apr1$a$b {SSHA}YQ==",
		"password:\n  secretKeyRef: a":      "",
		"password: |\n  a":                  "",
		"password= port=5432":               "",
		"password=<no value>":               "",
		"run --password --port 1":           "",
		"the password is long, bypass=abc":  "",
	} {
		var got []string
		sc := newScanner(t, "known@x/y", "known; x=y")
		for _, part := range sc.Compare(text, text).Parts {
			if part.Rendered.Value != "" {
				got = append(got, part.Rendered.Value)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: want %q, got %q", text, want, got)
		}
	}
}

// A sign in a password can look like its end. The other string shows that it is not.
func TestEndsComeFromTheDifference(t *testing.T) {
	for _, tc := range []struct{ rendered, live, want string }{
		{"password: Hd4sB9cYf6Jp", "password: Lq8vN2xT,5R}", "Lq8vN2xT,5R}"},
		{"host=db password=Hd4sB9cYf6Jp port=1", "host=db password=Lq8vN2;Tz5Rk port=1", "Lq8vN2;Tz5Rk"},
	} {
		parts := newScanner(t).Compare(tc.rendered, tc.live).Parts
		if len(parts) != 1 || parts[0].Live.Value != tc.want {
			t.Errorf("%s: want the one live value %q, got %+v", tc.live, tc.want, parts)
		}
	}
}

func newScanner(t *testing.T, known ...string) Scanner {
	t.Helper()
	call := limits.NewCall(t.Context())
	sc := Scanner{Call: call, Known: NewMatcher(call), Whole: map[string]bool{}}
	for _, v := range known {
		sc.Known.AddSecret(v)
		sc.Whole[v] = true
	}
	return sc
}

func TestPair(t *testing.T) {
	for name, tc := range map[string]struct{ rendered, live, want string }{
		"SameAround":         {"password=aaa password=bbb", "password=111 password=222", "111,222"},
		"ByKey":              {"b_pwd=bbb a_pwd=aaa x", "a_pwd=111 b_pwd=222", "222,111"},
		"RepeatedKey":        {"new: password=ccc\nann: password=aaa", "ann: password=111\nbob: password=222", ",111"},
		"OneBecomesTwo":      {"password=ccc\npassword=aaa", "password=111", ","},
		"OnePasswordRepeats": {"a://u:x@1,a://u:x@2,a://u:x@3", "a://u:y@1,a://u:y@2", "y,,"},
		"HashByUser":         {"bob:$apr1$x$x\nann:$apr1$y$y", "ann:$apr1$a$a\neve:$apr1$e$e", ",$apr1$a$a"},
		"URLOfAnotherUser":   {"a://<no:x@db", "a://app:y@db", "y"},
		"SecondURL":          {"a: r://:x@a\nb: r://:y@b", "a: r://:1@a", "1,"},
		"SwappedLines":       {"b: r://u:y@2\na: r://u:x@1", "a: r://u:1@1\nb: r://u:2@2", "2,1"},
		"AnotherUsersEntry":  {"- name: guest\n  password: xxx", "- name: admin\n  password: 111", ""},
		"NameComesLast":      {"- password: xxx\n  name: new\n- password: yyy\n  name: ann", "- password: 111\n  name: ann", ",111"},
		"Sections":           {"[new]\npassword=xxx\n[a]\nport=2\npassword=yyy", "[a]\npassword=111", ",111"},
		"AnotherLine":        {"log:\n  level: a\nA=r://a:x@1\nB=r://b:y@2\nNAME=c", "A=r://a:1@1\nB=r://b:2@2", "1,2"},
		"URLsMoveIntoAKey":   {"urls:\n  a: r://a:x@1\n  b: r://b:y@2", "a: r://a:1@1\nb: r://b:2@2", "1,2"},
		"AnotherKeyAbove":    {"- name: 'ann'\n  tls:\n    on: 1\n  password: xxx", "- name: ann\n  password: 111", "111"},
		"NestedKeys":         {"b:\n  auth:\n    password: yyy\nc:\n  auth:\n    password: zzz", "a:\n  auth:\n    password: 111\nb:\n  auth:\n    password: 222", "222,"},
		"ItemsWithNoName":    {"- mail: b\n  password: yyy\n- mail: a\n  password: xxx", "- mail: a\n  password: 111\n- mail: b\n  password: 222", "222,111"},
		"HashMovesIntoAKey":  {"users:\n  ann: $6$x$x", "ann: $6$a$a", "$6$a$a"},
		"HashOfAnotherEntry": {"- name: bob\n  hash: $6$x$x", "- name: ann\n  hash: $6$a$a", ""},
		"URLOfAUserWhoMoved": {"a://new:x@1 a://ann:x@2", "a://ann:1@1 a://bob:2@2", ",1"},
	} {
		var got []string
		for _, part := range newScanner(t).Compare(tc.rendered, tc.live).Parts {
			got = append(got, part.Live.Value)
		}
		if diff := cmp.Diff(tc.want, strings.Join(got, ",")); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

func TestWordsDoNotLookGenerated(t *testing.T) {
	for word := range strings.FieldsSeq("admin x7Kp2 changeme postgres password not-known-yet ChangeMe123 Password1! PLACEHOLDER administrator " +
		"db.example.org my-secret-password REPLACE_WITH_SECRET supersecret wordpress keycloak2026 12345678 10.0.0.100 undefined") {
		if LooksGenerated(word, "") {
			t.Errorf("%s looks generated", word)
		}
	}
	if LooksGenerated("changeme", "Lq8vN2xT") || !LooksGenerated("48151623", "90210555") {
		t.Error("want a value that is as long as its live one to look generated only if it has the same alphabet")
	}
}

func TestHexThatSpellsWordsIsStrong(t *testing.T) {
	for _, s := range []string{"870abb3754baefd12511687c4baed467", "decade12-face-4bad-cafe-5511687beaded"} {
		if IsWeak(s) {
			t.Errorf("%s is weak", s)
		}
	}
}

func TestRandomValuesLookGenerated(t *testing.T) {
	const lower, digits, draws = "abcdefghijklmnopqrstuvwxyz", "0123456789", 5000
	r := rand.New(rand.NewPCG(1, 2))
	for name, alphabet := range map[string]string{"alphanumeric": lower + strings.ToUpper(lower) + digits, "hex": "abcdef" + digits, "lower": lower, "digits": digits} {
		for _, length := range []int{8, 12, 16, 32} {
			draw := func() string {
				b := make([]byte, length)
				for i := range b {
					b[i] = alphabet[r.IntN(len(alphabet))]
				}
				return string(b)
			}
			missed, alone := 0, 0
			for range draws {
				s := draw()
				if !LooksGenerated(s, draw()) {
					missed++
				}
				if !LooksGenerated(s, "") {
					alone++
				}
			}
			t.Logf("%s, %d: %d of %d missed beside a live value, %d alone", name, length, missed, draws, alone)
			if missed > draws/100 || name == "alphanumeric" && length >= 12 && alone > draws/100 {
				t.Errorf("%s, %d: too many are missed", name, length)
			}
		}
	}
}

func TestPlainValuesAreNoCandidates(t *testing.T) {
	for _, pair := range [][2]string{
		{"us-east-1", "eu-west-2"},
		{"debug", "information"},
		{"10.0.0.1", "10.0.12.7"},
		{"v1.2.3-rc1", "v1.3.0-rc2"},
		{"app", "orders_v2"},
		{"db-1.c9akciq32.rds.amazonaws.com", "db-22.c9akciq32.rds.amazonaws.com"},
		{"http://cache:6379", "https://cache-2.svc:6380/0"},
		{`{"level":"info"}`, `{"level":"warn"}`},
		{"10.0.12.34", "172.16.4.9"},
		{"pg://db/app?sslmode=disable", "pg://db/app?sslmode=require&timeout=5"},
		{"ops@example.org", "dba2@example.org"},
		{"a: 1\nb: 2", "a: 1\nb: x7Kp2Lq8vN2xT"},
		{"Lq8vN2xTz5Rk", "disabled"},
	} {
		if MayBeGenerated(pair[1], pair[0]) {
			t.Errorf("%q, in the place of %q, may be generated", pair[1], pair[0])
		}
	}
}

// A miss here lets a key change once.
func TestGeneratorsAreCandidates(t *testing.T) {
	const lower, digits, hex = "abcdefghijklmnopqrstuvwxyz", "0123456789", "0123456789abcdef"
	r := rand.New(rand.NewPCG(1, 2))
	from := func(alphabet string, n int) string {
		b := make([]byte, n)
		for i := range b {
			b[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(b)
	}
	var bytes []byte
	for i := range 256 {
		bytes = append(bytes, byte(i))
	}
	letters := lower + strings.ToUpper(lower)
	for name, draw := range map[string]func() string{
		"randAlphaNum 12":      func() string { return from(letters+digits, 12) },
		"randAlpha 16 | lower": func() string { return from(lower, 16) },
		"randNumeric 20":       func() string { return from(digits, 20) },
		"randAscii 24":         func() string { return from(string(bytes[' ':'~'+1]), 24) },
		"randBytes 16":         func() string { return from(string(bytes), 16) },
		"APP_KEY":              func() string { return "base64:" + from(letters+digits+"+/", 43) + "=" },
		"a long prefix":        func() string { return "production-session-secret-" + from(letters+digits, 16) },
		"randNumeric 8":        func() string { return from(digits, 8) },
		"randInt":              func() string { return from(digits, 8+r.IntN(3)) },
		"a short suffix":       func() string { return "myapp-token-" + from(lower, 8) },
		"two lines":            func() string { return from(letters+digits, 32) + "\n" + from(letters+digits, 32) + "\n" },
		"uuidv4": func() string {
			return strings.Join([]string{from(hex, 8), from(hex, 4), "4" + from(hex, 3), from(hex, 4), from(hex, 12)}, "-")
		},
	} {
		for range 2000 {
			if s, live := draw(), draw(); !MayBeGenerated(s, live) {
				t.Errorf("%s: %q, in the place of %q, is missed", name, s, live)
				break
			}
		}
	}
}

func TestOnlyCertificates(t *testing.T) {
	const cert, key = "-----BEGIN CERTIFICATE-----\nAA\n-----END CERTIFICATE-----\n", "-----BEGIN PRIVATE KEY-----\nAA\n-----END PRIVATE KEY-----\n"
	for text, want := range map[string]bool{
		cert: true, cert + cert: true, "": false, key: false, cert + key: false, key + cert: false, cert + "x": false, cert[:30] + key + cert[30:]: false,
	} {
		if OnlyCertificates(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

// FuzzPlaceholders checks that only what is spelled as a placeholder is one.
func FuzzPlaceholders(f *testing.F) {
	for _, text := range []string{"$(preserve.a)", "x$(preserve.a|url)$(preserve.a|bcrypt)", "$(preserve.a", "$(preserve.a|)", "$($(preserve.a))"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := Placeholders(text)
		for _, p := range found {
			filter, ok := strings.CutPrefix(text[p.Start:p.End], strings.TrimSuffix(p.Value, ")"))
			if !ok || !slices.Contains([]string{")", "|url)", "|json)", "|bcrypt)"}, filter) {
				t.Errorf("%s is taken for a placeholder", text[p.Start:p.End])
			}
		}
	})
}

// FuzzCompare checks that the spans of each string lie apart, inside it.
func FuzzCompare(f *testing.F) {
	f.Add(`{"password": "pg://a:b@c", "a": "pwd=$apr1$a$b"}`, `{"password": ""}`, "b@c")
	f.Add("pg://a:<no value>@b pg://:c@d --password x", "pg://a:b@b", "x")
	f.Fuzz(func(t *testing.T, rendered, live, password string) {
		sc := newScanner(t, password)
		sc.InSecret = true
		c := sc.Compare(rendered, live)
		var inRendered, inLive []Span
		for _, part := range slices.Concat(c.Parts, c.Gone) {
			inRendered, inLive = append(inRendered, part.Rendered), append(inLive, part.Live)
		}
		for text, spans := range map[string][]Span{rendered: inRendered, live: inLive} {
			spans = slices.DeleteFunc(spans, func(s Span) bool { return s.End == 0 })
			slices.SortStableFunc(spans, byStart)
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End < s.Start || s.End > len(text) {
					t.Errorf("%+v overlaps the span before it, or the end", s)
				}
				end = s.End
			}
		}
	})
}
