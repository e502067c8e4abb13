package password

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestIsName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "password PASSWORD adminPassword db_passwd key-passphrase PWD userpass pass DB_PASS dbPass DBPass db.pass db2pass " +
			"password1 password-2 PASSWORD_3 passwordWo password_wo adminPassword2Wo htpasswd",
		false: "bypass BYPASS Compass passport passwords passwordSecretRef passwordWoVersion passwordLength two 2 -",
	} {
		for name := range strings.FieldsSeq(names) {
			if isName(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}

func TestURLPasswords(t *testing.T) {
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
	} {
		var got []string
		for _, s := range urlPasswords(text, map[string]bool{"known@x/y": true}) {
			got = append(got, s.decoded)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: want %q, got %q", text, want, got)
		}
	}
}

// FuzzTokens checks that a record reads back as it was written.
func FuzzTokens(f *testing.F) {
	for _, text := range []string{"", "2026-01-01 10:00", "a=1, b=2\r\n", "1,a=2", "1,2", "a=", "=1", "a=1,a=2", "a=b=c"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, err := parseTokens(text)
		if err != nil {
			return
		}
		got, err := parseTokens(want.String())
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(tokens{})); err != nil || diff != "" {
			t.Errorf("%v, -want +got:\n%s", err, diff)
		}
	})
}

// FuzzPlaceholders checks that only what is spelled as a placeholder is one.
func FuzzPlaceholders(f *testing.F) {
	for _, text := range []string{"$(preserve.a)", "x$(preserve.a|url)$(preserve.a|bcrypt)", "$(preserve.a", "$(preserve.b)", "$(preserve.a|)", "$($(preserve.a))"} {
		f.Add(text, "live")
	}
	f.Fuzz(func(t *testing.T, text, live string) {
		found, _ := parsePlaceholders(text, []string{"a"})
		for _, p := range found {
			if got, want := text[p.start:p.end], strings.TrimSuffix("$(preserve.a|"+p.filter, "|")+")"; got != want {
				t.Errorf("want %s, got %s", want, got)
			}
		}
		if got := recall(text, found, "a", live); len(found) == 0 && got != "" {
			t.Errorf("recalled %q with no placeholder", got)
		}
	})
}

// FuzzEmbedded checks that the passwords found in a string lie apart, inside it.
func FuzzEmbedded(f *testing.F) {
	f.Add(`{"password": "pg://a:b@c", "a": [{"name": "pwd", "value": "\u0041"}]}`, `{"password": "x"}`)
	f.Add("pg://a:<no value>@b pg://:c@d", "pg://a:e@b")
	f.Fuzz(func(t *testing.T, rendered, live string) {
		spans, partners := (&survey{}).embedded(rendered, live, true)
		for i, s := range spans {
			_, _ = rendered[s.start:s.end], live[partners[i].start:partners[i].end]
			for _, other := range spans[:i] {
				if s.start < other.end && other.start < s.end {
					t.Errorf("%+v overlaps %+v", s, other)
				}
			}
		}
	})
}
