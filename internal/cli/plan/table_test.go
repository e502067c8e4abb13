package plan

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

var blank = finding.Value{Form: finding.Blank}

func literal(text string) finding.Value { return finding.Value{Form: finding.Literal, Text: text} }

func TestTableInColour(t *testing.T) {
	var got strings.Builder
	err := table(&got, []finding.Finding{
		{Resource: "db", Outcome: finding.Risk, Note: "it is lost"},
		{Resource: "db", Outcome: finding.Filled, Path: "a", Rendered: blank, Live: literal("\x1b[2J")},
	}, true)
	want := "RESOURCE  FIELD  RENDERED  LIVE       WHAT HAPPENS  ALLOW WITH\n" +
		"\x1b[31mdb        -      -         -          risk          -\x1b[0m\n" +
		"\x1b[32mdb        a      <blank>   \"\\x1b[2J\"  filled        -\x1b[0m\n" +
		"\ndb: it is lost.\nNothing waits.\n"
	if diff := cmp.Diff(want, got.String()); err != nil || diff != "" {
		t.Errorf("%v, -want +got:\n%s", err, diff)
	}
}
