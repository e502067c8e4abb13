package resource

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// CrossplaneField returns one of the fields that Crossplane keeps in an XR's spec.
func (o Object) CrossplaneField(name string) *structpb.Value {
	return cmp.Or(o.At("spec", "crossplane", name), o.At("spec", name))
}

// IsXR reports whether Crossplane has taken the object up as an XR or a claim.
func (o Object) IsXR() bool {
	return o.CrossplaneField("compositionRef") != nil || o.Composes()
}

// Composes reports whether the object is an XR that has resources.
func (o Object) Composes() bool { return len(o.ResourceRefs()) > 0 }

// ResourceRefs returns an XR's references to its resources.
func (o Object) ResourceRefs() []*structpb.Value {
	return value.Items(o.CrossplaneField("resourceRefs"))
}

// Nested reports whether another XR composes this one, or its claim. A parent controls what
// it composes, but a claim hands only its annotations and labels on to its XR. A tenant can
// write all of these, so they are no proof.
func (o Object) Nested() bool {
	hasOwner := o.Controller() != "" || o.Claim().Text("name") != ""
	return hasOwner && o.Annotation(AnnotationKey) != ""
}

// LabelClaimNamespace is on an XR that has a claim, and on those that are nested in it.
const LabelClaimNamespace = "crossplane.io/claim-namespace"

// TenantNamespace returns the namespace of an XR or of the claim that it goes back to, or "".
func (o Object) TenantNamespace() string {
	return cmp.Or(o.Namespace(), o.Claim().Text("namespace"), o.Text("metadata", "labels", LabelClaimNamespace))
}
