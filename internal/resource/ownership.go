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

// owners are an object's field sets.
type owners struct {
	composer, others *smd.Set
}

func (o Object) owners() *owners {
	return &owners{o.fieldsOf(isComposer), o.fieldsOf(func(manager string) bool { return !isComposer(manager) })}
}

func (o *owners) below(pe smd.PathElement) *owners {
	return &owners{o.composer.WithPrefix(pe), o.others.WithPrefix(pe)}
}

// ComposerOwns reports whether leaving a live path out of the render removes it.
func (r *Resource) ComposerOwns(p value.Path) bool {
	if r.owners == nil {
		r.owners = r.Live.owners()
	}
	at, v := r.owners, structpb.NewStructValue(r.Live.Body)
	if at.composer.Empty() && at.others.Empty() || r.Live.IsSecret() && len(p) == 2 && at.composer.Has(smd.MakePathOrDie("stringData", p[1].Field)) {
		return true
	}
	for i, seg := range p {
		pe := field(seg.Field)
		if v.GetListValue() != nil {
			pe = itemNamer(at.composer)(value.Child(v, seg), value.Position(seg))
		}
		below := at.below(pe)
		if below.composer.Empty() {
			return at.composer.Members.Has(pe) && (i == len(p)-1 || below.others.Empty())
		}
		at, v = below, value.Child(v, seg)
	}
	return true
}

func field(name string) smd.PathElement { return smd.PathElement{FieldName: &name} }

// itemNamer returns how a list's field set names an item: by its keys, its value
// or its position.
func itemNamer(set *smd.Set) func(item *structpb.Value, position int) smd.PathElement {
	var sample smd.PathElement
	set.Members.Iterate(func(pe smd.PathElement) { sample = pe })
	set.Children.Iterate(func(pe smd.PathElement) { sample = pe })

	return func(item *structpb.Value, position int) smd.PathElement {
		switch {
		case sample.Key != nil:
			keys := slices.Clone(*sample.Key)
			for i := range keys {
				keys[i].Value = smdvalue.NewValueInterface(value.Fields(item)[keys[i].Name].AsInterface())
			}
			return smd.PathElement{Key: &keys}
		case sample.Value != nil:
			return smd.PathElement{Value: new(smdvalue.NewValueInterface(item.AsInterface()))}
		}
		return smd.PathElement{Index: &position}
	}
}
