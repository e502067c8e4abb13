package resource

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Ref names an object. The zero Ref names none.
type Ref struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// SecretRef names a Secret.
func SecretRef(namespace, name string) Ref { return Ref{"v1", "Secret", namespace, name} }

// GroupKind returns the type, less its version.
func (r Ref) GroupKind() schema.GroupKind {
	group, _, versioned := strings.Cut(r.APIVersion, "/")
	if !versioned {
		group = ""
	}
	return schema.GroupKind{Group: group, Kind: r.Kind}
}

// String returns Kind.group/[NAMESPACE/]NAME, as the annotations of a hand-over have it.
func (r Ref) String() string {
	if r.Namespace == "" {
		return r.GroupKind().String() + "/" + r.Name
	}
	return r.GroupKind().String() + "/" + r.Namespace + "/" + r.Name
}

// Is reports whether both name one object, in any version.
func (r Ref) Is(other Ref) bool {
	return r.Name == other.Name && r.Namespace == other.Namespace && r.GroupKind() == other.GroupKind()
}

// Ref returns the object's own name.
func (o Object) Ref() Ref { return Ref{o.Text("apiVersion"), o.Text("kind"), o.Namespace(), o.Name()} }

// AsRef reads an object that is a reference, such as a claimRef.
func (o Object) AsRef() Ref {
	return Ref{o.Text("apiVersion"), o.Text("kind"), o.Text("namespace"), o.Text("name")}
}

// ComposedRefs returns what an XR lists as its resources. A tenant can write that list.
func (o Object) ComposedRefs() (refs []Ref) {
	for _, v := range o.ResourceRefs() {
		if ref := (Object{v.GetStructValue()}).AsRef(); ref.Name != "" {
			ref.Namespace = cmp.Or(o.Namespace(), ref.Namespace)
			refs = append(refs, ref)
		}
	}
	return refs
}

// ConnectionSecret returns where the object's connection details are written. It has no name if they are not.
func (o Object) ConnectionSecret() Ref {
	to := Object{o.At("spec", "writeConnectionSecretToRef").GetStructValue()}.AsRef()
	return SecretRef(cmp.Or(o.Namespace(), to.Namespace), to.Name)
}

// UID returns metadata.uid.
func (o Object) UID() string { return o.Text("metadata", "uid") }

func (o Object) ownerRefs() []Object { return o.Objects("metadata", "ownerReferences") }

// Controller returns the UID of the object's controller, or "".
func (o Object) Controller() string {
	for _, owner := range o.ownerRefs() {
		if owner.At("controller").GetBoolValue() {
			return owner.Text("uid")
		}
	}
	return ""
}

// Controls reports whether the object is the controller of another.
func (o Object) Controls(other Object) bool { return o.UID() != "" && o.UID() == other.Controller() }

// Owns reports whether the object is among the owners of another.
func (o Object) Owns(other Object) bool {
	return o.UID() != "" && slices.ContainsFunc(other.ownerRefs(), func(owner Object) bool { return owner.Text("uid") == o.UID() })
}

// IsClaimOf reports whether the object is a claim that is bound to an XR. Either reference
// alone can be forged.
func (o Object) IsClaimOf(xr Object) bool {
	return o.Exists() && xr.Claim().AsRef().Is(o.Ref()) && Object{o.At("spec", "resourceRef").GetStructValue()}.AsRef().Is(xr.Ref())
}
