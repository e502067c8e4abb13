package resource

import (
	"encoding/base64"
	"maps"
	"slices"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Secret is a view of a Secret's data and stringData as one map of decoded
// values.
type Secret struct {
	Object
}

// IsSecret reports whether the object itself is a Secret.
func (o Object) IsSecret() bool {
	return o.Text("kind") == "Secret" && o.Text("apiVersion") == "v1"
}

// Secret returns the Secret that the object is or, as a provider-kubernetes
// Object, wraps. The result does not exist if there is none.
func (o Object) Secret() Secret {
	if o.IsSecret() {
		return Secret{o}
	}
	if manifest := o.Manifest(); manifest.IsSecret() {
		return Secret{manifest}
	}
	return Secret{}
}

// Immutable reports whether the API server refuses to change the data of a Secret or a
// ConfigMap, which may be in an Object.
func (o Object) Immutable() bool { return o.Content().At("immutable").GetBoolValue() }

// Keys returns the Secret's keys, sorted.
func (s Secret) Keys() []string {
	keys := slices.Collect(maps.Keys(value.Fields(s.At("data"))))
	keys = slices.AppendSeq(keys, maps.Keys(value.Fields(s.At("stringData"))))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Has reports whether the key is present, even if it is blank.
func (s Secret) Has(key string) bool {
	return s.At("stringData", key) != nil || s.At("data", key) != nil
}

// Get returns the decoded value of a key, or "" if it is blank.
func (s Secret) Get(key string) string { return value.NonBlank(s.Decoded(key)) }

// Decoded returns data that is not base64 as it is. It also reads a number, which
// is what YAML makes of an unquoted password of digits.
func (s Secret) Decoded(key string) string {
	if v := s.At("stringData", key); v != nil {
		text, _ := value.Scalar(v)
		return text
	}
	text, _ := value.Scalar(s.At("data", key))
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
		return string(decoded)
	}
	return text
}

// Set writes a key, in the map that the render chose for it.
func (s Secret) Set(key, text string) {
	onlyStringData := s.At("data") == nil && s.At("stringData").GetStructValue() != nil
	plain := onlyStringData || s.At("stringData", key) != nil
	if plain && utf8.ValidString(text) {
		s.SetText(value.Keys("stringData", key), text)
		return
	}
	value.Delete(s.Body, value.Keys("stringData", key))
	s.SetText(value.Keys("data", key), base64.StdEncoding.EncodeToString([]byte(text)))
}

// Remove removes a key.
func (s Secret) Remove(key string) {
	value.Delete(s.Body, value.Keys("data", key))
	value.Delete(s.Body, value.Keys("stringData", key))
}

// Complete adds whatever another Secret has and this one lacks.
func (s Secret) Complete(from Object) {
	for _, key := range from.Secret().Keys() {
		if !s.Has(key) {
			s.Set(key, from.Secret().Decoded(key))
		}
	}
	addMissing(s.Body, from.Body, "data", "stringData")
}

func addMissing(to, from *structpb.Struct, except ...string) {
	for name, v := range from.GetFields() {
		if slices.Contains(except, name) {
			continue
		}
		if has := value.At(to, name); has != nil {
			addMissing(has.GetStructValue(), v.GetStructValue())
		} else {
			value.Set(to, value.Keys(name), v)
		}
	}
}
