package guard

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	externalNameKey = meta.AnnotationKeyExternalName

	abandoned  = "the old resource is abandoned"
	retargeted = abandoned + ", or the provider refuses the change"
)

var externalNamePath = resource.AnnotationPath(externalNameKey)

func externalName(t *diff.Tree) *diff.Node {
	return t.Root.At("metadata", "annotations", externalNameKey)
}

// ExternalNames keeps each resource pointing at the same external resource, and returns
// what it decided.
func (g *Guards) ExternalNames(regions *AddressChanges) *AddressChanges {
	names := g.newAddressChanges(finding.ExternalName)
	for _, t := range g.diff.Composed {
		if !t.Rendered.Exists() || g.edits.StaysAsLive(t.Resource) {
			continue
		}
		node := externalName(t)
		overruled := g.keepExternalName(t, node)
		if overruled || regions.held[t.Resource] {
			g.withholdControl(t)
		}
		name := value.Text(g.edits.Result(node))
		g.pinName(t.Resource, name)

		switch to, live := node.Texts(); {
		case overruled && to != "":
			names.stay(live, to)
		case to == "" && node.Rendered != nil && name == live:
			names.stay(live, value.Blanks...)
		case to != "" && live != "" && to != live:
			names.moving[t.Resource], names.leaving[live] = true, to
		}
	}
	return names
}

func nameChange(r *resource.Resource) policy.Change {
	return policy.Change{Guard: finding.ExternalName, Policy: r.ExternalName, Target: policy.TargetExternalName, Effect: retargeted}
}

// pinName pins a resource that is given a name before it has settled. It may have
// been observed stale, and a forced apply would put this name on top of the ID that
// the provider has stored since.
func (g *Guards) pinName(r *resource.Resource, name string) {
	live := g.edits.LiveObject(r)
	if name == "" || !live.HasForProvider() || live.NameIsFinal() {
		return
	}
	if adopted := live.HasAdoptedName(); adopted || policy.MayEdit(r.ExternalName) {
		g.edits.Add(edit.Edit{Action: edit.Pass, Resource: r, DependsOnLive: true, EvenUnderAudit: adopted})
	}
}

// keepExternalName reports whether the live name stays although the render means
// another external resource.
func (g *Guards) keepExternalName(t *diff.Tree, node *diff.Node) (overruled bool) {
	live, change := t.Live.Annotation(externalNameKey), nameChange(t.Resource)
	// An apply leaves alone what it omits and another manager owns.
	keep, omit := edit.Edit{Action: edit.Keep, Node: node}, edit.Edit{Action: edit.Omit, Node: node}
	blank := value.Blank(node.Rendered)
	if node.Rendered != nil && blank && policy.MayEdit(t.ExternalName) {
		g.edits.Add(omit)
	}
	if live == "" {
		if blank && (!t.TakesControl() || t.Live.CreateSucceeded()) {
			g.nameFromID(t, change)
		}
		return false
	}

	theirs, adopted := t.AnnotatedByOthers(externalNameKey), t.Live.HasAdoptedName()
	if theirs {
		keep = omit
	}
	if keep.EvenUnderAudit = adopted; adopted && !policy.MayWait(change.Policy) {
		// Only this function applies that name, so no mode or policy may take it away again.
		change.Policy = v1beta1.PolicyHold
	}
	name, _ := value.Scalar(node.Rendered)
	if name == live || node.Rendered == nil && theirs {
		if node.Rendered != nil && policy.MayEdit(t.ExternalName) {
			g.edits.Add(keep)
		}
		return false
	}

	change.Harmless, change.WhyKept = t.Retargetable(), whyRoutine(t)
	switch {
	case change.WhyKept != "":
		change.Routine = true
	case t.TakesControl():
		// With no name, the render means a resource of its own, which an import is not.
		if blank && (!theirs || !t.Live.CreateSucceeded()) {
			change = namelessTakeover(change)
		}
	case !theirs && takenFromID(t, live):
		if g.reviseNameFromID(t, change) {
			return false
		}
		if policy.IDIsNoName.Has(t.Live.GroupKind()) {
			change.WhyKept = "taken from " + value.Format(policy.IDPath) + ", which is not this kind's external name; render the name or set externalNameFrom"
		}
	}
	return g.judgeAndKeep(change, keep) && (!blank || change.Removal)
}

// whyRoutine returns why another rendered name is left out without waiting, or "" if it waits.
func whyRoutine(t *diff.Tree) string {
	switch {
	case t.TakesControl():
		return ""
	case t.Live.HasAdoptedName():
		return "the name was adopted"
	case t.Live.Annotation(externalNameKey) == t.Live.Name() || !t.AnnotatedByOthers(externalNameKey):
		return "" // The object's name is only crossplane-runtime's default, and no choice.
	case value.Blank(externalName(t).Rendered):
		return "the provider chose the name"
	}
	return "the provider chose the name. Allow only the name of an existing resource, or the provider creates one on every render"
}

// namelessTakeover makes a blank wait, because filling it in would give control of the
// wrong resource.
func namelessTakeover(c policy.Change) policy.Change {
	c.Removal, c.Effect = true, "the provider creates another resource, or takes control of this one"
	if c.Policy == v1beta1.PolicyFill {
		c.Policy = v1beta1.PolicyHold
	}
	return c
}

// withholdControl keeps a resource's management policies while it is held at an external
// resource that the render does not mean. The provider would otherwise update that
// one to match, and later delete it.
func (g *Guards) withholdControl(t *diff.Tree) {
	if t.TakesControl() {
		node := t.Root.At("spec", "managementPolicies")
		note := node.Remark(finding.ExternalName, finding.Kept, "the provider gets no more control until it is rendered with its live name and place")
		adopted := t.Live.HasAdoptedName() // That name stays under Audit too.
		g.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{note}, EvenUnderAudit: adopted})
	}
}
