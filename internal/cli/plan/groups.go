package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// What a person is shown. The JSON has everything.
const (
	maxLinesOfASite  = 3
	maxLinesOfAGroup = 30
	maxNames         = 10
)

// A group is the findings or remarks that have one heading, such as "region held".
type group struct {
	// heading has none of the users' text.
	heading string
	// outcome gives the heading its colour.
	outcome finding.Outcome
	// danger orders the groups, from the lowest number.
	danger int

	xrs   map[string]bool
	lines map[string]*line
}

// A line is one sentence, and the XRs of which it is true.
type line struct {
	text string
	site finding.Site
	xrs  []string
}

// groups returns all of a report, the most dangerous first.
func (r *Report) groups() []*group {
	byHeading := map[string]*group{}
	add := func(like group, xr string, site finding.Site, text string) {
		like.xrs, like.lines = map[string]bool{}, map[string]*line{}
		g := cmp.Or(byHeading[like.heading], &like)
		l := cmp.Or(g.lines[text], &line{text: text, site: site})
		byHeading[g.heading] = g
		g.lines[text] = l
		if xr != "" {
			g.xrs[xr] = true
			l.xrs = append(l.xrs, xr)
		}
	}
	remarks := func(like group, all []Remark) {
		for _, m := range all {
			add(like, m.XR, finding.Site{Resource: m.Resource, Path: m.Path}, m.sentence())
		}
	}
	for _, c := range r.changes {
		f := Finding{c.xr, c.Finding}
		add(group{heading: f.heading(), outcome: f.Outcome, danger: f.danger()}, f.XR, f.Site(), c.Line)
	}
	if r.Fleet != nil {
		last := danger(finding.Passed) + len(finding.Guards)
		remarks(group{heading: "a guard is weakened", outcome: finding.Invalid, danger: -3}, r.Weakened)
		remarks(group{heading: "failed", outcome: finding.Invalid, danger: -2}, r.Failed)
		remarks(group{heading: "no preserve step", outcome: finding.Invalid, danger: -1}, r.WithoutStep)
		remarks(group{heading: "the preserve step changes", danger: danger(finding.Allowed) - 2}, r.InputChanges)
		remarks(group{heading: "a value differs on every render", danger: danger(finding.Allowed) - 1}, r.Unsteady)
		remarks(group{heading: "not checked", danger: last}, r.Unchecked)
		remarks(group{heading: "new", danger: last + 1}, r.New)
		remarks(group{heading: "unused", danger: last + 2}, r.Unused)
		remarks(group{heading: "left out", danger: last + 3}, r.Skipped)
	}
	return slices.SortedFunc(maps.Values(byHeading), func(a, b *group) int {
		return cmp.Or(a.danger-b.danger, cmp.Compare(a.heading, b.heading))
	})
}

func (m Remark) sentence() string {
	parts := slices.DeleteFunc([]string{m.Resource, m.Path, m.Note}, func(part string) bool { return part == "" })
	if m.Rule != "" {
		return strings.Join(parts, ": ") + " " + m.Rule
	}
	return strings.Join(parts, ": ") + "."
}

func (f Finding) heading() string {
	topic := cmp.Or(map[finding.Guard]string{
		finding.ExternalName: "external name", finding.Fields: "field", finding.Passwords: "secret", finding.Generate: "password",
		finding.Moved: "rename", finding.Profile: "address or safety catch",
	}[f.Guard], string(f.Guard))
	switch {
	case f.deletes():
		return "deletion passes"
	case f.Guard == finding.Deletion && f.IsRemark() && f.Outcome.Waits():
		return "waits with a deletion"
	case f.Guard == finding.Deletion && f.IsRemark():
		return "protection " + f.Outcome.Words()
	case f.Outcome == finding.Passed:
		return topic + " changes"
	case f.Outcome == finding.WouldKeep:
		return topic + " is not kept"
	}
	return topic + " " + f.Outcome.Words()
}

func danger(o finding.Outcome) int {
	return slices.Index(finding.Outcomes, o) * 2 * len(finding.Guards)
}

func (f Finding) danger() int {
	if f.deletes() {
		return danger(finding.Warned) - 1 // Whichever way it passes, it cannot be undone.
	}
	return danger(f.Outcome) + slices.Index(finding.Guards, f.Guard)
}

// title returns the heading, after the number of XRs if there are any.
func (g *group) title() string {
	if len(g.xrs) == 0 {
		return strings.ToUpper(g.heading[:1]) + g.heading[1:]
	}
	return countXRs(len(g.xrs)) + ": " + g.heading
}

// shown returns the commonest lines of each site, and how many others there are. Where
// each XR has a value of its own, that keeps one site from crowding out the rest.
func (g *group) shown() (lines []*line, more int) {
	ofSite := map[finding.Site]int{}
	for _, l := range slices.SortedFunc(maps.Values(g.lines), func(a, b *line) int {
		return cmp.Or(cmp.Compare(a.site.Resource, b.site.Resource), cmp.Compare(a.site.Path, b.site.Path), len(b.xrs)-len(a.xrs), cmp.Compare(a.text, b.text))
	}) {
		ofSite[l.site]++
		siteIsFull := ofSite[l.site] > maxLinesOfASite && l.site.Resource != ""
		if siteIsFull || len(lines) == maxLinesOfAGroup {
			more++
		} else {
			lines = append(lines, l)
		}
	}
	return lines, more
}

func (l *line) names() string {
	if len(l.xrs) > maxNames {
		return fmt.Sprintf("%s and %d more", strings.Join(l.xrs[:maxNames], ", "), len(l.xrs)-maxNames)
	}
	return strings.Join(l.xrs, ", ")
}

func countXRs(n int) string {
	if n == 1 {
		return "1 XR"
	}
	return fmt.Sprintf("%d XRs", n)
}
