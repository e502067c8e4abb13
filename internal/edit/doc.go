// Package edit is the only code that writes the desired state.
//
// A stage adds each decision to a [List] as an [Edit], with the findings that explain it.
// [List.Apply] returns the render with those edits, and pins each resource whose edits depend on
// what was observed. [List.Verify] then checks the edits and that result, so a fault in a guard
// stops the pipeline and does not reach a cluster. The request itself never changes.
package edit
