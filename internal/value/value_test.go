package value

import (
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

func parse(t *testing.T, doc string) *structpb.Value {
	t.Helper()
	v := &structpb.Value{}
	if err := v.UnmarshalJSON([]byte(doc)); err != nil {
		t.Fatal(err)
	}
	return v
}

// FuzzPath checks that a path sets its value or changes nothing, and that its
// printed form means the same.
func FuzzPath(f *testing.F) {
	for _, path := range []string{"a.b", "list[0].a", "list[1]", "list[9]", "text.a", "new[0][a.b]", "a[x=y, z]", "blank.a", "list.a", "a[*]", "a..b"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		p, err := fieldpath.Parse(path)
		if err != nil || len(p) == 0 {
			return
		}
		before := parse(t, `{"a": {"b": 1}, "list": [{"a": 1}], "text": "x", "blank": ""}`).GetStructValue()
		s, v := proto.CloneOf(before), structpb.NewStringValue("new")
		if Set(s, p, v); Get(s, p) != v && !proto.Equal(s, before) {
			t.Errorf("setting %s left %v", path, s)
		}
		// The library drops quotes around a name, which may leave none.
		if again, err := fieldpath.Parse(Format(p)); !strings.ContainsAny(path, `'"`) && (err != nil || !Covers(again, p) || len(again) != len(p)) {
			t.Errorf("%s prints as %s, which reads as %v, %v", path, Format(p), again, err)
		}
	})
}

func TestEqual(t *testing.T) {
	var all []*structpb.Value
	for _, doc := range []string{`null`, `""`, `"a"`, `0`, `1`, `false`, `{}`, `[]`, `[null]`, `["a", 1]`, `[1, "a"]`, `{"a": ""}`, `{"a": null}`, `{"b": ""}`, `{"a": {"b": [1]}}`, `{"a": {"b": [2]}}`} {
		v := &structpb.Value{}
		if err := v.UnmarshalJSON([]byte(doc)); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	all = append(all, nil)
	for i, x := range all {
		for j, y := range all {
			if got := Equal(x, proto.CloneOf(y)); got != (i == j) {
				t.Errorf("%v and %v: got %t", x, y, got)
			}
		}
	}
}

func TestNumbersStayShort(t *testing.T) {
	for number, want := range map[float64]string{0: "0", -0.5: "-0.5", 1e21: "1000000000000000000000", 1e308: "1e+308", -5e-324: "-5e-324"} {
		if got, _ := Scalar(structpb.NewNumberValue(number)); got != want {
			t.Errorf("want %s, got %s", want, got)
		}
	}
}
