package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Remembered returns the changes that Audit has let through, and that no entry allows since. They
// are live by now, so all that is left of them is their lines in the XR's condition.
func Remembered(pol *policy.Policy, set *resource.Set) (findings []finding.Finding) {
	accepted := set.XR.Live.Condition(ChangesAccepted)
	// Adoption holds changes under Audit too, and its reason comes first.
	if accepted.Reason != reasonWouldHold && accepted.Reason != reasonHeld || len(accepted.Message) > 2*maxMessage {
		return nil
	}
	for text := range strings.SplitSeq(accepted.Message, "\n") {
		head, _, wouldHold := strings.Cut(text, ": "+finding.WouldHold.Words()+": ")
		at := strings.LastIndex(text, "."+offering)
		if !wouldHold || at < 0 {
			continue
		}
		offered := text[at+len("."+offering):]
		entries, err := policy.ParseEntries(offered)
		names, path, _ := strings.Cut(head, ": ")
		if err != nil || len(entries) != 1 || allowed(entries[0], names, pol) {
			continue
		}
		guard := map[string]finding.Guard{policy.TargetDelete: finding.Deletion, policy.TargetRegion: finding.Region, policy.TargetExternalName: finding.ExternalName}[entries[0].Target]
		findings = append(findings, finding.Finding{Resource: names, Path: path, Guard: cmp.Or(guard, finding.Fields), Outcome: finding.WouldHold, Note: text, Allow: offered, Earlier: true})
	}
	return findings
}

// allowed reports whether a line's entry is allowed, or if it is for all, one for each of its resources.
func allowed(offered policy.Entry, names string, pol *policy.Policy) bool {
	resources := []string{policy.UnescapeGlob(offered.Resource)}
	if offered.Resource == "*" {
		resources = strings.Split(names, ", ")
	}
	return !slices.ContainsFunc(resources, func(name string) bool { return !pol.Covers(offered, name) })
}

// withoutRepeats drops each change of a place that has an earlier line. The first line stands,
// so that neither a lagging cache nor a random value changes the message again.
func withoutRepeats(findings []finding.Finding) []finding.Finding {
	listed := map[string]bool{}
	for _, f := range findings {
		if f.Earlier {
			listed[f.Allow] = true // A long line does not have all its names.
			for f.Resource = range strings.SplitSeq(f.Resource, ", ") {
				listed[place(f)] = true
			}
		}
	}
	if len(listed) == 0 {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.Outcome == finding.WouldHold && !f.Earlier && (listed[place(f)] || listed[forAll(f)] || listed[f.WaitsWith+": "])
	})
}

// HasNews reports whether there is a finding that the next call may no longer make.
func HasNews(findings []finding.Finding) bool {
	return slices.ContainsFunc(withoutRepeats(findings), func(f finding.Finding) bool {
		return !f.Earlier && (f.Outcome == finding.WouldHold || f.Guard == finding.Deletion && !f.Remark())
	})
}

// withEarlier puts the earlier lines before the new ones of their urgency, in the order that
// they had, so that a full message stays as it is.
func withEarlier(lines, earlier []finding.Finding) []finding.Finding {
	at := 0
	for at < len(lines) && (lines[at].Outcome == finding.Invalid || lines[at].Outcome == finding.Held) {
		at++
	}
	return slices.Insert(lines, at, earlier...)
}
