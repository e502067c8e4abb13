package report

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Remembered returns the changes that Audit has let through, and that no entry allows since. They
// are live by now, so all that is left of them is their lines in the XR's condition.
func Remembered(pol *policy.Policy, set *resource.Set) (findings []finding.Finding) {
	accepted := set.XR.Live.Condition(finding.ChangesAccepted)
	// Adoption holds changes under Audit too, and its reason comes first.
	if accepted.Reason != finding.ReasonWouldHold && accepted.Reason != finding.ReasonHeld {
		return nil
	}
	for _, line := range finding.Lines(accepted.Message) {
		site, wouldHold := line.WouldHold()
		entries, _ := policy.ParseEntries(line.Entry()) // A line that was cut short is forgotten.
		if !wouldHold || len(entries) != 1 {
			continue
		}
		entry := entries[0]
		names := namesOf(site, entry)
		if !slices.ContainsFunc(names, func(name string) bool { return !pol.Covers(entry, name, set.SpentFor(name)) }) {
			continue
		}
		findings = append(findings, finding.Finding{
			Resource:   site.Resource,
			Guard:      guardOf(entry, site.Path, set.Get(names[0])),
			Outcome:    finding.WouldHold,
			Path:       site.Path,
			Note:       string(line),
			Allow:      line.Entry(),
			AllowAll:   entry.ForAll().String(),
			Remembered: true,
		})
	}
	return findings
}

// namesOf returns the resources that a line's entry is for.
func namesOf(site finding.Site, entry policy.Entry) []string {
	if entry == entry.ForAll() {
		return strings.Split(site.Resource, finding.NameSeparator)
	}
	return []string{policy.UnescapeGlob(entry.Resource)}
}

// guardOf returns the guard that has offered an entry. A line does not name it, but each field has
// only one: that of the catalog or of a rule, or else the passwords, which hold only a removal.
// The resource is nil if it has gone since.
func guardOf(entry policy.Entry, path string, r *resource.Resource) finding.Guard {
	parsed, _ := fieldpath.Parse(path) // One that cannot be read matches nothing.
	switch {
	case entry.Target == policy.TargetDelete:
		return finding.Deletion
	case entry.Target == policy.TargetRegion:
		return finding.Region
	case entry.Target == policy.TargetExternalName:
		return finding.ExternalName
	case policy.InCatalog(parsed) && (r == nil || r.RuleInPlaceOfDefault(parsed, structpb.NewStringValue(entry.Value)) == nil):
		return finding.Profile
	case r != nil && r.HasFieldRule(parsed):
		return finding.Fields
	case entry.Value == "":
		return finding.Passwords
	}
	return finding.Fields
}

// withoutRepeats drops each change of a site that has a remembered line. The first line stands,
// so that neither a lagging cache nor a random value changes the message again.
func withoutRepeats(findings []finding.Finding) []finding.Finding {
	sites, entries := map[finding.Site]bool{}, map[string]bool{}
	for _, f := range findings {
		if !f.Remembered {
			continue
		}
		entries[f.Allow] = true // A long line does not have all its names.
		for name := range strings.SplitSeq(f.Resource, finding.NameSeparator) {
			sites[finding.Site{Resource: name, Path: f.Path}] = true
		}
	}
	if len(sites) == 0 {
		return findings
	}
	return only(findings, func(f finding.Finding) bool {
		listed := sites[f.Site()] || entries[f.AllowAll] || sites[finding.Site{Resource: f.WaitsWith}]
		return !listed || f.Remembered || f.Outcome != finding.WouldHold
	})
}

// HasNews reports whether there is a finding that the next call may no longer make.
func HasNews(findings []finding.Finding) bool {
	return slices.ContainsFunc(withoutRepeats(findings), func(f finding.Finding) bool {
		if f.Remembered {
			return false
		}
		isDeletion := f.Guard == finding.Deletion && !f.IsRemark()
		return isDeletion || f.Outcome == finding.WouldHold
	})
}
