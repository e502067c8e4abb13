package guard

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// fieldParts returns those of policy.AddressFields that the render changes.
func (a *Addresses) fieldParts(r *resource.Resource) (parts address) {
	if r.IsNew() || !r.Rendered.HasForProvider() {
		return nil
	}
	kind := r.Live.GroupKind()
	for i := range policy.AddressFields {
		field := &policy.AddressFields[i]
		if !field.AppliesTo(kind) || !a.changesField(r, field) {
			continue
		}
		if part := fieldPart(r, field); part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

func (a *Addresses) changesField(r *resource.Resource, field *policy.AddressField) bool {
	path := field.At.Path
	rendered, live := value.Get(r.Rendered.Body, path), value.Text(r.LiveOrReported(path))
	to, _ := value.Scalar(rendered)
	switch {
	case live == "" || to == live:
		return false
	case resource.IsLeftOut(rendered):
		return live != field.Default && r.Changes(path) && !givesWayToValue(r, path)
	case isInReference(path) && a.keptNames.standsFor(to, live):
		return false // References gives it the live name.
	}
	return !equivalenceAt(path)(to, live)
}

// givesWayToValue is true of projectRef.name if the render has project, which is then judged in its place.
func givesWayToValue(r *resource.Resource, path value.Path) bool {
	field, isReference := strings.CutSuffix(path[len(path)-2].Field, "Ref")
	return isReference && r.Rendered.Text("spec", "forProvider", field) != ""
}

// fieldPart returns nil if the change is for a rule on one of the field's parents to hold.
func fieldPart(r *resource.Resource, field *policy.AddressField) *addressPart {
	path := field.At.Path
	rendered := value.Get(r.Rendered.Body, path)
	part := &addressPart{
		AddressField: *field,
		destination:  destinationOf(r.Rendered, field),
		keep:         edit.Edit{Action: edit.Keep},
		change: policy.Change{
			Guard:      finding.Profile,
			Policy:     v1beta1.PolicyHold,
			Effect:     "a second copy is made and " + retargeted,
			Path:       path,
			Rendered:   rendered,
			Live:       r.LiveOrReported(path),
			Equivalent: equivalenceAt(path),
			Removal:    value.Blank(rendered),
		},
	}

	if rule := r.RuleInPlaceOfDefault(path, rendered); rule != nil {
		if len(rule.Path) < len(path) && policy.MayWait(rule.Policy) {
			return nil
		}
		part.change.Guard, part.change.Policy, part.change.Removal = finding.Fields, rule.Policy, false
		return part
	}

	switch {
	case r.Retargetable():
		part.freedom = abandonsNothing
	case r.Live.DrawsItsSecret():
		// It has the last copy of what it drew, and would draw again in another place.
	case r.Live.Manifest().Exists() && classOfContent(r.Call(), r.Live) != policy.Lasting:
		part.freedom = hasDisposableContent
	}
	return part
}

// isInReference is true of spec.providerConfigRef.name.
func isInReference(path value.Path) bool { return strings.HasSuffix(path[len(path)-2].Field, "Ref") }

func equivalenceAt(path value.Path) func(a, b string) bool {
	if path[len(path)-1].Field == "apiVersion" {
		return sameAPIGroup
	}
	return samePlace
}

func sameAPIGroup(a, b string) bool {
	return resource.Ref{APIVersion: a}.GroupKind() == resource.Ref{APIVersion: b}.GroupKind()
}

// samePlace ignores case, as Azure does, and the start of a self-link: shop is projects/shop.
func samePlace(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// A destination is a value of an address field, or an account. The zero one is none.
type destination struct{ field, value string }

func destinationOf(o resource.Object, field *policy.AddressField) destination {
	path := field.At.Path
	if path[1].Field == "providerConfigRef" {
		kind, name := o.ProviderConfig()
		return destination{"account", kind + "/" + name}
	}
	if text := value.Text(value.Get(o.Body, path)); text != "" && !field.Content {
		return destination{value.Format(path), text}
	}
	return destination{}
}

// waitingDestinations returns where the resources would go whose move waits.
func (a *Addresses) waitingDestinations() map[destination]bool {
	all := map[destination]bool{}
	for _, part := range a.all {
		if part.verdict.Outcome.Waits() {
			all[part.destination] = true
		}
	}
	delete(all, destination{})
	return all
}

// isBoundFor reports whether a rendered object has one of some destinations in its address.
func isBoundFor(o resource.Object, destinations map[destination]bool) bool {
	return o.HasForProvider() && slices.ContainsFunc(policy.AddressFields, func(field policy.AddressField) bool {
		return field.AppliesTo(o.GroupKind()) && destinations[destinationOf(o, &field)]
	})
}
