package guard

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// nameFromID gives a resource that is rendered with no name the value at externalNameFrom.
// It returns nil if there is none that can be a name.
func nameFromID(r *resource.Resource, part *addressPart) address {
	name := nameByRule(r)
	if name == "" {
		return nil
	}
	if slices.Equal(r.ExternalNameFrom, policy.IDPath) && doubled(r.Live, name) {
		return nil
	}

	why := "taken from " + value.Format(r.ExternalNameFrom)
	live := r.Live.Annotation(externalNameKey)
	if live != "" && live != name {
		why += " in place of the ID"
	}
	part.Quoted = live == name
	part.keep = borrow(nil, r.Live, r.ExternalNameFrom)
	part.keep.Value = structpb.NewStringValue(name)
	part.change.Live, part.change.Effect = part.keep.Value, "a provider that restarts creates the resource again"
	part.change.WhyKept = why + "; if that is not this kind's external name, render the name or set externalNameFrom"
	return address{part}
}

// reviseNameFromID is for a live name that was taken from the ID. The rule may give a name
// again, or the render may correct it.
func reviseNameFromID(r *resource.Resource, part *addressPart) address {
	if value.Blank(part.change.Rendered) {
		if again := nameFromID(r, part); again != nil {
			return again
		}
	} else if name, _ := value.Scalar(part.change.Rendered); corrects(r, name, part.live()) {
		part.freedom = correctsTheID
	}
	if policy.IDIsNoName.Has(r.Live.GroupKind()) {
		part.change.WhyKept = "taken from " + value.Format(policy.IDPath) + ", which is not this kind's external name; render the name or set externalNameFrom"
	}
	return address{part}
}

// nameByRule returns the value at externalNameFrom. It can only stand for another live name if the
// provider has observed it: an edit of the spec would retarget the resource.
func nameByRule(r *resource.Resource) string {
	name, live := liveText(r.Live, r.ExternalNameFrom), r.Live.Annotation(externalNameKey)
	if live == "" || live == name || r.ExternalNameFrom[0].Field == "status" && r.ExternalName != v1beta1.PolicyReject {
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
func corrects(r *resource.Resource, name, live string) bool {
	return name != "" && r.ExternalName == v1beta1.PolicyHold &&
		(name == nameByRule(r) || policy.IDIsNoName.Has(r.Live.GroupKind()) && builtAround(live, name))
}

// takenFromID reports whether a live name that the composer owns looks like the work of
// nameFromID, and no provider has confirmed it.
func takenFromID(r *resource.Resource, live string) bool {
	if live == liveText(r.Live, policy.IDPath) {
		return losesNames(r.Live) || policy.IDIsNoName.Has(r.Live.GroupKind())
	}
	return live == liveText(r.Live, r.ExternalNameFrom) && losesNames(r.Live)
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
