package guard

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// SpendEntries makes each entry act once. It records the spent ones on their resource, in the same
// write as the change, so that an entry outlasts an apply that fails. It needs the findings of all
// other guards, and returns the changes that entries let through.
func (g *Guards) SpendEntries(findings []finding.Finding) []finding.Use {
	uses := g.usesIn(findings)
	usedBy := map[string][]string{}
	for _, use := range uses {
		usedBy[use.Resource] = append(usedBy[use.Resource], use.ApprovedBy.IDs()...)
	}
	for _, r := range g.diff.Set.Composed {
		isRendered := r.Rendered.At("metadata", "annotations", resource.AnnotationSpent) != nil
		if g.policy.HasEntries() || r.HasSpentRecord || isRendered {
			g.recordSpent(r, usedBy[r.Key], isRendered)
		}
	}
	return uses
}

// usesIn leaves out each allowed change that does not arrive after all, since another guard keeps it.
func (g *Guards) usesIn(findings []finding.Finding) (uses []finding.Use) {
	if g.policy.Audit() || !finding.Any(findings, finding.Allowed) || finding.Any(findings, finding.Rejected) {
		return nil // Under Audit a change passes with no entry, and under Reject nothing is applied.
	}
	kept, met := g.edits.KeptSites(), map[finding.Site]bool{}
	for _, f := range findings {
		if f.Outcome != finding.Allowed || f.ApprovedBy == "" || met[f.Site()] {
			continue
		}
		met[f.Site()] = true
		r := cmp.Or(g.diff.Set.Get(f.Resource), g.diff.Set.XR)
		if !g.edits.StaysAsLive(r) && !isWithin(f.Site(), kept) {
			uses = append(uses, finding.Use{Finding: f, Object: g.identify(r)})
		}
	}
	return uses
}

// isWithin reports whether a site is one of some others, or below one.
func isWithin(site finding.Site, others map[finding.Site]bool) bool {
	path, _ := fieldpath.Parse(site.Path) // It was formatted from one, or is empty.
	for i := range path {
		if others[finding.Site{Resource: site.Resource, Path: value.Format(path[:i+1])}] {
			return true
		}
	}
	return false
}

func (g *Guards) recordSpent(r *resource.Resource, uses []string, isRendered bool) {
	before, write := r.Spent, policy.Write{Resource: r.Key, Uses: uses, GivesKey: r.IsMoving()}
	applied := r.Rendered
	switch {
	case g.edits.StaysAsLive(r):
		applied = r.Existing()
	case r.IsNew():
		before, write.GivesKey = policy.Spent{}, true
	case isRendered && r.AlreadyGuarded():
		before, _ = r.Rendered.SpentRecord() // An earlier step has used entries, and left nothing for them to allow.
	}
	if !applied.Exists() || applied.IsExternalSecret() {
		return // Any new annotation would make an ExternalSecret draw its secret again.
	}
	if g.policy.Audit() {
		write.GivesKey = false
	}

	text := ""
	if after := g.policy.SpentAfter(before, write); !after.IsEmpty() {
		text = resource.Seal(after)
	}
	if g.edits.StaysAsLive(r) && text == r.Existing().Annotation(resource.AnnotationSpent) {
		return // Putting it back writes nothing.
	}
	if text != "" || r.HasSpentRecord || isRendered {
		record := edit.RecordOf(r, resource.AnnotationSpent, text)
		record.EvenUnderAudit = true
		g.edits.Add(record)
	}
}

// identify says what is live before a change, so that what it deletes or abandons can be found again:
//
//	Instance.rds.aws.m.upbound.io/shop/orders-x7k2p, external name "db-7QZ3", region "us-east-1"
func (g *Guards) identify(r *resource.Resource) string {
	o := r.Existing()
	if !o.Exists() {
		return ""
	}
	parts := []string{o.Ref().String()}
	if g.secrets.ContainsSecret(parts[0]) {
		parts[0] = o.GroupKind().String()
	}
	add := func(label string, path value.Path) (found bool) {
		v := value.Get(o.Body, path)
		if path == nil || value.Blank(v) {
			return false
		}
		text, _ := value.Scalar(v)
		shown := strconv.Quote(text) // Unlike a finding, this has all of a long ID.
		if r.IsSecret(path) || g.secrets.ContainsSecret(text) {
			shown = finding.Value{Form: finding.Hidden}.String()
		}
		parts = append(parts, label+" "+shown)
		return true
	}
	if !add("external name", externalNamePath) {
		add("ID", policy.IDPath)
	}
	add("region", liveRegion(o))
	return strings.Join(parts, ", ")
}

// IdleEntries names the entries that allow nothing, if something waits.
func (g *Guards) IdleEntries(findings []finding.Finding) []finding.Finding {
	if !g.policy.HasEntries() || !finding.Waiting(findings) {
		return nil
	}
	waits := map[string]bool{}
	for _, f := range findings {
		if f.Outcome.Waits() {
			waits[f.Resource] = true
		}
	}
	var candidates []policy.Candidate
	for _, r := range g.diff.Set.WithXR() {
		candidates = append(candidates, policy.Candidate{Key: r.Key, Spent: r.Spent, Waits: waits[r.Key]})
	}
	return g.policy.IdleEntries(candidates)
}
