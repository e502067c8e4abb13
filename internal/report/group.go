package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// maxList is the room for the names in one list, so that a line keeps its entry.
const maxList = 700

// A group is the findings that share a line, because they say the same of several resources.
type group struct {
	// Finding is the first of them.
	*finding.Finding

	members []*finding.Finding
	names   []string
	// kinds are those of dropped resources.
	kinds []string
	// followers are the deletions that wait with this one.
	followers []string
}

func groupOf(findings ...*finding.Finding) group {
	g := group{Finding: findings[0], members: findings}
	for _, f := range findings {
		g.names = append(g.names, f.Resource)
		if f.IsDrop() {
			g.kinds = append(g.kinds, f.Live.String())
		}
	}
	return g
}

func (g group) site() finding.Site { return finding.Site{Resource: list(g.names), Path: g.Path} }

func (g group) entry() string {
	if len(g.names) > 1 {
		return g.AllowAll
	}
	return g.Allow
}

// groups returns the lines of a message, in the order of their findings.
func groups(findings []finding.Finding, before history) []group {
	var (
		remembered []group
		// alike has the findings of each shared part, at the position in indexOf.
		alike     [][]*finding.Finding
		indexOf   = map[finding.Finding]int{}
		followers = map[string][]string{}
		// reachOf counts the findings that an entry with * would allow.
		reachOf = map[string]int{}
		marked  = before.marked()
	)
	findings = withoutRepeats(findings)
	for i := range findings {
		f := &findings[i]
		reachOf[f.AllowAll]++
		switch {
		case f.Remembered:
			remembered = append(remembered, groupOf(f))
		case f.WaitsWith != "":
			followers[f.WaitsWith] = append(followers[f.WaitsWith], f.Resource)
		default:
			key := sharedPart(*f, marked[f.Resource])
			at, met := indexOf[key]
			if !met {
				at = len(alike)
				indexOf[key] = at
				alike = append(alike, nil)
			}
			alike[at] = append(alike[at], f)
		}
	}

	all := make([]group, 0, len(alike))
	for _, same := range alike {
		if entry := same[0].AllowAll; entry == "" || reachOf[entry] == len(same) {
			all = append(all, groupOf(same...))
			continue
		}
		// An entry for all would also allow the change on another line.
		for _, f := range same {
			all = append(all, groupOf(f))
		}
	}
	for i, g := range all {
		if g.Guard == finding.Deletion && g.Outcome.Waits() && len(g.names) == 1 {
			all[i].followers = followers[g.Resource]
		}
	}
	slices.SortStableFunc(all, entriesFirst)
	return withRemembered(all, remembered)
}

// entriesFirst puts the held changes that have an entry before those that only wait with them,
// so that a full message offers as many entries as it can.
func entriesFirst(a, b group) int {
	rank := func(g group) int {
		urgency := 2 * slices.Index(finding.Outcomes, g.Outcome)
		if g.Outcome.Waits() && g.Allow == "" {
			return urgency + 1
		}
		return urgency
	}
	return rank(a) - rank(b)
}

// sharedPart is equal for the findings that can share a line.
func sharedPart(f finding.Finding, marked bool) finding.Finding {
	needsOwnEntry := f.Allow != "" && f.AllowAll == ""
	if marked || needsOwnEntry {
		return f
	}
	if f.IsDrop() {
		f.Live = finding.Value{}
	}
	f.Resource, f.Allow = "", ""
	return f
}

// withRemembered puts Audit's earlier lines before the new ones of their urgency, in the order
// that they had, so that a full message stays as it is.
func withRemembered(all, remembered []group) []group {
	at := slices.IndexFunc(all, func(g group) bool { return g.Outcome != finding.Invalid && g.Outcome != finding.Held })
	if at < 0 {
		at = len(all)
	}
	return slices.Insert(all, at, remembered...)
}

// list has as many names as fit, and counts the rest.
func list(names []string) string {
	size := 0
	for i, name := range names {
		size += len(name) + len(finding.NameSeparator)
		if size > maxList && i > 0 {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:i], finding.NameSeparator), len(names)-i)
		}
	}
	return strings.Join(names, finding.NameSeparator)
}
