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
func (s *step) keepIfDropped(r *resource.Resource) {
	if r.Dropped() {
		s.keep(r)
	}
}

// keepReleased keeps a resource, even if the render drops it, and writes its release.
func (s *step) keepReleased(r *resource.Resource, record resource.Release, text string) {
	showPolicies(r.Existing(), record)
	s.keepIfDropped(r)
	s.writeRelease(r, text)
}

// writeRelease writes the record and the policies of a release. They are applied after all that
// the guards decide, and overrule it.
func (s *step) writeRelease(r *resource.Resource, record string) {
	m := r.Existing()
	if s.annotate(r, resource.AnnotationReleased, record); record != m.Annotation(resource.AnnotationReleased) {
		s.edits.Pin(r, true)
	}
	if m.OfAProvider() {
		s.write(r, resource.ManagementPoliciesPath, texts(observeOnly))
	}
	// Namespaced kinds have no such field, and an unknown one fails the apply.
	if m.OfAProvider() && (m.At("spec", "deletionPolicy") != nil || r.Rendered.At("spec", "deletionPolicy") != nil) {
		s.write(r, resource.DeletionPolicyPath, structpb.NewStringValue("Orphan"))
	}
}

// showPolicies gives a live object the policies that it had before its release. The guards would
// otherwise take it for an import, which can be retargeted, and its return for a takeover.
func showPolicies(live resource.Object, record resource.Release) {
	if !live.OfAProvider() {
		return
	}
	if value.Delete(live.Body, resource.ManagementPoliciesPath); record.ManagementPolicies != nil {
		value.Set(live.Body, resource.ManagementPoliciesPath, texts(record.ManagementPolicies))
	}
	if record.DeletionPolicy != "" {
		live.SetText(resource.DeletionPolicyPath, record.DeletionPolicy)
	}
}

// takeBack leaves the policies to the render again.
func (s *step) takeBack(r *resource.Resource, record resource.Release) {
	showPolicies(r.Existing(), record)
	s.edits.Pin(r, true)
	s.edits.Report(note(r.Key, finding.Applied, "no longer released"))
	if !record.To.Is(s.xr.Ref()) {
		s.write(r, resource.AnnotationPath(resource.AnnotationReleased), nil)
		return
	}
	// The object may have been another XR's, whose fields stay until they are overwritten.
	s.annotate(r, resource.AnnotationReleased, "")
	for _, at := range []value.Path{resource.ManagementPoliciesPath, resource.DeletionPolicyPath} {
		if before := value.Get(r.Existing().Body, at); r.Existing().OfAProvider() && before != nil && value.Get(r.Rendered.Body, at) == nil {
			s.write(r, at, before)
		}
	}
}

// bequeath makes another XR an owner of a resource. The garbage collector then spares it when
// this XR is deleted, and Crossplane lets the other become its controller.
func (s *step) bequeath(r *resource.Resource, heir resource.Object) {
	owner := resource.Object{Body: &structpb.Struct{}}
	for name, text := range map[string]string{"apiVersion": heir.Text("apiVersion"), "kind": heir.Text("kind"), "name": heir.Name(), "uid": heir.UID()} {
		owner.SetText(value.Keys(name), text)
	}
	owners := slices.DeleteFunc(slices.Clone(value.Items(r.Rendered.At("metadata", "ownerReferences"))), func(v *structpb.Value) bool {
		return value.Fields(v)["uid"].GetStringValue() == heir.UID()
	})
	s.write(r, resource.OwnersPath, structpb.NewListValue(&structpb.ListValue{Values: append(owners, structpb.NewStructValue(owner.Body))}))
}

func texts(all []string) *structpb.Value {
	l := &structpb.ListValue{}
	for _, text := range all {
		l.Values = append(l.Values, structpb.NewStringValue(text))
	}
	return structpb.NewListValue(l)
}
