package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// KeepAddresses reports what [DecideAddresses] has decided, and adds the edits.
func (g *Guards) KeepAddresses() {
	for _, t := range g.diff.Composed {
		if !g.hasChangesToJudge(t) {
			continue
		}
		g.keepSpellingOfRegion(t)
		if source := g.diff.Set.Get(t.RegionFrom); source != nil {
			g.inheritRegion(t, source)
		}
		g.leaveNameToItsOwner(t)

		parts := g.addresses.of[t.Resource]
		for _, part := range parts {
			g.keepPart(t, part)
		}
		if slices.ContainsFunc(parts, (*addressPart).isOverruled) {
			g.withholdControl(t)
		}
		g.pinName(t.Resource, value.Text(g.edits.Result(externalName(t))))
	}
}

func (g *Guards) keepPart(t *diff.Tree, part *addressPart) {
	keep := part.keep
	keep.Node = t.Root.AtPath(part.change.Path)
	if grant := part.verdict.Grant; grant != nil {
		grant.Node = keep.Node
	}
	kept := g.keepIfHeld(g.printable(t, part), keep)

	switch {
	case kept && isInReference(part.change.Path):
		// The API server takes a reference only whole.
		g.edits.Add(edit.Edit{Action: edit.Keep, Node: keep.Node.Parent})
	case !kept && t.Live.NeverCreated() && policy.MayEdit(part.change.Policy):
		// The create may have succeeded since it was observed.
		g.edits.Add(edit.Edit{Action: edit.Pass, Resource: t.Resource, DependsOnLive: true})
	}
}

// printable returns the verdict on a part, which was made before anybody knew the call's secrets.
func (g *Guards) printable(t *diff.Tree, part *addressPart) finding.Finding {
	if t.Root.AtPath(part.change.Path).Complete(part.change, g.secrets).Secret {
		return part.verdict.Concealed()
	}
	return part.verdict
}

// isOverruled reports whether the part stays, although the render means another external resource.
func (p *addressPart) isOverruled() bool {
	return p.stays() && p.verdict.Outcome != finding.Filled
}

// withholdControl keeps a resource's management policies while it is held at an external
// resource that the render does not mean. The provider would otherwise update that
// one to match, and later delete it.
func (g *Guards) withholdControl(t *diff.Tree) {
	if t.TakesControl() {
		node := t.Root.At("spec", "managementPolicies")
		note := node.Remark(finding.ExternalName, finding.Kept, "the provider gets no more control until it is rendered with its live address")
		adopted := t.Live.HasAdoptedName() // That name stays under Audit too.
		g.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{note}, EvenUnderAudit: adopted})
	}
}

// holdOtherContent keeps all of a Release whose chart waits, and of an Object whose kind does. The
// rest was rendered for something else.
func (g *Guards) holdOtherContent(t *diff.Tree) {
	for _, part := range g.addresses.of[t.Resource] {
		if part.Content && part.verdict.Outcome.Waits() {
			g.waiting.holdWhole(t, g.printable(t, part))
			return
		}
	}
}
