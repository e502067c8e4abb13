// Package soak runs the function through whole lifecycles of XRs, on a simulated
// control plane.
//
// Each lifecycle is seeded. It has server-side apply with real field ownership,
// stale observations, applies that stop half-way, a provider that restarts,
// restores, a tenant and a careless author of templates. An oracle, which shares no
// code with the function, fails it on any damage.
//
// To teach it a new change, add an entry to edits in edits_test.go, to keyEdits in
// generated_test.go or to serviceEdits in services_test.go. Hand-overs, which take several
// XRs, are in handover_test.go.
package soak
