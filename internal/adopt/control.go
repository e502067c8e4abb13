package adopt

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var observeOnly = []string{"Observe"}

// keepIfDropped keeps a resource that may still be needed as a predecessor.
func (a *adopter) keepIfDropped(r *resource.Resource) {
	if r.Dropped() {
		a.keepDropped(r)
	}
}

// keepReleased keeps a resource, even if the render drops it, and writes its release.
func (a *adopter) keepReleased(r *resource.Resource, record resource.Release, text string) {
	showPolicies(r, record)
	a.keepIfDropped(r)
	a.writeRelease(r, text)
}

// writeRelease writes the record and the policies of a release. They are applied after all that
// the guards decide, and overrule it.
func (a *adopter) writeRelease(r *resource.Resource, record string) {
	a.annotate(r, resource.AnnotationReleased, record)
	live := r.Existing()
	if !live.IsManagedResource() {
		return
	}
	a.write(r, resource.ManagementPoliciesPath, texts(observeOnly))
	// Namespaced kinds have no such field, and an unknown one fails the apply.
	if live.At("spec", "deletionPolicy") != nil || r.Rendered.At("spec", "deletionPolicy") != nil {
		a.write(r, resource.DeletionPolicyPath, structpb.NewStringValue("Orphan"))
	}
}

// showPolicies shows the guards the policies that a live object had before its release. They would
// otherwise take it for an import, which can be retargeted, and its return for a takeover.
func showPolicies(r *resource.Resource, record resource.Release) {
	if !r.Existing().IsManagedResource() {
		return
	}
	view := value.Without(r.Existing().Body, resource.ManagementPoliciesPath)
	if record.ManagementPolicies != nil {
		view = value.With(view, resource.ManagementPoliciesPath, texts(record.ManagementPolicies))
	}
	if record.DeletionPolicy != "" {
		view = value.With(view, resource.DeletionPolicyPath, structpb.NewStringValue(record.DeletionPolicy))
	}
	r.SeeAs(resource.Object{Body: view})
}

// takeBack leaves the policies to the render again.
func (a *adopter) takeBack(r *resource.Resource, record resource.Release) {
	showPolicies(r, record)
	a.edits.Report(note(r.Key, finding.Applied, "no longer released"))
	if !record.To.Is(a.xr.Ref()) {
		a.write(r, resource.AnnotationPath(resource.AnnotationReleased), nil)
		return
	}
	// The object may have been another XR's, whose fields stay until they are overwritten.
	a.annotate(r, resource.AnnotationReleased, "")
	if !r.Existing().IsManagedResource() {
		return
	}
	for _, at := range []value.Path{resource.ManagementPoliciesPath, resource.DeletionPolicyPath} {
		if before := value.Get(r.Existing().Body, at); before != nil && value.Get(r.Rendered.Body, at) == nil {
			a.write(r, at, before)
		}
	}
}

// addOwner makes another XR an owner of a resource. The garbage collector then spares it when
// this XR is deleted, and Crossplane lets the other become its controller.
func (a *adopter) addOwner(r *resource.Resource, newXR resource.Object) {
	owner := value.Object(map[string]*structpb.Value{
		"apiVersion": structpb.NewStringValue(newXR.Text("apiVersion")),
		"kind":       structpb.NewStringValue(newXR.Text("kind")),
		"name":       structpb.NewStringValue(newXR.Name()),
		"uid":        structpb.NewStringValue(newXR.UID()),
	})
	owners := slices.DeleteFunc(slices.Clone(value.Items(r.Rendered.At("metadata", "ownerReferences"))), func(v *structpb.Value) bool {
		return value.Fields(v)["uid"].GetStringValue() == newXR.UID()
	})
	a.write(r, resource.OwnersPath, structpb.NewListValue(&structpb.ListValue{Values: append(owners, owner)}))
}

func texts(all []string) *structpb.Value {
	l := &structpb.ListValue{}
	for _, text := range all {
		l.Values = append(l.Values, structpb.NewStringValue(text))
	}
	return structpb.NewListValue(l)
}
