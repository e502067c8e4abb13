package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// message has a line for each change that fits, then a count of what is routine, and then the advice.
// It starts with the most urgent change, because kubectl get events shows only the first line.
func message(findings []finding.Finding, advice string, before history) string {
	ending := slices.DeleteFunc([]string{routineLine(findings), advice}, func(line string) bool { return line == "" })
	room := finding.MaxMessage
	for _, line := range ending {
		room -= len(line) + len("\n")
	}
	changes := groups(only(findings, func(f finding.Finding) bool { return !IsRoutine(f) }), before)
	return strings.Join(append(linesThatFit(changes, room, before), ending...), "\n")
}

// IsRoutine is true of a live value that stays on every reconcile of a healthy XR.
func IsRoutine(f finding.Finding) bool {
	return f.Outcome == finding.Kept || f.Outcome == finding.Filled
}

// routineLine returns a line such as "app, db: kept 3 live values.", or "".
func routineLine(findings []finding.Finding) string {
	sites, names := map[finding.Site]bool{}, []string{}
	for _, f := range findings {
		if IsRoutine(f) {
			sites[f.Site()], names = true, append(names, f.Resource)
		}
	}
	slices.Sort(names)
	where := finding.Site{Resource: list(slices.Compact(names))}.Prefix()
	switch len(sites) {
	case 0:
		return ""
	case 1:
		return where + "kept 1 live value."
	}
	return fmt.Sprintf("%skept %d live values.", where, len(sites))
}

// linesThatFit stops early enough to offer the entry of each deletion that is left out. No glob can
// stand for those, and one paste should be enough.
func linesThatFit(changes []group, room int, before history) (lines []string) {
	reserved := 0
	for _, g := range changes {
		reserved += g.roomForDeletion()
	}
	for i, g := range changes {
		reserved -= g.roomForDeletion()
		line := g.line()
		if mark, unsteady := before.markOf(g); unsteady {
			line = g.unsteadyLine(mark, room-reserved)
		}
		line = clip(line, maxLine)
		if i > 0 && len(line)+reserved > room {
			return append(lines, finding.LeftOut(len(changes)-i, deletionsThatFit(changes[i:], room)))
		}
		lines, room = append(lines, line), room-len(line)-len("\n")
	}
	return lines
}

// roomForDeletion is what the entry of a deletion takes in a list, and 0 for any other change. Under
// Audit the lines are all that is remembered, so none gives way to a list.
func (g group) roomForDeletion() int {
	waits := g.Outcome == finding.Held || g.Outcome == finding.Rejected
	if !waits || g.Guard != finding.Deletion || g.entry() == "" {
		return 0
	}
	return len(g.entry()) + len(finding.NameSeparator)
}

func deletionsThatFit(changes []group, room int) (entries []string) {
	for _, g := range changes {
		if needs := g.roomForDeletion(); needs > 0 && needs <= room {
			entries, room = append(entries, g.entry()), room-needs
		}
	}
	return entries
}
