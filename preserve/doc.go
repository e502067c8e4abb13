// Package preserve runs function-preserve's guards in a Go program.
//
// Crossplane renders every resource again on each reconcile, and applies the result with force. The
// guards compare that render with the observed resources, and correct it first. They keep external
// names, regions and random passwords, and hold the deletion of data until a person allows it.
//
// [Run] answers one request, as the function-preserve step would. Use it to test a Composition.
// [Wrap] puts the guards inside your own function. docs/testing.md has an example of each.
//
// Both are safe for concurrent use. They read no network, file or cluster. There is no way to run
// a single guard, because each relies on those before it.
package preserve
