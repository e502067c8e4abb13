package diff

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A secretDecoder has the values that it has decoded, by their base64. A certificate is long and
// seldom changes, so the two sides of a Secret share it.
type secretDecoder map[string]*structpb.Value

// fieldsOf returns an object's fields, with a Secret's two maps as one.
func (d secretDecoder) fieldsOf(o resource.Object, isSecret bool) map[string]*structpb.Value {
	hasData := o.At("data") != nil || o.At("stringData") != nil
	if !isSecret || !hasData {
		return o.Body.GetFields()
	}
	secret := resource.Secret{Object: o}
	fields := maps.Clone(o.Body.GetFields())
	delete(fields, "stringData")
	fields["data"] = d.dataOf(secret, secret.Keys())
	return fields
}

func (d secretDecoder) dataOf(s resource.Secret, keys []string) *structpb.Value {
	texts := make(map[string]*structpb.Value, len(keys))
	for _, key := range keys {
		encoded := s.At("data", key).GetStringValue()
		if encoded == "" || s.At("stringData", key) != nil {
			texts[key] = structpb.NewStringValue(s.Decoded(key))
			continue
		}
		if d[encoded] == nil {
			d[encoded] = structpb.NewStringValue(s.Decoded(key))
		}
		texts[key] = d[encoded]
	}
	return value.Object(texts)
}

// carriedData returns the data that a Secret takes along into or out of an Object. The
// keys that another manager added stay behind.
func (w *walker) carriedData(to resource.Secret) *structpb.Value {
	keys := append(w.LastApplied().Secret().Keys(), to.Keys()...)
	return secretDecoder{}.dataOf(w.Existing().Secret(), keys)
}
