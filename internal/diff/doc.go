// Package diff is the only code that pairs rendered values with live ones.
//
// [Compare] builds a tree of places for each resource. A [Place] has a rendered
// value, its live partner, whether it is secret, and the fields rule that governs
// it. A value that only one side has is a place too. The guards read the tree and
// never change it, so they cannot disagree about it.
//
// Law 1, pairing, is in pair.go. Where pairing fails, a value has no partner, and
// so receives nothing.
package diff
