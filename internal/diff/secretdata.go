package diff

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// decoded returns an object's fields, with a Secret's two maps as one.
func (w *walker) decoded(o resource.Object, secret bool, seen map[string]*structpb.Value) map[string]*structpb.Value {
	if !secret || o.At("data") == nil && o.At("stringData") == nil {
		return o.Body.GetFields()
	}
	all, s := maps.Clone(o.Body.GetFields()), resource.Secret{Object: o}
	delete(all, "stringData")
	all["data"] = w.data(s, s.Keys(), seen)
	return all
}

func (w *walker) data(s resource.Secret, keys []string, seen map[string]*structpb.Value) *structpb.Value {
	texts := make(map[string]*structpb.Value, len(keys))
	for _, key := range keys {
		encoded := s.At("data", key).GetStringValue()
		if encoded == "" || s.At("stringData", key) != nil {
			texts[key] = structpb.NewStringValue(s.Decoded(key))
			continue
		}
		if seen[encoded] == nil {
			seen[encoded] = structpb.NewStringValue(s.Decoded(key))
		}
		texts[key] = seen[encoded]
	}
	return fields(texts)
}

// carried returns the data that a Secret takes along into or out of an Object. The
// keys that another manager added stay behind.
func (w *walker) carried(to resource.Secret) *structpb.Value {
	return w.data(w.Existing().Secret(), append(w.LastApplied().Secret().Keys(), to.Keys()...), map[string]*structpb.Value{})
}
