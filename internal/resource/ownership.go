package resource

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	smdvalue "sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const appliedByPipeline = "apiextensions.crossplane.io/composed/"

// isComposer reports whether a field manager writes what a Composition renders.
// Native patch-and-transform writes as crossplane, and before-first-apply has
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

// AnnotatedByOthers reports whether a manager other than the composer owns a live
// annotation.
func (r *Resource) AnnotatedByOthers(key string) bool {
	return r.ownedByOthers("f:metadata", "f:annotations", "f:"+key)
}

func (r *Resource) ownedByOthers(path ...string) (owned bool) {
	// This runs for every resource on every call. Looking the key up costs a
	// hundredth of parsing the field sets.
	r.Live.managers(func(name string, fields *structpb.Struct) {
		if !isComposer(name) && value.At(fields, path...) != nil {
			owned = true
		}
	})
	return owned
}

// Autoscaled reports whether the live field at p was last set through the scale
// subresource, as a HorizontalPodAutoscaler does.
func (r *Resource) Autoscaled(p value.Path) bool {
	names := []string{"fieldsV1"}
	for _, seg := range p {
		names = append(names, "f:"+seg.Field)
	}
	return slices.ContainsFunc(value.Items(r.Live.At("metadata", "managedFields")), func(item *structpb.Value) bool {
		entry := Object{item.GetStructValue()}
		return entry.Text("subresource") == "scale" && entry.At(names...) != nil
	})
}

// owners are an object's field sets. The pipeline is a part of the composer.
type owners struct {
	pipeline, composer, others *smd.Set
	// beside has the fields of every manager but the pipeline.
	beside *smd.Set

	call *limits.Call
}

// existingOwners reads the field sets of the existing object, once.
func (r *Resource) existingOwners() *owners {
	if r.owners != nil {
		return r.owners
	}
	o := &owners{pipeline: smd.NewSet(), others: smd.NewSet(), call: r.Call()}
	earlier := smd.NewSet()
	r.Existing().managers(func(name string, fields *structpb.Struct) {
		set := smd.NewSet()
		data, err := fields.MarshalJSON()
		if err != nil || set.FromJSON(o.call.Reader(bytes.NewReader(data))) != nil {
			return // An entry that cannot be read owns nothing.
		}
		switch {
		case strings.HasPrefix(name, appliedByPipeline):
			o.pipeline = o.pipeline.Union(set)
		case isComposer(name):
			earlier = earlier.Union(set)
		default:
			o.others = o.others.Union(set)
		}
	})
	o.composer = o.pipeline.Union(earlier)
	o.beside = o.others.Union(earlier)
	r.owners = o
	return o
}

// pipelineOnly counts the rest of the composer among the others.
func (o *owners) pipelineOnly() *owners {
	only := *o
	only.composer, only.others = o.pipeline, o.beside
	return &only
}

func (o *owners) below(pe smd.PathElement) *owners {
	o.call.Checkpoint()
	return &owners{composer: o.composer.WithPrefix(pe), others: o.others.WithPrefix(pe), call: o.call}
}

// ComposerOwns reports whether leaving a live path out of the render removes it.
func (r *Resource) ComposerOwns(p value.Path) bool {
	if !r.Live.Exists() {
		return true
	}
	return !r.HasStandIn && r.owns(r.existingOwners(), p)
}

// pipelineAloneOwns reports whether leaving a field out of the render is sure to remove it. No
// apply removes what a restore has left, or what a provider owns too.
func (r *Resource) pipelineAloneOwns(path value.Path) bool {
	// The lists of managed resources are atomic, so an item's fields have the owner of the list.
	if list := slices.IndexFunc(path, isPosition); list >= 0 {
		path = path[:list]
	}
	o, fields := r.existingOwners(), make([]string, len(path))
	for i, segment := range path {
		fields[i] = "f:" + segment.Field
	}
	restored := r.hasManagedFields && o.pipeline.Empty()
	return !restored && r.owns(o.pipelineOnly(), path) && !r.ownedByOthers(fields...)
}

// IsOnlyListed reports whether a resource's object has no controller, and Crossplane has never applied
// it for this XR. A tenant can list any such object in resourceRefs, and must not get it that way.
// Files that people write by hand have no UID or no managedFields, and so prove nothing.
func (s *Set) IsOnlyListed(r *Resource) bool {
	if s.XR.Live.UID() == "" || !s.hasManagedFields || r.Existing().Controller() != "" {
		return false
	}
	// This is ComposedFieldOwnerName in Crossplane's composition_functions.go.
	sum := sha256.Sum256([]byte(s.XR.Live.Name() + s.XR.Live.GroupKind().String()))
	ours, applied := appliedByPipeline+hex.EncodeToString(sum[:]), false
	r.Existing().managers(func(name string, _ *structpb.Struct) {
		applied = applied || name == ours
	})
	return !applied
}

func (r *Resource) owns(at *owners, p value.Path) bool {
	v := structpb.NewStructValue(r.Live.Body)
	// With no record at all, as in a file from kubectl, the composer is taken to own everything.
	if at.composer.Empty() && at.others.Empty() {
		return true
	}
	// The API server records a key of stringData under that name, but stores it in data.
	if r.Live.IsSecret() && len(p) == 2 && at.composer.Has(smd.MakePathOrDie("stringData", p[1].Field)) {
		return true
	}
	for i, seg := range p {
		pe := field(seg.Field)
		if v.GetListValue() != nil {
			pe = at.itemNamer()(value.Child(v, seg), value.Position(seg))
		}
		below := at.below(pe)
		if below.composer.Empty() {
			// The composer owns what is below an atomic value too.
			coversPath := i == len(p)-1 || below.others.Empty()
			return at.composer.Members.Has(pe) && coversPath
		}
		at, v = below, value.Child(v, seg)
	}
	return true
}

func field(name string) smd.PathElement { return smd.PathElement{FieldName: &name} }

// itemNamer returns how the composer's field set of a list names an item: by its keys, its value
// or its position.
func (o *owners) itemNamer() func(item *structpb.Value, position int) smd.PathElement {
	var sample smd.PathElement
	take := func(pe smd.PathElement) { sample = pe }
	o.composer.Members.Iterate(take)
	o.composer.Children.Iterate(take)
	plain := func(v *structpb.Value) smdvalue.Value { return smdvalue.NewValueInterface(v.AsInterface()) }

	return func(item *structpb.Value, position int) smd.PathElement {
		switch {
		case sample.Key != nil:
			keys := slices.Clone(*sample.Key)
			for i := range keys {
				keys[i].Value = plain(value.Fields(item)[keys[i].Name])
			}
			return smd.PathElement{Key: &keys}
		case sample.Value != nil:
			return smd.PathElement{Value: new(plain(item))}
		}
		return smd.PathElement{Index: &position}
	}
}
