package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
)

// maxList is the room for the names in one list, so that a line keeps its entry.
const maxList = 700

// merge returns a finding for each line of a message. Those that say the same of several
// resources become one, and a deletion that waits with another is named on its line.
func merge(findings []finding.Finding, before history) []finding.Finding {
	var (
		order     = make([]finding.Finding, 0, len(findings))
		earlier   []finding.Finding
		alike     = map[finding.Finding][]finding.Finding{}
		followers = map[string][]string{}
		marked    = before.marked()
		allows    = map[string]int{}
	)
	for _, f := range withoutRepeats(findings) {
		allows[forAll(f)]++
		switch key := likeness(f, marked[f.Resource]); {
		case f.Earlier:
			earlier = append(earlier, f)
		case f.WaitsWith != "":
			followers[f.WaitsWith] = append(followers[f.WaitsWith], f.Resource)
		default:
			if alike[key] == nil {
				order = append(order, key)
			}
			alike[key] = append(alike[key], f)
		}
	}
	lines := make([]finding.Finding, 0, len(order))
	add := func(f finding.Finding) {
		if with := followers[f.Resource]; with != nil && f.Guard == finding.Deletion && f.Outcome.Waits() {
			f.Note += ". The same goes for what waits with it: " + list(with)
		}
		lines = append(lines, f)
	}
	for _, key := range order {
		if key.Allow != "" && allows[forAll(alike[key][0])] > len(alike[key]) {
			// An entry for all would also allow the change on another line.
			for _, f := range alike[key] {
				add(join([]finding.Finding{f}))
			}
		} else {
			add(join(alike[key]))
		}
	}
	return withEarlier(lines, earlier)
}

// likeness is equal for the findings that can share a line.
func likeness(f finding.Finding, unsteady bool) finding.Finding {
	if unsteady || f.Allow != "" && !f.Many {
		return f
	}
	if f.Drop() {
		f.Live = ""
	}
	f.Resource, f.Allow = "", forAll(f)
	return f
}

// forAll returns a finding's entry with * for the resource.
func forAll(f finding.Finding) string {
	if f.Allow == "" {
		return ""
	}
	return "*" + strings.TrimPrefix(f.Allow, policy.EscapeGlob(f.Resource))
}

func join(alike []finding.Finding) finding.Finding {
	f := alike[0]
	if len(alike) == 1 {
		if f.Drop() {
			f.Live = "this " + f.Live
		}
		return f
	}
	var resources, kinds []string
	for _, each := range alike {
		resources, kinds = append(resources, each.Resource), append(kinds, each.Live)
	}
	if slices.Sort(kinds); f.Drop() {
		f.Live = "each of these (" + list(slices.Compact(kinds)) + ")"
	}
	f.Resource, f.Allow = list(resources), forAll(f)
	return f
}

// list has as many names as fit, and counts the rest.
func list(names []string) string {
	size := 0
	for i, name := range names {
		if size += len(name) + len(", "); size > maxList && i > 0 {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:i], ", "), len(names)-i)
		}
	}
	return strings.Join(names, ", ")
}
