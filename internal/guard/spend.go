package guard

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// SpendEntries makes each entry act once. It records the spent ones on their resource, in the same
// write as the change, so that an entry outlasts an apply that fails.
//
// It takes the findings of all other guards, and returns them without their grants, beside the
// changes that entries let through.
func (g *Guards) SpendEntries(findings []finding.Finding) (rest []finding.Finding, uses []finding.Use) {
	// Under Audit a change passes with no entry, and after a rejected one nothing is applied.
	spends := !g.policy.Audit() && !finding.Any(findings, finding.Rejected)
	grants := map[*resource.Resource][]*finding.Grant{}
	for i, f := range findings {
		grant := f.Grant
		findings[i].Grant = nil
		r := cmp.Or(g.diff.Set.Get(f.Resource), g.diff.Set.XR)
		if !spends || f.Outcome != finding.Allowed || !g.arrives(r, grant) {
			continue
		}
		grants[r] = append(grants[r], grant)
		if !grant.Continues {
			uses = append(uses, finding.Use{Finding: findings[i], Object: g.identify(r)})
		}
	}

	for _, r := range g.diff.Set.Composed {
		if g.policy.HasEntries() || hasSpentRecord(r.Existing()) || hasSpentRecord(r.Rendered) {
			g.writeSpent(r, g.spentAfter(r, grants[r]))
		}
	}
	// Two guards may have judged one change.
	return slices.Compact(findings), slices.Compact(uses)
}

// arrives is false of an allowed change that another guard keeps from being applied after all.
func (g *Guards) arrives(r *resource.Resource, grant *finding.Grant) bool {
	node, _ := grant.Node.(*diff.Node)
	return !g.edits.StaysAsLive(r) && !g.edits.Keeps(node)
}

// spentAfter returns the record that a resource should have once it is applied.
func (g *Guards) spentAfter(r *resource.Resource, grants []*finding.Grant) policy.Spent {
	isCreated := r.IsNew() && !g.edits.StaysAsLive(r)
	// An object that is being deleted may have gone by the time of the apply, which then creates one.
	isNewUnderKey := isCreated || r.IsMoving() || r.Existing().Deleting()
	write := policy.Write{Resource: r.Key, Uses: map[string]string{}, IsNewUnderKey: isNewUnderKey && !g.policy.Audit()}

	before := r.Spent
	switch {
	case isCreated && !r.HasStandIn:
		before = policy.Spent{} // If there is a record, it is that of another kind.
	case r.AlreadyGuarded() && hasSpentRecord(r.Rendered):
		// An earlier step has used entries, and may have left nothing for them to allow.
		before = r.Rendered.SpentRecord()
		maps.Copy(write.Uses, before.InUse)
	case g.edits.StaysAsLive(r) || g.policy.Audit():
		maps.Copy(write.Uses, before.InUse) // Nothing shows that they are no longer needed.
	}
	for _, grant := range grants {
		for _, id := range grant.IDs {
			write.Uses[id] = grant.Overrules
		}
	}
	return g.policy.SpentAfter(before, write)
}

func (g *Guards) writeSpent(r *resource.Resource, record policy.Spent) {
	text, applied := "", r.Rendered
	if g.edits.StaysAsLive(r) {
		applied = r.Existing()
	}
	if !record.IsEmpty() && !applied.ReactsToAnnotations() {
		text = resource.Seal(record)
	}

	// A record that goes needs an edit too, for its pin.
	isAsItWouldBe := text == applied.Annotation(resource.AnnotationSpent)
	isAsItIsLive := text == r.Existing().Annotation(resource.AnnotationSpent)
	if applied.Exists() && (!isAsItWouldBe || !isAsItIsLive) {
		write := edit.RecordOf(r, resource.AnnotationSpent, text)
		write.EvenUnderAudit = true
		g.edits.Add(write)
	}
}

func hasSpentRecord(o resource.Object) bool { return o.Annotation(resource.AnnotationSpent) != "" }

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
