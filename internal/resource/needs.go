package resource

import (
	"cmp"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Need is something whose deletion harms the resources that use it.
type Need struct {
	Kind            NeedKind
	Namespace, Name string
}

// A NeedKind is a kind of Need. Each can only need those that follow it.
type NeedKind int

const (
	notNeeded NeedKind = iota
	secretNeed
	namespaceNeed
	resourceGroupNeed
)

// Needs returns the Secrets that the existing object reads, which may have the only copy
// of its password, and the containers whose deletion would take it along.
func (r *Resource) Needs() []Need {
	o := r.Existing()
	needs := []Need{
		{Kind: namespaceNeed, Name: o.Namespace()},
		{Kind: namespaceNeed, Name: o.Manifest().Namespace()},
		{Kind: namespaceNeed, Name: o.Text("spec", "forProvider", "namespace")},
		{Kind: resourceGroupNeed, Name: o.Text("spec", "forProvider", "resourceGroupName")},
	}
	var walk func(v *structpb.Value, secretRef bool)
	walk = func(v *structpb.Value, secretRef bool) {
		if ref := (Object{v.GetStructValue()}); ref.Exists() && secretRef {
			r.Budget().Hold(256 + len(o.Namespace())/8)
			needs = append(needs, Need{secretNeed, cmp.Or(ref.Text("namespace"), o.Namespace()), ref.Text("name")})
		}
		for _, item := range value.Items(v) {
			walk(item, secretRef)
		}
		for name, child := range value.Fields(v) {
			walk(child, isSecretRef(name))
		}
	}
	walk(o.At("spec"), false)
	return needs
}

func isSecretRef(field string) bool {
	field = strings.ToLower(field)
	return strings.HasSuffix(field, "secretref") || strings.HasSuffix(field, "secretkeyref")
}

// Meets returns the need that the object meets, or the zero Need.
func (o Object) Meets() Need {
	inner := cmp.Or(o.Manifest(), o)
	// provider-kubernetes gives a manifest with no name that of its Object.
	name := cmp.Or(inner.Name(), o.Name())
	switch inner.GroupKind().String() {
	case "Secret":
		return Need{secretNeed, inner.Namespace(), name}
	case "Namespace":
		return Need{Kind: namespaceNeed, Name: name}
	case "ResourceGroup.azure.upbound.io", "ResourceGroup.azure.m.upbound.io":
		return Need{Kind: resourceGroupNeed, Name: cmp.Or(inner.Annotation(meta.AnnotationKeyExternalName), name)}
	}
	return Need{Kind: notNeeded}
}
