package guard

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// nameFromID gives a resource that is rendered with no name the value at
// externalNameFrom, and reports whether there is one that can be a name.
func (g *Guards) nameFromID(t *diff.Tree, change policy.Change) bool {
	name := nameByRule(t)
	if name == "" || slices.Equal(t.ExternalNameFrom, policy.IDPath) && doubled(t.Live, name) {
		return false
	}
	fill := borrow(externalName(t), t.Live, t.ExternalNameFrom)
	fill.Value = structpb.NewStringValue(name)
	change.Live, change.Effect = fill.Value, "a provider that restarts creates the resource again"
	change.WhyKept = "taken from " + value.Format(t.ExternalNameFrom)
	if live := t.Live.Annotation(externalNameKey); live != "" && live != name {
		change.WhyKept += " in place of the ID"
	}
	change.WhyKept += "; if that is not this kind's external name, render the name or set externalNameFrom"
	g.judgeAndKeep(change, fill)
	return true
}

// reviseNameFromID handles a live name that was taken from the ID. It reports whether
// the rule gives a name again, or the render corrects it.
func (g *Guards) reviseNameFromID(t *diff.Tree, change policy.Change) bool {
	node := externalName(t)
	if value.Blank(node.Rendered) {
		return g.nameFromID(t, change)
	}
	if name, _ := value.Scalar(node.Rendered); !corrects(t, name, t.Live.Annotation(externalNameKey)) {
		return false
	}
	g.edits.Report(node.Remark(finding.ExternalName, finding.Applied, "the rendered name corrects the one that was taken from the ID"))
	return true
}

// nameByRule returns the value at externalNameFrom. It can only stand for another live name if the
// provider has observed it: an edit of the spec would retarget the resource.
func nameByRule(t *diff.Tree) string {
	name, live := liveText(t.Live, t.ExternalNameFrom), t.Live.Annotation(externalNameKey)
	if live == "" || live == name || t.ExternalNameFrom[0].Field == "status" && t.ExternalName != v1beta1.PolicyReject {
		return name
	}
	return ""
}

// doubled reports whether the provider builds the ID around the name, so that it would look
// up a doubled one. A provider that can store names is about to use the object's.
func doubled(live resource.Object, id string) bool {
	return policy.IDIsNoName.Has(live.GroupKind()) || !losesNames(live) && builtAround(id, live.Name())
}

// corrects reports whether a rendered name is known to be the right one for a live name that
// was taken from the ID.
func corrects(t *diff.Tree, name, live string) bool {
	return name != "" && t.ExternalName == v1beta1.PolicyHold &&
		(name == nameByRule(t) || policy.IDIsNoName.Has(t.Live.GroupKind()) && builtAround(live, name))
}

// takenFromID reports whether a live name that the composer owns looks like the work of
// nameFromID, and no provider has confirmed it.
func takenFromID(t *diff.Tree, live string) bool {
	if live == liveText(t.Live, policy.IDPath) {
		return losesNames(t.Live) || policy.IDIsNoName.Has(t.Live.GroupKind())
	}
	return live == liveText(t.Live, t.ExternalNameFrom) && losesNames(t.Live)
}

// losesNames reports whether upjet can create the resource but not store its name,
// which it does through late initialisation.
func losesNames(live resource.Object) bool {
	policies := live.Policies()
	return slices.Contains(policies, "Create") && !slices.Contains(policies, "LateInitialize") && !slices.Contains(policies, "*")
}

// builtAround reports whether an ID is a name with its parents in front.
func builtAround(id, name string) bool {
	parents, ok := strings.CutSuffix(id, name)
	return ok && name != "" && strings.TrimRight(parents, "/:,|") != parents
}

func liveText(o resource.Object, p value.Path) string {
	text, _ := value.Scalar(value.Get(o.Body, p))
	return value.NonBlank(text)
}
