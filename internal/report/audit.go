package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Earlier returns the changes that Audit has let through, and that no entry allows since. They
// are live by now, so all that is left of them is their lines in the XR's condition.
func Earlier(xr resource.Object, approvals *finding.Approvals) (findings []finding.Finding) {
	accepted := xr.Condition(ChangesAccepted)
	if accepted.Reason != reasonWouldHold || len(accepted.Message) > 2*maxMessage {
		return nil
	}
	approvals.Budget.Spend(len(accepted.Message) * 2 * budget.Reflection) // To parse the entries.
	for text := range strings.SplitSeq(accepted.Message, "\n") {
		head, _, wouldHold := strings.Cut(text, ": "+finding.WouldHold.Words()+": ")
		at := strings.LastIndex(text, "."+offering)
		if !wouldHold || at < 0 {
			continue
		}
		offered := text[at+len("."+offering):]
		entries, err := allow.Parse(offered)
		if err != nil || len(entries) != 1 || allowed(entries[0], head, approvals) {
			continue
		}
		guard := map[string]finding.Guard{allow.Delete: finding.Deletion, allow.Region: finding.Region, allow.ExternalName: finding.ExternalName}[entries[0].Target]
		findings = append(findings, finding.Finding{Resource: head, Guard: cmp.Or(guard, finding.Fields), Outcome: finding.WouldHold, Note: text, Allow: offered, Earlier: true})
	}
	return findings
}

// allowed reports whether a line's entry is allowed, or if it is for all, one for each of its resources.
func allowed(offered allow.Entry, head string, approvals *finding.Approvals) bool {
	resources := []string{allow.Unescape(offered.Resource)}
	if offered.Resource == "*" {
		names, _, _ := strings.Cut(head, ": ")
		resources = strings.Split(names, ", ")
	}
	return !slices.ContainsFunc(resources, func(name string) bool { return !approvals.Cover(offered, name) })
}

// withEarlier puts the earlier lines after those that wait now, in the order that they had. A
// new change of the same place replaces the old one.
func withEarlier(lines, earlier []finding.Finding) []finding.Finding {
	at, again := 0, map[string]bool{}
	for i, f := range lines {
		if f.Outcome == finding.WouldHold && len(earlier) > 0 {
			again[place(f)] = true
		}
		if f.Outcome == finding.WouldHold || f.Outcome == finding.Invalid {
			at = i + 1
		}
	}
	return slices.Insert(lines, at, slices.DeleteFunc(earlier, func(f finding.Finding) bool { return again[place(f)] })...)
}
