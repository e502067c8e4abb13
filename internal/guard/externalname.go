package guard

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const externalNameKey = meta.AnnotationKeyExternalName

var externalNamePath = resource.AnnotationPath(externalNameKey)

func externalName(t *diff.Tree) *diff.Node { return t.Root.AtPath(externalNamePath) }

// externalNameParts returns the external name, if the render changes it or leaves it blank.
func externalNameParts(r *resource.Resource) address {
	rendered, live := value.Get(r.Rendered.Body, externalNamePath), r.Live.Annotation(externalNameKey)
	blank := value.Blank(rendered)
	if live == "" {
		if blank && !r.TakesControl() {
			return nameFromID(r, newNamePart(r))
		}
		return nil
	}
	name, _ := value.Scalar(rendered)
	if name == live {
		return nil
	}
	theirs := r.AnnotatedByOthers(externalNameKey)
	if rendered == nil && theirs {
		return nil // An apply leaves alone what it omits and another manager owns.
	}

	part := newNamePart(r)
	switch why := whyRoutine(r, name); {
	case why != "":
		part.change.Routine, part.change.WhyKept = true, why
	case r.TakesControl():
		// With no name, the render means a resource of its own, which an import is not.
		if blank {
			holdNamelessTakeover(&part.change)
		}
	case !theirs && takenFromID(r, live):
		return reviseNameFromID(r, part)
	}
	return address{part}
}

func newNamePart(r *resource.Resource) *addressPart {
	part := &addressPart{
		keep: keepingName(r),
		change: policy.Change{
			Guard:    finding.ExternalName,
			Policy:   r.ExternalName,
			Effect:   retargeted,
			Target:   policy.TargetExternalName,
			Path:     externalNamePath,
			Rendered: value.Get(r.Rendered.Body, externalNamePath),
			Live:     structpb.NewStringValue(r.Live.Annotation(externalNameKey)),
		},
	}
	part.Quoted = true
	if r.Live.HasAdoptedName() && !policy.MayWait(r.ExternalName) {
		// Only this function applies that name, so no mode or policy may take it away again.
		part.change.Policy = v1beta1.PolicyHold
	}
	if !value.Blank(part.change.Rendered) && r.Retargetable() {
		part.freedom = abandonsNothing
	}
	return part
}

// keepingName returns the edit that keeps the live name. It has no node yet.
func keepingName(r *resource.Resource) edit.Edit {
	keep := edit.Edit{Action: edit.Keep, EvenUnderAudit: r.Live.HasAdoptedName()}
	if r.AnnotatedByOthers(externalNameKey) {
		keep.Action = edit.Omit
	}
	return keep
}

// whyRoutine returns why another rendered name is left out without waiting, or "" if it waits.
func whyRoutine(r *resource.Resource, rendered string) string {
	live := r.Live.Annotation(externalNameKey)
	switch {
	case r.TakesControl():
		return ""
	case r.Live.HasAdoptedName():
		return "the name was adopted"
	case live == r.Live.Name() || !r.AnnotatedByOthers(externalNameKey):
		return "" // The object's name is only crossplane-runtime's default, and no choice.
	case value.BlankText(rendered):
		return "the provider chose the name"
	case hasShapeOfID(r.Call(), rendered, live):
		return "" // Somebody means to import that resource.
	}
	return "the provider chose the name. Allow only the name of an existing resource, or the provider creates one on every render"
}

// holdNamelessTakeover makes a blank wait, because filling it in would give control of the
// wrong resource.
func holdNamelessTakeover(c *policy.Change) {
	c.Removal, c.Effect = true, "the provider creates another resource, or takes control of this one"
	if c.Policy == v1beta1.PolicyFill {
		c.Policy = v1beta1.PolicyHold
	}
}

// leaveNameToItsOwner takes out a name that is rendered blank, or that repeats the one which the provider owns.
func (g *Guards) leaveNameToItsOwner(t *diff.Tree) {
	rendered := value.Get(t.Rendered.Body, externalNamePath)
	if rendered == nil || !policy.MayEdit(t.ExternalName) {
		return
	}
	switch name, _ := value.Scalar(rendered); {
	case value.Blank(rendered):
		g.edits.Add(edit.Edit{Action: edit.Omit, Node: externalName(t)})
	case name == t.Live.Annotation(externalNameKey):
		keep := keepingName(t.Resource)
		keep.Node = externalName(t)
		g.edits.Add(keep)
	}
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
