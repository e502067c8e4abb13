// Package snapshot is the record of a cluster's XRs from which another cluster finds their
// external resources. It has no secret.
//
// It is a stored format, described in docs/contributing/stored-formats.md.
package snapshot

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// An Identity is what an XR is known by in another cluster.
type Identity struct {
	// XR names the XR or, if it has one, its claim.
	XR string `json:"xr"`
	// Afresh is the text of the XR's annotation start-afresh.
	Afresh string `json:"afresh,omitempty"`
}

// An Entry is one XR.
type Entry struct {
	Identity

	// Resources is sorted by key.
	Resources []Resource `json:"resources"`
	// TooLarge is true if the rest was left out, so that one XR cannot stop the snapshot of all.
	TooLarge bool `json:"tooLarge,omitempty"`
}

// A Resource is one composed resource.
type Resource struct {
	Key string `json:"key"`

	resource.Ref

	ExternalName string `json:"externalName,omitempty"`
	// Unsure is true if the resource may exist under another external name.
	Unsure bool `json:"unsure,omitempty"`
	// Imported is true if it was only observed.
	Imported bool `json:"imported,omitempty"`
	// Regions is by the field of spec.forProvider.
	Regions map[string]string `json:"regions,omitempty"`
	// Rotated is its rotation record, which a password from a seed depends on.
	Rotated string `json:"rotated,omitempty"`
	// XR is true of a nested XR, and Secret of a Secret, which may be in an Object.
	XR     bool `json:"xr,omitempty"`
	Secret bool `json:"secret,omitempty"`
	// HandedOverTo names the XR that has adopted it, if any has.
	HandedOverTo string `json:"handedOverTo,omitempty"`
	// Contested is true if the records cannot tell whether another XR has it.
	Contested bool `json:"contested,omitempty"`
}

// Identify returns an XR's identity. A claimed XR gets a new name each time it is made.
func Identify(xr, claim resource.Object) Identity {
	known := xr
	if claim.IsClaimOf(xr) {
		known = claim
	}
	return Identity{known.Ref().String(), xr.Annotation(resource.AnnotationAfresh)}
}

// Describe returns what a snapshot keeps of a composed resource, or false if that is nothing.
func Describe(o resource.Object) (Resource, bool) {
	r := Resource{
		Ref:      o.Ref(),
		Key:      o.Annotation(resource.AnnotationKey),
		Imported: o.Imported(),
		Regions:  map[string]string{},
		Rotated:  o.Annotation(resource.AnnotationRotated),
		XR:       o.IsXR(),
		Secret:   o.Secret().Exists(),
	}
	if !o.IsManagedResource() || !o.NeverCreated() {
		r.ExternalName = o.Annotation(meta.AnnotationKeyExternalName)
		r.Unsure = o.IsManagedResource() && !o.ObserveOnly() && !o.FindableByName()
		for _, field := range o.RegionFields() {
			if region := o.Text("spec", "forProvider", field); region != "" {
				r.Regions[field] = region
			}
		}
	}
	// One external resource must not come back with two writers.
	if release, damaged := o.Release(); damaged {
		r.Contested = o.IsManagedResource()
	} else if release.SuccessorUID != "" {
		r.HandedOverTo = release.To.String()
	}
	return r, r.Key != "" && !resource.IsUsageKey(r.Key) && !o.Deleting()
}
