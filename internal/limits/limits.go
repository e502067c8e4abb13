// Package limits keeps one call within 5 s of CPU and 500 MiB of memory.
//
// Most limits are things that a user can count, such as the values in a request, so every
// machine gives the same answer. Within those, a request can still multiply work, as many
// rules do with many resources. So long work passes checkpoints, where a [Watch] on the CPU or
// the heap can stop it. docs/contributing/limits.md has the table.
//
// Make new work linear where you can. FuzzCheckpoints and BenchmarkCheckpoints inflate the fixtures to
// find long work without a checkpoint. Add what they find to test/server/shapes_test.go.
package limits

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
)

// The limits that a user can count. Packages policy and keys have those on rules and hashes.
const (
	// Values is for a whole request.
	Values = 1_000_000
	// Depth is the levels of objects and lists in a resource.
	Depth = 256
	// KeyBytes is the length of a resource's key, which every finding about it has.
	KeyBytes = 2 << 10
	// PathBytes is the length of all the fields' names that lead to a value. In managedFields, one
	// name may be a whole item of a list, such as a certificate.
	PathBytes = 64 << 10
	// StringBytes is all that Crossplane reads of a response, so no real string is longer.
	StringBytes = 4 << 20
	// InputBytes is for the step's input, and for the allow annotation.
	InputBytes = 1 << 20
	// GlobBytes is for a pattern with a star, which is tried at each position of a name.
	GlobBytes = 1 << 10
	// Copies is for one string. Lists of them grow in steps that no watch can stop.
	Copies = 100_000
	// Remembered is for the values in one seen record, whose encoding has no checkpoint. Kubernetes
	// would not store a fifth of that.
	Remembered = 100_000
	// SubstitutedBytes is for all the secrets that a call writes into strings.
	SubstitutedBytes = 16 << 20
	// Findings bounds the work of sorting and reporting them, which has no checkpoint.
	Findings = 100_000
	// ResponseBytes leaves room for the largest request and what is put back into it.
	ResponseBytes = 64 << 20
)

// ErrTooCostly is the error of a call that a watch has stopped. It names neither the place nor
// the watch, which vary with timing: each new message would make Crossplane reconcile again.
var ErrTooCostly = errors.Errorf("the request is too costly to check: it needs more than %v of CPU or %d MiB of heap. "+
	"The function's log names the place. Make that smaller, use fewer rules and allow entries, or split the XR", CPU, HeapBytes>>20)
