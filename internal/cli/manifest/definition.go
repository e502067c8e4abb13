package manifest

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// KindDefinition is the kind of an XRD.
const KindDefinition = "CompositeResourceDefinition"

// A Definition is a view of an XRD.
type Definition struct{ resource.Object }

// XRKind returns the type of its XRs.
func (d Definition) XRKind() schema.GroupKind {
	return schema.GroupKind{Group: d.Text("spec", "group"), Kind: d.Text("spec", "names", "kind")}
}

// ClaimKind returns the type of its claims, whose kind is "" if it offers none.
func (d Definition) ClaimKind() schema.GroupKind {
	return schema.GroupKind{Group: d.Text("spec", "group"), Kind: d.Text("spec", "claimNames", "kind")}
}

// IsLegacy reports whether its XRs have Crossplane's fields in spec, and not in spec.crossplane.
func (d Definition) IsLegacy() bool {
	if scope := d.Text("spec", "scope"); scope != "" {
		return scope == "LegacyCluster"
	}
	return d.Text("apiVersion") == "apiextensions.crossplane.io/v1" // Each version has its own default.
}

// SpecSchema returns the OpenAPI schema of the spec in a version. It does not exist if there is none.
func (d Definition) SpecSchema(version string) resource.Object {
	for _, v := range d.Objects("spec", "versions") {
		if v.Text("name") == version {
			return resource.Object{Body: v.At("schema", "openAPIV3Schema", "properties", "spec").GetStructValue()}
		}
	}
	return resource.Object{}
}

// ConvertsByWebhook reports whether its versions may differ in more than their name.
func (d Definition) ConvertsByWebhook() bool {
	return d.Text("spec", "conversion", "strategy") == "Webhook"
}
