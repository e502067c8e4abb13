package value

import (
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/google/go-cmp/cmp"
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

func TestPair(t *testing.T) {
	cases := map[string]struct {
		rendered, live string
		want           []int
	}{
		"ByName":           {`[{"name":"b"},{"name":"c"},{"name":"a"}]`, `[{"name":"a"},{"name":"b"}]`, []int{1, -1, 0}},
		"ByKey":            {`[{"key":"b"}]`, `[{"key":"a"},{"key":"b"}]`, []int{1}},
		"ByAllRefs":        {`[{"aRef":{"name":"x"},"bRef":{"name":"z"}}]`, `[{"aRef":{"name":"x"},"bRef":{"name":"y"}},{"aRef":{"name":"x"},"bRef":{"name":"z","policy":{}}}]`, []int{1}},
		"ResolvedName":     {`[{"nameRef":{"name":"b"}}]`, `[{"name":"1","nameRef":{"name":"a"}},{"name":"2","nameRef":{"name":"b"}}]`, []int{1}},
		"RepeatedName":     {`[{"name":"a"},{"name":"a"},{"name":"a"}]`, `[{"name":"a"},{"name":"a"}]`, []int{0, 1, -1}},
		"ByPosition":       {`["b",{"aSelector":{}},1]`, `["a",{"aRef":{"name":"x"}}]`, []int{0, 1, -1}},
		"PositionIsSpoken": {`[{"size":1},{"name":"a"}]`, `[{"name":"a"}]`, []int{-1, 0}},
	}
	for name, tc := range cases {
		if diff := cmp.Diff(tc.want, Pair(Items(parse(t, tc.rendered)), Items(parse(t, tc.live)))); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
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
		if Set(s, p, v); Settable(before, p) != (Get(s, p) == v) || Get(s, p) != v && !proto.Equal(s, before) {
			t.Errorf("setting %s left %v", path, s)
		}
		// The library drops quotes around a name, which may leave none.
		if again, err := fieldpath.Parse(Format(p)); !strings.ContainsAny(path, `'"`) && (err != nil || !Covers(again, p) || len(again) != len(p)) {
			t.Errorf("%s prints as %s, which reads as %v, %v", path, Format(p), again, err)
		}
	})
}
