package guard

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// classOf says what is lost if an object is deleted, and made again from the render.
func classOf(call *limits.Call, o resource.Object) policy.Class {
	if onlyObserved(o) {
		return policy.Link
	}
	return classOfContent(call, o)
}

// classOfContent looks into an Object, and into a nested XR, whose name says nothing.
func classOfContent(call *limits.Call, o resource.Object) policy.Class {
	content := liveContent(o)
	if !content.IsXR() {
		return policy.ClassOf(call, o.Content().GroupKind())
	}
	if !content.Composes() {
		return policy.Lasting // A claim lists nothing, and an XR may be about to.
	}
	class, _ := worstInside(call, content)
	return class
}

// worstInside returns the class of what a nested XR composes, and the first kind that has it.
func worstInside(call *limits.Call, xr resource.Object) (worst policy.Class, kind schema.GroupKind) {
	for _, ref := range xr.ResourceRefs() {
		gk := resource.Object{Body: ref.GetStructValue()}.GroupKind()
		class := policy.ClassOf(call, gk)
		if gk.Kind == "Secret" || policy.MayBeXR(call, gk) {
			class = policy.Lasting // Nothing here shows whether it has a last copy, or what it composes.
		}
		if class > worst {
			worst, kind = class, gk
		}
		if worst == policy.Lasting {
			break
		}
	}
	return worst, kind
}

func onlyObserved(o resource.Object) bool { return o.IsManagedResource() && o.ObserveOnly() }

// liveContent returns an object, or what is in an Object as the provider last saw it.
func liveContent(o resource.Object) resource.Object {
	return cmp.Or(resource.Object{Body: o.At("status", "atProvider", "manifest").GetStructValue()}, o.Content())
}

// renderedReaders returns the key of a rendered resource for each Secret that one refers to.
func renderedReaders(set *resource.Set) map[resource.Ref]string {
	readers := map[resource.Ref]string{}
	for _, r := range slices.Backward(set.Composed) {
		for _, secret := range slices.Concat(r.SecretsReadBy(r.Rendered), r.SecretsNamedByRender()) {
			r.Call().Checkpoint()
			readers[secret] = r.Key
		}
	}
	return readers
}
