package report

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// A Change is one line of a plan, as a condition has it.
type Change struct {
	// Finding is the first of those that share the line.
	finding.Finding

	Line string
}

// ForPlan returns an XR's findings, each with the entry that a condition offers for it or none, and
// their lines, however many there are. Like a condition, it has no line for what is routine. Unlike
// one, it has those of the changes that pass unmentioned.
func ForPlan(findings []finding.Finding) (offered []finding.Finding, changes []Change) {
	type ownEntry struct {
		finding.Site

		allow string
	}
	offers := map[ownEntry]string{}
	for _, g := range allGroups(findings) {
		changes = append(changes, Change{*g.Finding, g.line()})
		for _, f := range g.members {
			offers[ownEntry{f.Site(), f.Allow}] = g.entry()
		}
	}
	offered = slices.Clone(findings)
	for i, f := range offered {
		if f.WaitsWith == "" { // It goes with the entry of that resource.
			offered[i].Allow = offers[ownEntry{f.Site(), f.Allow}]
		}
	}
	return offered, changes
}

// allGroups groups the findings of each condition by themselves, as their messages do.
func allGroups(findings []finding.Finding) []group {
	changes := only(findings, func(f finding.Finding) bool { return isChange(f) && !IsRoutine(f) })
	risks := only(findings, isRisk)
	passed := only(findings, func(f finding.Finding) bool { return f.Outcome == finding.Passed })
	for i := range passed {
		passed[i].Allow, passed[i].AllowAll = "", ""
	}
	return slices.Concat(groups(changes, history{}), groups(risks, history{}), groups(passed, history{}))
}
