// Package finding knows policies and approvals. It says what becomes of each change
// that a guard sees, as a [Finding] that conditions, metrics and plan all read.
package finding
