package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

func fleetOf(n int, findings func(xr string) []finding.Finding) *Report {
	r := &Report{Fleet: NewFleet()}
	for i := range n {
		xr := fmt.Sprintf("a/%02d", i)
		r.XRs = append(r.XRs, xr)
		r.Add(xr, findings(xr))
	}
	return r
}

func TestTextGroupsTheMostDangerousFirst(t *testing.T) {
	r := fleetOf(12, func(xr string) []finding.Finding {
		all := []finding.Finding{
			{Resource: "db", Guard: finding.Region, Outcome: finding.Filled, Path: "region", Live: literal("us")},
			{Resource: "vpc", Guard: finding.Provider, Outcome: finding.Warned, Note: "it is odd"},
		}
		if xr < "a/05" {
			all = append(all, finding.Finding{Resource: "db", Guard: finding.ExternalName, Outcome: finding.Held, Note: "it is " + xr})
		}
		if xr == "a/11" {
			all = append(all[:0],
				finding.Finding{Resource: "zone", Guard: finding.ExternalName, Outcome: finding.Held, Note: "it is \x1b[2J"},
				finding.Finding{Resource: "key", Guard: finding.Deletion, Outcome: finding.Allowed, Rendered: blank, Live: literal("Key"), Deletes: true})
		}
		return all
	})
	r.Failed = []Remark{{XR: "a/10", Note: "it broke"}}
	r.Unused = []Remark{{Path: "rules[0]", Note: "it matches nothing"}}
	const many = "    a/00, a/01, a/02, a/03, a/04, a/05, a/06, a/07, a/08, a/09 and 1 more\n"
	want := `1 XR: failed
  it broke.
    a/10

6 XRs: external name held
  db: held: it is a/00.
    a/00
  db: held: it is a/01.
    a/01
  db: held: it is a/02.
    a/02
  "zone: held: it is \x1b[2J."
    a/11
  ... and 2 more like these, which --output json lists.

1 XR: deletion passes
  key: allowed: the render drops this Key, so the resource is deleted.
    a/11

11 XRs: provider warned
  vpc: it is odd.
` + many + `
Unused
  rules[0]: it matches nothing.

11 live values are kept in 11 XRs, which needs nobody.
The plan is incomplete: 1 of 12 XRs failed.
`
	var got strings.Builder
	if err := r.Text(&got, false); err != nil || got.String() != want {
		t.Errorf("%v, -want +got:\n%s", err, cmp.Diff(want, got.String()))
	}
}

func TestMarkdownKeepsUsersTextAsText(t *testing.T) {
	r := fleetOf(1, func(string) []finding.Finding {
		return []finding.Finding{{Resource: "`` @all <img src=x>\n# a", Guard: finding.Region, Outcome: finding.Held, Note: "[a](b) `"}}
	})
	want := "### function-preserve: Changes wait in 1 of 1 XR.\n\n**1 XR: region held**\n\n- ``` \"`` @all <img src=x>\\n# a: held: [a](b) `.\" ```\n  - ` a/00 `\n"
	var got strings.Builder
	if err := r.Markdown(&got); err != nil || got.String() != want {
		t.Errorf("%v, -want +got:\n%s", err, cmp.Diff(want, got.String()))
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	r := fleetOf(3000, func(xr string) (all []finding.Finding) {
		for _, o := range finding.Outcomes {
			all = append(all, finding.Finding{Resource: xr, Guard: finding.Fields, Outcome: o, Note: "it is so" + strings.Repeat(".", 500)})
		}
		return all
	})
	var got strings.Builder
	const routine = 2 // Those outcomes have no group.
	if err := r.Markdown(&got); err != nil || got.Len() > 65536 || strings.Count(got.String(), "**3000 XRs: field") != len(finding.Outcomes)-routine {
		t.Errorf("%v: want every group within 65,536 characters, got %d", err, got.Len())
	}
}

func TestAGroupStaysShort(t *testing.T) {
	r := fleetOf(1000, func(xr string) []finding.Finding {
		return []finding.Finding{{Resource: xr, Guard: finding.Fields, Outcome: finding.Held, Note: "it is so"}}
	})
	var got strings.Builder
	if err := r.Text(&got, false); err != nil || strings.Count(got.String(), "it is so") != 30 || !strings.Contains(got.String(), "and 970 more") {
		t.Errorf("%v: want 30 lines and a count, got:\n%s", err, &got)
	}
}
