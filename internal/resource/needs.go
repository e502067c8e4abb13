package resource

import (
	"cmp"
	"slices"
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

// namespace returns that of the resource's existing or rendered object, once it is applied.
func (r *Resource) namespace(o Object) string {
	if o == r.Existing() {
		return cmp.Or(o.Namespace(), r.xrNamespace)
	}
	return cmp.Or(r.xrNamespace, r.Live.Namespace(), o.Namespace())
}

// Needs returns the Secrets that the existing object reads, and the containers whose
// deletion would take it along.
func (r *Resource) Needs() []Need {
	o := r.Existing()
	return append(r.SecretsOf(o),
		Need{Kind: namespaceNeed, Name: o.Namespace()},
		Need{Kind: namespaceNeed, Name: o.Manifest().Namespace()},
		Need{Kind: namespaceNeed, Name: o.Text("spec", "forProvider", "namespace")},
		Need{Kind: resourceGroupNeed, Name: o.Text("spec", "forProvider", "resourceGroupName")},
	)
}

// SecretsOf returns the Secrets that the resource's existing or rendered object reads. They
// may have the only copy of its password.
func (r *Resource) SecretsOf(o Object) (needs []Need) {
	namespace := cmp.Or(o.Manifest().Namespace(), r.namespace(o))
	var walk func(v *structpb.Value, secretRef bool)
	walk = func(v *structpb.Value, secretRef bool) {
		ref := Object{v.GetStructValue()}
		if name := cmp.Or(ref.Text("name"), ref.Text("secretName")); secretRef && name != "" {
			needs = append(needs, Need{secretNeed, cmp.Or(ref.Text("namespace"), namespace), name})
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
	return slices.ContainsFunc([]string{"secret", "secretref", "secretkeyref"}, func(end string) bool { return strings.HasSuffix(field, end) })
}

// Provides returns the need that the resource's existing or rendered object meets, or the zero Need.
func (r *Resource) Provides(o Object) Need {
	r.Call().Checkpoint()
	inner := o.Content()
	// provider-kubernetes gives a manifest with no name that of its Object.
	name := cmp.Or(inner.Name(), o.Name())
	switch inner.GroupKind().String() {
	case "Secret":
		return Need{secretNeed, cmp.Or(o.Manifest().Namespace(), r.namespace(o)), name}
	case "Namespace":
		return Need{Kind: namespaceNeed, Name: name}
	case "ResourceGroup.azure.upbound.io", "ResourceGroup.azure.m.upbound.io":
		return Need{Kind: resourceGroupNeed, Name: cmp.Or(inner.Annotation(meta.AnnotationKeyExternalName), name)}
	}
	return Need{Kind: notNeeded}
}
