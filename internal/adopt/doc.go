// Package adopt finds the predecessor of each rendered resource that is not observed: in
// another XR, in another API group of this one, or in a snapshot. The predecessor stands in
// for the live object, so the ordinary guards keep its name, region and secrets.
//
// Two XRs reconcile at once, each from a cache, so neither can trust what it has read of the
// other. The record on the old resource decides, and each change of it is pinned:
//
//  1. The old XR releases the resource, which then only observes (release.go, control.go).
//  2. The new XR creates its successor, paused (predecessor.go).
//  3. The old XR names that successor in the record, or else takes the resource back.
//  4. The new XR lifts the pause if it is named (successor.go).
//
// Both then say whether the old XR may be deleted (verdict.go, loss.go, inventory.go).
package adopt
