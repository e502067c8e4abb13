package resource

import "slices"

// Restoring reports whether the XR is coming back from a backup, when templates
// that gate on status drop resources.
func (s *Set) Restoring() bool {
	// The XR's status follows that of its resources one reconcile later, and they may
	// have been quicker than Crossplane's first look.
	catchingUp := !s.XR.Live.Condition("Ready").True() && s.AddsToStatus()

	return slices.ContainsFunc(s.Composed, func(r *Resource) bool {
		o := r.Existing()
		existedBefore := o.CreateSucceeded() || o.Composes()
		return o.LostStatusToBackup() || (catchingUp && existedBefore)
	})
}
