package resource

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
)

// An Adoption is the record of a resource that had a predecessor.
type Adoption struct {
	// ExternalName is the one that it took over.
	ExternalName string `json:"externalName,omitempty"`
	// From is the predecessor, unless that was in a snapshot.
	From    Ref    `json:"from,omitzero"`
	FromUID string `json:"fromUID,omitempty"`
	// Imported is true if the predecessor was only observed.
	Imported bool `json:"imported,omitempty"`
	// Pending is true until the predecessor's record names this object.
	Pending bool `json:"pending,omitempty"`
}

// A Release is the record of a resource that is handed over.
type Release struct {
	// To is the XR that may adopt it.
	To Ref `json:"to"`
	// ManagementPolicies and DeletionPolicy are those that it had before.
	ManagementPolicies []string `json:"managementPolicies,omitzero"`
	DeletionPolicy     string   `json:"deletionPolicy,omitempty"`
	// Lacks has the kinds of the resources that its XR renders but does not have, sorted.
	Lacks []string `json:"lacks,omitempty"`
	// Successor is the one object that may take control, once there is one.
	Successor    Ref    `json:"successor,omitzero"`
	SuccessorUID string `json:"successorUID,omitempty"`
}

// Adoption returns the object's record, which is zero if it has none or a damaged one.
func (o Object) Adoption() (record Adoption, damaged bool) {
	return readRecord(o.Annotation(AnnotationAdopted), func(a Adoption) bool { return !a.Pending || a.From.Name != "" })
}

// Release returns the object's record, which is zero if it has none or a damaged one.
func (o Object) Release() (record Release, damaged bool) {
	return readRecord(o.Annotation(AnnotationReleased), func(r Release) bool { return r.To.Name != "" })
}

func readRecord[T Adoption | Release](text string, whole func(T) bool) (none T, damaged bool) {
	if text == "" {
		return none, false
	}
	if record, ok := Unseal[T](text); ok && whole(record) {
		return record, false
	}
	return none, true
}

// HasAdoptedName reports whether the external name is a predecessor's, which proves that the
// resource exists. A damaged record is taken to say so.
func (o Object) HasAdoptedName() bool {
	record, damaged := o.Adoption()
	name := o.Annotation(meta.AnnotationKeyExternalName)
	if name == "" {
		return false
	}
	return damaged || name == record.ExternalName
}

// adoptedWithControl reports whether the external resource is one that a predecessor controlled.
func (o Object) adoptedWithControl() bool {
	record, damaged := o.Adoption()
	return !damaged && !record.Imported && o.HasAdoptedName()
}

// Imported reports whether the provider only reads the external resource, apart from any release.
func (o Object) Imported() bool {
	if record, damaged := o.Release(); damaged || record.To.Name != "" {
		return onlyObserve(record.ManagementPolicies)
	}
	return o.IsManagedResource() && o.ObserveOnly()
}

// SameKindInAnyGroup reports whether one object can stand for the same thing as another, in any API group.
func (o Object) SameKindInAnyGroup(other Object) bool {
	if o.Secret().Exists() && other.Secret().Exists() {
		return true
	}
	return o.Text("kind") == other.Text("kind") && o.Content().Text("kind") == other.Content().Text("kind")
}
