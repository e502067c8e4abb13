package resource

import (
	"bytes"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	smdvalue "sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/functionpreserve/function-preserve/internal/value"
)

const appliedByPipeline = "apiextensions.crossplane.io/composed/"

// isComposer reports whether a field manager writes what a Composition renders.
// Native patch-and-transform writes as crossplane, and before-first-apply holds
// what a restore left with no owner.
func isComposer(manager string) bool {
	return strings.HasPrefix(manager, appliedByPipeline) || manager == "crossplane" || manager == "before-first-apply"
}

// managers calls visit with each entry of managedFields that is not about status.
func (o Object) managers(visit func(name string, fields *structpb.Struct)) {
	for _, item := range value.Items(o.At("metadata", "managedFields")) {
		entry := Object{item.GetStructValue()}
		if fields := entry.At("fieldsV1").GetStructValue(); fields != nil && entry.Text("subresource") != "status" {
			visit(entry.Text("manager"), fields)
		}
	}
}

// AnnotatedByOthers reports whether a manager other than the composer owns an
// annotation.
func (o Object) AnnotatedByOthers(key string) (owned bool) {
	// This runs for every resource on every call. Looking the key up costs a
	// hundredth of parsing the field sets.
	o.managers(func(name string, fields *structpb.Struct) {
		owned = owned || !isComposer(name) && value.At(fields, "f:metadata", "f:annotations", "f:"+key) != nil
	})
	return owned
}

// Autoscaled reports whether the field at p was last set through the scale
// subresource, as a HorizontalPodAutoscaler does.
func (o Object) Autoscaled(p value.Path) bool {
	return slices.ContainsFunc(value.Items(o.At("metadata", "managedFields")), func(item *structpb.Value) bool {
		entry, names := Object{item.GetStructValue()}, []string{"fieldsV1"}
		for _, seg := range p {
			names = append(names, "f:"+seg.Field)
		}
		return entry.Text("subresource") == "scale" && entry.At(names...) != nil
	})
}

// fieldsOf returns the fields that the chosen managers own.
func (o Object) fieldsOf(chosen func(manager string) bool) *smd.Set {
	all := smd.NewSet()
	o.managers(func(name string, fields *structpb.Struct) {
		if !chosen(name) {
			return
		}
		set := smd.NewSet()
		if data, err := fields.MarshalJSON(); err == nil && set.FromJSON(bytes.NewReader(data)) == nil {
			all = all.Union(set)
		}
	})
	return all
}

// ComposerOwns reports whether leaving p out of the render would remove it.
func (o Object) ComposerOwns(p value.Path) bool {
	tracked := false
	o.managers(func(string, *structpb.Struct) { tracked = true })
	if !tracked {
		return true
	}
	set, root := o.fieldsOf(isComposer), structpb.NewStructValue(o.Body)
	if o.IsSecret() && len(p) == 2 && set.Has(smd.MakePathOrDie("stringData", p[1].Field)) {
		return true
	}
	others := o.fieldsOf(func(manager string) bool { return !isComposer(manager) })
	for i, seg := range p {
		child := value.Child(root, seg)
		pe, ok := smd.PathElement{FieldName: &seg.Field}, true
		if root.GetListValue() != nil {
			pe, ok = elementOf(set, child, value.Position(seg))
		}
		below, granular := set.Children.Get(pe)
		if !ok || !granular {
			others = others.WithPrefix(pe)
			return ok && set.Members.Has(pe) && (i == len(p)-1 || others.Empty())
		}
		set, others, root = below, others.WithPrefix(pe), child
	}
	return true
}

// elementOf returns the element of a list's field set that names an item.
func elementOf(set *smd.Set, item *structpb.Value, position int) (found smd.PathElement, ok bool) {
	try := func(pe smd.PathElement) {
		if !ok && names(pe, item, position) {
			found, ok = pe, true
		}
	}
	set.Members.Iterate(try)
	set.Children.Iterate(try)
	return found, ok
}

func names(pe smd.PathElement, item *structpb.Value, position int) bool {
	equal := func(want smdvalue.Value, got *structpb.Value) bool {
		return smdvalue.Equals(want, smdvalue.NewValueInterface(got.AsInterface()))
	}
	switch {
	case pe.Key != nil:
		return !slices.ContainsFunc(*pe.Key, func(f smdvalue.Field) bool { return !equal(f.Value, value.Fields(item)[f.Name]) })
	case pe.Value != nil:
		return equal(*pe.Value, item)
	}
	return pe.Index != nil && *pe.Index == position
}
