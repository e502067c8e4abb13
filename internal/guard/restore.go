package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// restoring reports whether the XR is coming back from a backup, when templates
// that gate on status drop resources.
func restoring(set *resource.Set) bool {
	// The XR's status follows that of its resources one reconcile later, and they may
	// have been quicker than Crossplane's first look.
	catchingUp := !set.XR.Live.Condition("Ready").True() && set.AddsToStatus()

	return slices.ContainsFunc(set.Composed, func(r *resource.Resource) bool {
		o := r.Existing()
		return o.LostStatusToBackup() || catchingUp && (o.CreateSucceeded() || o.Composes())
	})
}
