package secrets

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// documented returns the vectors of the manual, which another program has computed.
func documented(t *testing.T, pattern string) [][]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/contributing/stored-formats.md")
	found := regexp.MustCompile(pattern).FindAllStringSubmatch(string(page), -1)
	if err != nil || len(found) != 2 {
		t.Fatalf("want two vectors, got %d and %v", len(found), err)
	}
	return found
}

func TestTagVectors(t *testing.T) {
	for _, v := range documented(t, "(?m)^"+strings.Repeat("\\| `([^`]+)` ", 5)+"\\|$") {
		if got := seenTag(v[1], v[2:5]...); got != v[5] {
			t.Errorf("%s: got %s", v[0], got)
		}
	}
}

func TestRecordVectors(t *testing.T) {
	want := []SeenRecord{
		{Values: map[string]SeenValue{"data.APP_KEY": {State: StateAsked, Generation: 3, Tag: "0cbab39fd8170e7c"}}},
		{
			Values:  map[string]SeenValue{"data.a": {State: StateReadBack}, "data[tls.crt]#1": {State: StateGenerated, Generation: 4}},
			Renewal: "0011223344556677", Unrotated: []string{"data.password"},
		},
	}
	for i, v := range documented(t, `(?m)^1:\w+:{"values".*$`) {
		if diff := cmp.Diff(want[i], parseSeen(v[0])) + cmp.Diff(v[0], want[i].String()); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

func TestDamagedRecordIsNone(t *testing.T) {
	text := documented(t, `(?m)^1:\w+:{"values".*$`)[1][0]
	damaged := []string{text + " ", text[len("1:"):], "2" + text[1:], resource.Seal([]int{}), resource.Seal(map[string]any{"renewal": "a", "values": 1})}
	for i := range len(text) {
		damaged = append(damaged, text[:i], text[:i]+string(text[i]^1)+text[i+1:])
	}
	for _, text := range damaged {
		if got := parseSeen(text).String(); got != "" {
			t.Errorf("%s is read as %s", text, got)
		}
	}
}
