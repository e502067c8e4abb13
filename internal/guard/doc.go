// Package guard holds the stages that keep a resource's identity: moved,
// deletion, external name, region and other fields. It also spots the risks
// that only a provider can remove.
//
// A stage describes each change it sees to the [finding.Log], and edits the
// rendered resource only if the answer is to keep the live value.
package guard
