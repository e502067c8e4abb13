package resource

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A key is a composition resource name.
const (
	// AnnotationKey is where Crossplane records the key of a composed resource.
	AnnotationKey = "crossplane.io/composition-resource-name"
	// CompositeKey is what rules and findings call the XR.
	CompositeKey = finding.Composite
)

// The keys of the Usages that protect composes. No guard sees them.
const (
	UsageOfXR    = "preserve.fn.crossplane.io/usage-of-xr"
	UsageOfClaim = "preserve.fn.crossplane.io/usage-of-claim"
)

// IsUsageKey reports whether a key is one of those.
func IsUsageKey(key string) bool { return key == UsageOfXR || key == UsageOfClaim }

// The annotations that people put on XRs for adoption.
const (
	AnnotationAdoptFrom  = "preserve.fn.crossplane.io/adopt-from"
	AnnotationHandOverTo = "preserve.fn.crossplane.io/hand-over-to"
	AnnotationAfresh     = "preserve.fn.crossplane.io/start-afresh"
)

// The function's records on composed resources, which docs/contributing/stored-formats.md describes.
const (
	// AnnotationRotated has the rotations that a resource has had.
	AnnotationRotated = "preserve.fn.crossplane.io/rotated"
	// AnnotationSeen has what earlier renders have shown.
	AnnotationSeen = "preserve.fn.crossplane.io/seen"
	// AnnotationSpent is a policy.Spent.
	AnnotationSpent = "preserve.fn.crossplane.io/spent"
	// AnnotationWaitsWith says that a held resource was dropped with most of the XR. It is only read.
	AnnotationWaitsWith = "preserve.fn.crossplane.io/waits-with"
	// AnnotationAdopted is an Adoption.
	AnnotationAdopted = "preserve.fn.crossplane.io/adopted"
	// AnnotationReleased is a Release.
	AnnotationReleased = "preserve.fn.crossplane.io/released"
)

// ContextWrapped in the pipeline's context is the record of a function that wraps the guards.
const ContextWrapped = "preserve.fn.crossplane.io/wrapped"

// VersionPath is where a pin goes. It makes an apply fail if the live object is newer.
var VersionPath = value.Keys("metadata", "resourceVersion")

// What a hand-over writes besides its records.
var (
	PausedPath             = AnnotationPath(meta.AnnotationKeyReconciliationPaused)
	ManagementPoliciesPath = value.Keys("spec", "managementPolicies")
	DeletionPolicyPath     = value.Keys("spec", "deletionPolicy")
	OwnersPath             = value.Keys("metadata", "ownerReferences")
)
