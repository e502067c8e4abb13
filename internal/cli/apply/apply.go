// Package apply works out what an XR is once a manifest has been applied to it. Asking the API
// server would take a dry run, and with it the permission to write.
//
// For example, an XR has {size: 1, zone: a, debug: true}. Git used to have size and zone, and
// somebody has patched debug in. The manifest {size: 2} then gives {size: 2, debug: true}, and
// the XRD's default for zone.
package apply

import (
	"maps"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// parts are what a manifest sets of an XR.
var parts = []value.Path{value.Keys("metadata", "labels"), value.Keys("metadata", "annotations"), value.Keys("spec")}

// setByCrossplane are never removed. Whoever restored an XR from a backup owns these too.
var setByCrossplane = []value.Path{
	value.Keys("metadata", "labels", xcrd.LabelKeyNamePrefixForComposed),
	value.Keys("metadata", "labels", xcrd.LabelKeyClaimName),
	value.Keys("metadata", "labels", xcrd.LabelKeyClaimNamespace),
	resource.AnnotationPath(resource.AnnotationKey),
	value.Keys("spec", "crossplane", "resourceRefs"),
	value.Keys("spec", "resourceRefs"),
	value.Keys("spec", "claimRef"),
	value.Keys("spec", "resourceRef"),
}

// Manifest returns a live XR or claim with a manifest from Git applied to it.
func Manifest(live, manifest resource.Object) resource.Object {
	applied := live
	for _, previous := range previousManifests(live, manifest) {
		applied = Over(applied, previous, manifest)
	}
	return applied
}

// Over returns a live object with the fields of next, and without those that only previous has.
// The result shares values with the arguments, which do not change.
func Over(live, previous, next resource.Object) resource.Object {
	for _, path := range setByCrossplane {
		previous.Body = value.Without(previous.Body, path)
	}
	body := live.Body
	for _, part := range parts {
		if merged := merge(value.Get(live.Body, part), value.Get(previous.Body, part), value.Get(next.Body, part)); merged != nil {
			body = value.With(body, part, merged)
		} else {
			body = value.Without(body, part)
		}
	}
	return resource.Object{Body: body}
}

// merge returns nil for a field that is removed. Only the names in previous count, and a list is replaced whole.
func merge(live, previous, next *structpb.Value) *structpb.Value {
	isLeftOut := resource.IsLeftOut(next)
	switch {
	case isLeftOut && previous == nil:
		return live
	case isLeftOut && live.GetStructValue() == nil:
		return nil
	case !isLeftOut && next.GetStructValue() == nil:
		return next
	}

	fields := value.CopyFields(live.GetStructValue()).GetFields()
	maps.Copy(fields, value.Fields(next))
	for name := range fields {
		if fields[name] = merge(value.Fields(live)[name], value.Fields(previous)[name], value.Fields(next)[name]); fields[name] == nil {
			delete(fields, name)
		}
	}
	if isLeftOut && len(fields) == 0 {
		return nil
	}
	return value.Object(fields)
}

// Changes reports whether two objects differ in anything that a manifest sets.
func Changes(before, after resource.Object) bool {
	for _, part := range parts {
		if !value.Equal(value.Get(before.Body, part), value.Get(after.Body, part)) {
			return true
		}
	}
	return false
}
