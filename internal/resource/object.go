package resource

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An Object is a view of a Kubernetes object of any shape. The zero Object is
// one that does not exist, and has blanks everywhere.
type Object struct {
	Body *structpb.Struct
}

// New returns an object that has only its type and its name.
func New(ref Ref) Object {
	o := Object{&structpb.Struct{}}
	o.SetText(value.Keys("apiVersion"), ref.APIVersion)
	o.SetText(value.Keys("kind"), ref.Kind)
	o.SetText(value.Keys("metadata", "name"), ref.Name)
	if ref.Namespace != "" {
		o.SetText(value.Keys("metadata", "namespace"), ref.Namespace)
	}
	return o
}

// Exists reports whether there is an object.
func (o Object) Exists() bool { return o.Body != nil }

// At returns the value below the named fields, or nil.
func (o Object) At(names ...string) *structpb.Value { return value.At(o.Body, names...) }

// Text returns the string below the named fields, or "" if it is blank.
func (o Object) Text(names ...string) string { return value.Text(o.At(names...)) }

// Objects returns the items of the list below the named fields.
func (o Object) Objects(names ...string) (items []Object) {
	for _, v := range value.Items(o.At(names...)) {
		items = append(items, Object{v.GetStructValue()})
	}
	return items
}

// GroupKind returns the object's type, less its version.
func (o Object) GroupKind() schema.GroupKind {
	return Ref{APIVersion: o.Text("apiVersion"), Kind: o.Text("kind")}.GroupKind()
}

// Name returns metadata.name.
func (o Object) Name() string { return o.Text("metadata", "name") }

// Namespace returns metadata.namespace.
func (o Object) Namespace() string { return o.Text("metadata", "namespace") }

// Generation returns metadata.generation, or 0.
func (o Object) Generation() int64 { return int64(o.At("metadata", "generation").GetNumberValue()) }

// Annotation returns an annotation, or "" if it is blank.
func (o Object) Annotation(key string) string { return o.Text("metadata", "annotations", key) }

// AnnotationPath returns the path of an annotation.
func AnnotationPath(key string) value.Path { return value.Keys("metadata", "annotations", key) }

// SetText writes a string. It is for an object that the caller has made, and never for one of a request.
func (o Object) SetText(p value.Path, text string) {
	value.Set(o.Body, p, structpb.NewStringValue(text))
}

// WithoutAnnotation returns the object without an annotation, and without the map if that was its last.
func (o Object) WithoutAnnotation(key string) Object {
	annotations := value.Fields(o.At("metadata", "annotations"))
	if annotations[key] != nil && len(annotations) == 1 {
		return Object{value.Without(o.Body, value.Keys("metadata", "annotations"))}
	}
	return Object{value.Without(o.Body, AnnotationPath(key))}
}

// Clone returns a copy that can be changed at any depth.
func (o Object) Clone(call *limits.Call) Object {
	return Object{value.Clone(call, structpb.NewStructValue(o.Body)).GetStructValue()}
}

// Manifest returns the object inside a provider-kubernetes Object.
func (o Object) Manifest() Object {
	return Object{o.At("spec", "forProvider", "manifest").GetStructValue()}
}

// Content returns what is in an Object, or else the object itself.
func (o Object) Content() Object { return cmp.Or(o.Manifest(), o) }

// Legacy reports whether an XR has the shape that Crossplane 1.x gives it.
func (o Object) Legacy() bool { return o.Namespace() == "" && o.At("spec", "crossplane") == nil }

// Claim returns the claim reference of a legacy XR.
func (o Object) Claim() Object {
	// On any other XR, spec.claimRef is an ordinary field that its author can set.
	if !o.Legacy() {
		return Object{}
	}
	return Object{o.At("spec", "claimRef").GetStructValue()}
}
