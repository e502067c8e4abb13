package guard

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// restoring reports whether the XR is coming back from a backup, when templates
// that gate on status drop resources.
func restoring(set *resource.Set) bool {
	// The XR's status follows that of its resources one reconcile later, and they may
	// have been quicker than Crossplane's first look.
	catchingUp := !set.XR.Live.Condition("Ready").True() && adds(set.XR.Rendered.At("status"), set.XR.Live.At("status"))

	return slices.ContainsFunc(set.Composed, func(r *resource.Resource) bool {
		o := r.Existing()
		return o.Restored() || catchingUp && (o.Created() || o.Composes())
	})
}

// adds reports whether a rendered status has a value where the live one has none.
func adds(rendered, live *structpb.Value) bool {
	if rendered.GetStructValue() == nil {
		return !value.Blank(rendered) && value.Blank(live)
	}
	for name, v := range value.Fields(rendered) {
		if name != "conditions" && adds(v, value.Fields(live)[name]) {
			return true
		}
	}
	return false
}
