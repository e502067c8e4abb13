package apply

import (
	"cmp"
	"path"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// isCrossplanes reports whether Crossplane adds a field to the spec of an XR or a claim.
func isCrossplanes(name string) bool {
	return slices.Contains(passedOnByAClaim, name) || slices.Contains(keptBackByAClaim, name)
}

// CrossplanePath returns the path of one of Crossplane's own fields in the XRs of an XRD.
func CrossplanePath(xrd manifest.Definition, names ...string) value.Path {
	if xrd.IsLegacy() {
		return value.Keys(append([]string{"spec"}, names...)...)
	}
	return value.Keys(append([]string{"spec", "crossplane"}, names...)...)
}

// Schema returns an XR as the API server would store it: with its XRD's defaults, and without
// the fields that the XRD lacks. It validates nothing.
func Schema(xr resource.Object, xrd manifest.Definition) resource.Object {
	schema := xrd.SpecSchema(path.Base(xr.Text("apiVersion")))
	if !schema.Exists() {
		return xr
	}
	given := xr.At("spec").GetStructValue()
	spec := conformObject(given, schema)
	for name, v := range given.GetFields() {
		if name == "crossplane" || (xrd.IsLegacy() && isCrossplanes(name)) {
			spec.Fields[name] = v
		}
	}
	body := value.With(xr.Body, value.Keys("spec"), structpb.NewStructValue(spec))

	if policy := CrossplanePath(xrd, "compositionUpdatePolicy"); value.Get(body, policy) == nil {
		body = value.With(body, policy, structpb.NewStringValue(cmp.Or(xrd.Text("spec", "defaultCompositionUpdatePolicy"), "Automatic")))
	}
	return resource.Object{Body: body}
}

func conform(v *structpb.Value, schema resource.Object) *structpb.Value {
	switch {
	case !schema.Exists():
		return v
	case v.GetStructValue() != nil:
		return structpb.NewStructValue(conformObject(v.GetStructValue(), schema))
	case v.GetListValue() != nil:
		items := &structpb.ListValue{}
		for _, item := range value.Items(v) {
			items.Values = append(items.Values, conform(item, resource.Object{Body: schema.At("items").GetStructValue()}))
		}
		return structpb.NewListValue(items)
	}
	return v
}

func conformObject(o *structpb.Struct, schema resource.Object) *structpb.Struct {
	properties := value.Fields(schema.At("properties"))
	fields := value.CopyFields(o).GetFields()
	for name, property := range properties {
		if fallback := value.Fields(property)["default"]; fallback != nil && resource.IsLeftOut(fields[name]) {
			fields[name] = fallback
		}
	}

	keepsUnknown := schema.At("x-kubernetes-preserve-unknown-fields").GetBoolValue() || schema.At("x-kubernetes-embedded-resource").GetBoolValue()
	for name, v := range fields {
		if below := cmp.Or(properties[name], schema.At("additionalProperties")); below != nil {
			fields[name] = conform(v, resource.Object{Body: below.GetStructValue()})
		} else if !keepsUnknown {
			delete(fields, name)
		}
	}
	return &structpb.Struct{Fields: fields}
}
