package policy

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A Class says what is lost if a resource is deleted, and made again from the render.
// Links and parts are disposable.
type Class int

// The classes, in the order of what they lose.
const (
	// Link is a permission or a setting, and loses nothing.
	Link Class = iota
	// Part comes back with another ID.
	Part
	// Lasting is everything else, and so all that is unknown.
	Lasting
)

// disposableKinds is catalog/disposable.yaml. Its groups and kinds are globs.
type disposableKinds struct {
	Links      Kinds    `json:"links"`
	Parts      Kinds    `json:"parts"`
	Except     Kinds    `json:"except"`
	WithoutXRs []string `json:"withoutXRs"`
}

// ClassOf returns the class of a kind: a BucketPolicy is a link, a Subnet is a part, and both
// a Bucket and a BackupPolicy are lasting.
func ClassOf(call *limits.Call, gk schema.GroupKind) Class {
	gk.Group = ClusterScoped(gk.Group)
	switch {
	case disposable.Except.match(call, gk):
		return Lasting
	case disposable.Links.match(call, gk):
		return Link
	case disposable.Parts.match(call, gk):
		return Part
	}
	return Lasting
}

// MayBeXR reports whether a kind may be one that somebody has defined, and named as they liked.
func MayBeXR(call *limits.Call, gk schema.GroupKind) bool {
	return !anyGlob(call, disposable.WithoutXRs, ClusterScoped(gk.Group))
}

func (k Kinds) match(call *limits.Call, gk schema.GroupKind) bool {
	matchesKind := func(pattern string) bool { return matchGlob(call, pattern, gk.Kind) }
	for group, kinds := range k {
		if matchGlob(call, group, gk.Group) && slices.ContainsFunc(kinds, matchesKind) {
			return true
		}
	}
	return false
}
