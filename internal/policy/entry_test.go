package policy

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

var entryCases = map[string]struct {
	text string
	want []Entry
	err  string
}{
	"Empty":            {text: " ,\n"},
	"Separators":       {text: "a:delete, b:region=x\r\n\n c : external-name = y z ,", want: []Entry{{"a", TargetDelete, "", 0}, {"b", TargetRegion, "x", 0}, {"c", TargetExternalName, "y z", 0}}},
	"Removal":          {text: "s:stringData.password-1=", want: []Entry{{"s", "data.password-1", "", 0}}},
	"ARN":              {text: "db-*:external-name=arn:aws:iam::1:role/a=b", want: []Entry{{"db-*", TargetExternalName, "arn:aws:iam::1:role/a=b", 0}}},
	"Brackets":         {text: "db:spec[tags][a:b=c,d][0]=*", want: []Entry{{"db", "spec.tags[a:b=c,d][0]", AnyValue, 0}}},
	"Quoted":           {text: `db:external-name="a,\"b\"" ,db:delete`, want: []Entry{{"db", TargetExternalName, `a,"b"`, 0}, {"db", TargetDelete, "", 0}}},
	"Numbered":         {text: "a:delete#2, b:region #10=x#3, c:delete#1", want: []Entry{{"a", TargetDelete, "", 1}, {"b", TargetRegion, "x#3", 9}, {"c", TargetDelete, "", 0}}},
	"FieldWithANumber": {text: "s:data.a#2#1=, s:data[b#2]=", want: []Entry{{"s", "data.a#2", "", 0}, {"s", "data.b#2", "", 0}}},
	"NumberZero":       {text: "db:delete#0", err: "must be RESOURCE:FIELD=VALUE"},
	"NoResource":       {text: ":delete", err: "entry 1"},
	"NoTarget":         {text: "a:delete,db", err: `entry 2 ("db")`},
	"NoValue":          {text: "db:region", err: "must be RESOURCE:FIELD=VALUE"},
	"DeleteValue":      {text: "db:delete=true", err: "must be RESOURCE:FIELD=VALUE"},
	"BadGlob":          {text: "db[:delete", err: "glob"},
	"BadPath":          {text: "db:spec..a=b", err: "field path"},
	"BadQuotes":        {text: `db:region="a`, err: "quotes"},
	"ValueIsQuiet":     {text: "db=secret", err: `("db")`},
}

func TestParseEntries(t *testing.T) {
	for name, tc := range entryCases {
		t.Run(name, func(t *testing.T) {
			got, err := ParseEntries(tc.text)
			if (err == nil) != (tc.err == "") || err != nil && !strings.Contains(err.Error(), tc.err) {
				t.Errorf("want the error %q, got %v", tc.err, err)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			for _, e := range got {
				if again, err := ParseEntries(e.String()); err != nil || again[0] != e {
					t.Errorf("%s reads back as %v, %v", e, again, err)
				}
			}
		})
	}
}

// FuzzParseEntries checks that any text is survived, and that an offered entry reads back.
func FuzzParseEntries(f *testing.F) {
	for _, tc := range entryCases {
		f.Add("db", tc.text)
		f.Add(tc.text, "value")
	}
	f.Fuzz(func(t *testing.T, resource, text string) {
		if entries, err := ParseEntries(text); err != nil && entries != nil {
			t.Errorf("a malformed text allows %v", entries)
		}
		if resource == "" || !utf8.ValidString(resource) || strings.Contains(resource, "\n") || strings.TrimSpace(resource) != resource {
			return
		}
		offered := EntryFor(resource, TargetRegion, text).String()
		got, err := ParseEntries(offered)
		if err != nil || len(got) != 1 || got[0].Value != text || !matchGlob(limits.NewCall(t.Context()), got[0].Resource, resource) {
			t.Errorf("%s reads back as %v, %v", offered, got, err)
		}
	})
}
