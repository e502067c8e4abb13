package resource

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// CreateAnnotations are the provider's record of a create. Applying a stale copy
// of them blocks or repeats the create.
var CreateAnnotations = []string{
	meta.AnnotationKeyExternalCreatePending,
	meta.AnnotationKeyExternalCreateSucceeded,
	meta.AnnotationKeyExternalCreateFailed,
}

// LastApplied rebuilds the existing object as the Composition last rendered it. With no
// record of that, it is the whole object.
func (r *Resource) LastApplied() Object {
	owners := r.existingOwners()
	return r.rebuild(owners, owners.composer.Empty())
}

// Unchanged returns what the pipeline can apply without changing the existing object or
// who owns its fields. It would own anything more, and remove it when the render is back.
// After a restore it owns nothing, which leaves the object's identity.
func (r *Resource) Unchanged() Object {
	if !r.hasManagedFields && value.Blank(r.Existing().At("metadata", "managedFields")) {
		return r.LastApplied()
	}
	return r.rebuild(r.existingOwners().pipelineOnly(), false)
}

func (r *Resource) rebuild(owners *owners, whole bool) Object {
	o := r.Existing()
	if !o.Exists() {
		return o
	}
	applied := o
	if !whole {
		applied.Body = owners.extractFields(o.Body)
	}
	applied = applied.Clone(r.Call())
	if o.IsSecret() {
		restoreStringData(Secret{applied}, Secret{o}, owners.composer)
	}
	for _, p := range []value.Path{
		value.Keys("apiVersion"), value.Keys("kind"), value.Keys("metadata", "name"), value.Keys("metadata", "namespace"),
	} {
		if text := value.Text(value.Get(o.Body, p)); text != "" {
			applied.SetText(p, text)
		}
	}
	applied.stripControllers(owners.pipeline)
	for _, key := range CreateAnnotations {
		if !owners.pipeline.Has(smd.MakePathOrDie("metadata", "annotations", key)) {
			applied = applied.WithoutAnnotation(key)
		}
	}
	return applied
}

// stripControllers removes what the API server and controllers add, unless the
// pipeline is known to have applied it.
func (o Object) stripControllers(applied *smd.Set) {
	delete(o.Body.GetFields(), "status")
	metadata := value.Fields(o.At("metadata"))
	for name := range metadata {
		switch name {
		case "name", "generateName", "namespace", "labels", "annotations":
		default:
			if applied.WithPrefix(field("metadata")).WithPrefix(field(name)).Empty() {
				delete(metadata, name)
			}
		}
	}
	// Crossplane adds the controller reference itself.
	if owners := metadata["ownerReferences"].GetListValue(); owners != nil {
		owners.Values = slices.DeleteFunc(owners.GetValues(), func(v *structpb.Value) bool {
			return value.Fields(v)["controller"].GetBoolValue()
		})
		if len(owners.GetValues()) == 0 {
			delete(metadata, "ownerReferences")
		}
	}
}

// restoreStringData adds the keys that were applied as stringData. The API
// server records them under that name, but stores them in data.
func restoreStringData(applied, live Secret, set *smd.Set) {
	for _, key := range live.Keys() {
		if set.Has(smd.MakePathOrDie("stringData", key)) {
			applied.SetText(value.Keys("stringData", key), "")
			applied.Set(key, live.Decoded(key))
		}
	}
}

func (o *owners) extractFields(s *structpb.Struct) *structpb.Struct {
	out := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for name, v := range s.GetFields() {
		if part := o.extract(v, field(name)); part != nil {
			out.Fields[name] = part
		}
	}
	return out
}

func (o *owners) extractItems(l *structpb.ListValue) *structpb.ListValue {
	out, name := &structpb.ListValue{}, o.itemNamer()
	for i, item := range l.GetValues() {
		pe := name(item, i)
		part := o.extract(item, pe)
		if part == nil {
			continue
		}
		if pe.Key != nil && !o.composer.Members.Has(pe) {
			// Another manager made the item, but it cannot be named without its keys.
			for _, key := range *pe.Key {
				value.Set(part.GetStructValue(), value.Keys(key.Name), value.Fields(item)[key.Name])
			}
		}
		out.Values = append(out.Values, part)
	}
	return out
}

// extract returns the part of v that the composer owns under pe, or nil.
func (o *owners) extract(v *structpb.Value, pe smd.PathElement) *structpb.Value {
	switch below := o.below(pe); {
	case below.composer.Empty() && !o.composer.Members.Has(pe):
		return nil
	case below.composer.Empty() && below.others.Empty():
		// A scalar or an atomic value. If others owned parts of it, it was applied empty.
		return v
	case v.GetStructValue() != nil:
		return structpb.NewStructValue(below.extractFields(v.GetStructValue()))
	case v.GetListValue() != nil:
		return structpb.NewListValue(below.extractItems(v.GetListValue()))
	}
	return v
}
