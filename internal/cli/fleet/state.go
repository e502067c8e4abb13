package fleet

import (
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// view returns a resource as the input's paths see it: a Secret has one map of decoded
// data, and connection details are a field.
func view(r *fnv1.Resource) *structpb.Value {
	if r == nil {
		return nil
	}
	o := resource.Object{Body: &structpb.Struct{}}
	proto.Merge(o.Body, r.GetResource())
	if s := o.Secret(); s.Exists() {
		for _, key := range s.Keys() {
			s.SetText(value.Keys("data", key), s.Decoded(key))
		}
		value.Delete(s.Body, value.Keys("stringData"))
	}
	for key, detail := range r.GetConnectionDetails() {
		o.SetText(value.Keys("connectionDetails", key), string(detail))
	}
	return structpb.NewStructValue(o.Body)
}

// applied returns roughly what a live object is once a desired one has been applied to it.
// Nothing is removed, and a list is replaced whole.
func applied(live resource.Object, desired *structpb.Struct) resource.Object {
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, live.Body.GetFields())
	for name, v := range desired.GetFields() {
		if v.GetStructValue() != nil {
			v = structpb.NewStructValue(applied(resource.Object{Body: fields[name].GetStructValue()}, v.GetStructValue()).Body)
		}
		fields[name] = v
	}
	return resource.Object{Body: &structpb.Struct{Fields: fields}}
}

// differences returns the paths at which two values differ. It stops at an object whose
// keys differ, since those may be random too.
func differences(a, b *structpb.Value, at value.Path) (paths []value.Path) {
	keys := slices.Sorted(maps.Keys(value.Fields(a)))
	switch {
	case len(keys) > 0 && slices.Equal(keys, slices.Sorted(maps.Keys(value.Fields(b)))):
		for _, key := range keys {
			paths = append(paths, differences(value.Fields(a)[key], value.Fields(b)[key], value.Join(at, value.Key(key)))...)
		}
	case len(value.Items(a)) > 0 && len(value.Items(a)) == len(value.Items(b)):
		for i, item := range value.Items(a) {
			paths = append(paths, differences(item, value.Items(b)[i], value.Join(at, value.Index(i)))...)
		}
	case !proto.Equal(a, b):
		paths = append(paths, at)
	}
	return paths
}

// has reports whether a path, which may have wildcards, leads to a value.
func has(v *structpb.Value, p value.Path) bool {
	switch {
	case v == nil || len(p) == 0:
		return v != nil
	case value.IsWildcard(p[0]):
		children := slices.AppendSeq(slices.Clone(value.Items(v)), maps.Values(value.Fields(v)))
		return slices.ContainsFunc(children, func(child *structpb.Value) bool { return has(child, p[1:]) })
	}
	return has(value.Child(v, p[0]), p[1:])
}
