package value

import (
	"maps"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
)

// With returns s with v below the fields of p. Only the objects on the way are copied, and s does
// not change. As for [Set], a blank parent is created and one of another shape is left alone.
func With(s *structpb.Struct, p Path, v *structpb.Value) *structpb.Struct {
	if s == nil || len(p) == 0 {
		return s
	}
	name := Name(p[0])
	if len(p) > 1 {
		parent := s.GetFields()[name]
		switch {
		case parent.GetStructValue() != nil:
			v = structpb.NewStructValue(With(parent.GetStructValue(), p[1:], v))
		case Blank(parent):
			v = structpb.NewStructValue(With(&structpb.Struct{}, p[1:], v))
		default:
			return s
		}
	}
	copied := CopyFields(s)
	copied.Fields[name] = v
	return copied
}

// Without returns s without the field at p. It does not change s either.
func Without(s *structpb.Struct, p Path) *structpb.Struct {
	if Get(s, p) == nil {
		return s
	}
	name, copied := Name(p[0]), CopyFields(s)
	if len(p) == 1 {
		delete(copied.GetFields(), name)
	} else {
		copied.Fields[name] = structpb.NewStructValue(Without(s.GetFields()[name].GetStructValue(), p[1:]))
	}
	return copied
}

// CopyFields returns an object whose own fields can be set without changing s, which may be nil.
func CopyFields(s *structpb.Struct) *structpb.Struct {
	if len(s.GetFields()) == 0 {
		return &structpb.Struct{Fields: map[string]*structpb.Value{}}
	}
	return &structpb.Struct{Fields: maps.Clone(s.GetFields())}
}

// CopyMessage does the same for any message. It keeps the fields that only a newer Crossplane knows.
func CopyMessage[M proto.Message](m M) M {
	from := m.ProtoReflect()
	to := from.New()
	from.Range(func(field protoreflect.FieldDescriptor, v protoreflect.Value) bool {
		to.Set(field, v)
		return true
	})
	to.SetUnknown(from.GetUnknown())
	return to.Interface().(M) //nolint:forcetypeassert // New returns the same type.
}
