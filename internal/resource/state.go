package resource

import (
	"cmp"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Condition is a status condition. It is zero if the object has none of that
// type.
type Condition struct {
	Status, Reason, Message string
	// Generation is that of the object when the condition was set, or 0.
	Generation int64
	since      string
}

// True reports whether the condition's status is True.
func (c Condition) True() bool { return c.Status == "True" }

// False reports whether the condition's status is False.
func (c Condition) False() bool { return c.Status == "False" }

// Condition returns the condition of a type.
func (o Object) Condition(conditionType string) Condition {
	for _, item := range value.Items(o.At("status", "conditions")) {
		if c := (Object{item.GetStructValue()}); c.Text("type") == conditionType {
			return Condition{
				Status:     c.Text("status"),
				Reason:     c.Text("reason"),
				Message:    c.Text("message"),
				Generation: int64(c.At("observedGeneration").GetNumberValue()),
				since:      c.Text("lastTransitionTime"),
			}
		}
	}
	return Condition{}
}

// HasForProvider reports whether the object has the shape of a managed resource. An XR may too.
func (o Object) HasForProvider() bool { return o.At("spec", "forProvider") != nil }

// IsManagedResource is false of an XR, whose policies are its author's own API, and do not stop Crossplane.
func (o Object) IsManagedResource() bool { return o.HasForProvider() && !o.IsXR() }

// ProviderConfig returns a managed resource's account, with the defaults that the API server fills in.
func (o Object) ProviderConfig() (kind, name string) {
	return cmp.Or(o.Text("spec", "providerConfigRef", "kind"), "ClusterProviderConfig"), cmp.Or(o.Text("spec", "providerConfigRef", "name"), "default")
}

// Deleting reports whether the object is being deleted.
func (o Object) Deleting() bool { return o.Text("metadata", "deletionTimestamp") != "" }

// HasID reports whether the provider has ever seen the external resource.
func (o Object) HasID() bool { return !value.Blank(o.At("status", "atProvider", "id")) }

// NameIsFinal reports whether the provider has finished choosing the external name.
func (o Object) NameIsFinal() bool { return o.HasID() || o.Condition("Ready").True() }

// CreateSucceeded reports whether a create has succeeded or, with upjet, has started.
func (o Object) CreateSucceeded() bool {
	return o.Annotation(meta.AnnotationKeyExternalCreateSucceeded) != ""
}

// LostStatusToBackup reports whether the object has lost its status to a backup, and has yet to get it back.
func (o Object) LostStatusToBackup() bool {
	if o.Composes() {
		// An XR that got its resources from Crossplane is past its first generation.
		justRestored := o.Generation() == 1 && !o.Condition("Ready").True()
		return justRestored || value.Blank(o.At("status", "conditions"))
	}
	// A provider that cannot connect yet only adds a Synced condition.
	return o.HasForProvider() && o.CreateSucceeded() && value.Blank(o.At("status", "atProvider")) && o.Condition("Ready").Status == ""
}

// Readiness says whether the object is ready for use.
func (o Object) Readiness() fnv1.Ready {
	if o.ready() {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}

func (o Object) ready() bool {
	for _, conditionType := range []string{"Ready", "Available"} {
		if c := o.Condition(conditionType); c.Status != "" {
			return c.True()
		}
	}
	// Kinds such as Secret have no readiness of their own.
	return !o.HasForProvider() && !slices.Contains([]string{"Pending", "Lost", "Failed"}, o.Text("status", "phase"))
}

// Policies returns spec.managementPolicies.
func (o Object) Policies() []string {
	var policies []string
	for _, p := range value.Items(o.At("spec", "managementPolicies")) {
		policies = append(policies, p.GetStringValue())
	}
	return policies
}

// permits reports whether the management policies, which default to all, include an action.
func (o Object) permits(action string) bool {
	policies := o.Policies()
	return o.At("spec", "managementPolicies").GetListValue() == nil || slices.Contains(policies, "*") || slices.Contains(policies, action)
}

// ObserveOnly reports whether the provider only reads the external resource.
func (o Object) ObserveOnly() bool { return onlyObserve(o.Policies()) }

func onlyObserve(policies []string) bool {
	writes := func(action string) bool { return action != "Observe" && action != "LateInitialize" }
	return slices.Contains(policies, "Observe") && !slices.ContainsFunc(policies, writes)
}

// Orphans reports whether the provider leaves the external resource when the object is deleted.
// Management policies that name Delete overrule the deletion policy.
func (o Object) Orphans() bool {
	if !o.permits("Delete") {
		return true
	}
	return o.Text("spec", "deletionPolicy") == "Orphan" && !slices.Contains(o.Policies(), "Delete")
}
