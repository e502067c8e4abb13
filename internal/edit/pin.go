package edit

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Crossplane observes from a cache, and applies with force. A pin is the observed resourceVersion
// in a desired resource, which makes the apply fail if the live object is newer. That also ends
// the reconcile, so only the resources that need one get it.

// decisiveRecords are those from which a later call decides. Writing one over a newer one would
// repeat a rotation, ask again about a value that has passed, revive an entry, or give a resource two writers.
var decisiveRecords = []string{resource.AnnotationRotated, resource.AnnotationSeen, resource.AnnotationSpent, resource.AnnotationReleased}

// needsPin reports whether an edit would do harm if its resource was observed stale.
func (e *Edit) needsPin() bool {
	switch e.Action {
	case Substitute, RotateLive:
		// A stale secret would bring an old password back.
		return true
	case move:
		// Crossplane applies the two keys in any order, and each writes its own name to the object.
		// The old key would undo the new one again and again, until the XR's circuit breaker opens.
		return true
	case Record:
		key := e.recordName()
		return slices.Contains(decisiveRecords, key) && value.Text(e.Value) != e.Resource.Existing().Annotation(key)
	default:
		return e.DependsOnLive
	}
}

func (e *Edit) recordName() string { return value.Name(e.Path[len(e.Path)-1]) }

// pinOf returns the version to pin a desired resource to, or nil if it will not be applied to
// the observed object. Crossplane applies only the status of an XR, for which there is PinStatus.
func pinOf(r *resource.Resource, desired *fnv1.Resource) *structpb.Value {
	object, live := resource.Object{Body: desired.GetResource()}, r.Existing()
	version := value.Get(live.Body, resource.VersionPath)
	if r.IsComposite || value.Blank(version) || !object.Exists() || object.GroupKind() != live.GroupKind() {
		return nil
	}
	if metadata := object.At("metadata"); metadata.GetStructValue() == nil && !value.Blank(metadata) {
		return nil // There is nowhere to put it, and Crossplane's own error says more than ours would.
	}
	return version
}
