package resource

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Resource is one key of the Composition, as it is rendered and observed.
type Resource struct {
	// Key is the composition resource name.
	Key string
	// Desired is nil if the render dropped the resource.
	Desired *fnv1.Resource
	// Observed is nil if nothing is live under the key, and nothing stands in for it.
	Observed *fnv1.Resource

	// Rendered is the body of Desired.
	Rendered Object
	// Live is the body of Observed, and what a guard compares with. If the render has another kind
	// under the key, Live does not exist, and only Existing has the object.
	Live Object

	// Settings are what the rules give this resource.
	policy.Settings

	// IsComposite is true of the XR.
	IsComposite bool
	// AddedByGenerate is true of a Secret that the render lacks, and generate adds.
	AddedByGenerate bool
	// OnlyGeneratedKeysStay is true of a dropped Secret that is desired only for its generated keys.
	OnlyGeneratedKeysStay bool
	// HasStandIn is true if nothing is observed, and Live is a stand-in for a predecessor.
	HasStandIn bool
	// HasSeenRecord is true if the observed object has AnnotationSeen.
	HasSeenRecord bool
	// Spent has the entries that no longer count for the observed object.
	Spent policy.Spent

	// hasManagedFields is true if the request has managedFields, which kubectl leaves out of files.
	hasManagedFields bool
	// xrNamespace is the namespace of the XR.
	xrNamespace string

	// oldKeys are those that the object is being moved from.
	oldKeys []string

	owners *owners
	call   *limits.Call
}

// Call returns the call, and notes that it is working on this resource.
func (r *Resource) Call() *limits.Call {
	if r.Key == "" {
		return r.call
	}
	return r.call.At(r.Key)
}

// Detached returns a resource that stands for values which are no part of one.
func Detached(call *limits.Call) *Resource { return &Resource{call: call} }

// Keys returns the keys that the resource is desired under. During a move it has several, because
// Crossplane deletes an object whose key is not desired.
func (r *Resource) Keys() []string { return append([]string{r.Key}, r.oldKeys...) }

// IsMoving reports whether the object is getting this key in place of another.
func (r *Resource) IsMoving() bool { return len(r.oldKeys) > 0 }

// Existing returns the observed object, whatever its kind.
func (r *Resource) Existing() Object { return Object{r.Observed.GetResource()} }

// LiveForSecrets returns the live object whose passwords the resource has. A Secret is
// the same with or without an Object around it.
func (r *Resource) LiveForSecrets() Object {
	if r.Existing().Secret().Exists() && r.Rendered.Secret().Exists() {
		return r.Existing()
	}
	return r.Live
}

// Dropped reports whether the render has left out the observed object, or has
// put another kind under its key.
func (r *Resource) Dropped() bool {
	existing := r.Existing()
	if r.Desired != nil && r.Live == existing {
		return false
	}
	return existing.Exists() && !existing.Deleting()
}

// AlreadyGuarded reports whether an earlier step has pinned the resource, and so was this function
// too. What it wrote would look like the work of the template.
func (r *Resource) AlreadyGuarded() bool { return value.Get(r.Rendered.Body, VersionPath) != nil }

// Retargetable reports whether pointing the resource at another external resource abandons nothing.
// What Crossplane has created keeps its address while it is observe-only, since it gets control back freely.
func (r *Resource) Retargetable() bool {
	staysObserveOnly := r.Live.ObserveOnly() && r.Rendered.ObserveOnly()
	if staysObserveOnly && !r.Live.isOwn() {
		return true
	}
	return r.Live.NeverCreated()
}

// isOwn reports whether the object, or one that it has succeeded, created the external resource.
func (o Object) isOwn() bool { return o.CreateSucceeded() || o.adoptedWithControl() }

// TakesControl reports whether the render lets the provider do more to an external resource that
// it did not create.
func (r *Resource) TakesControl() bool {
	if !r.rendersMoreControl() || r.Live.isOwn() {
		return false
	}
	// An apply leaves alone what it omits and another manager owns.
	rendersPolicies := r.Rendered.At("spec", "managementPolicies") != nil
	return rendersPolicies || !r.ownedByOthers("f:spec", "f:managementPolicies")
}

func (r *Resource) rendersMoreControl() bool {
	if r.Live.ObserveOnly() && !r.Rendered.ObserveOnly() {
		return true
	}
	gains := func(action string) bool { return !r.Live.permits(action) && r.Rendered.permits(action) }
	if !gains("Update") && !gains("Delete") {
		return false
	}
	return r.Live.FoundByProvider()
}

// label reads a live label when the render has none, so that a render that
// drops the label does not drop the protection with it.
func (r *Resource) label(key string) (string, bool) {
	v := r.Rendered.At("metadata", "labels", key)
	if live := r.Live.At("metadata", "labels", key); value.Blank(v) && live != nil {
		v = live
	}
	return v.GetStringValue(), v != nil
}

// IsNew reports whether applying the resource creates an object.
func (r *Resource) IsNew() bool {
	if r.Desired == nil {
		return false
	}
	return r.HasStandIn || !r.Live.Exists()
}
