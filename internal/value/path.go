// Package value reads, compares and edits protobuf Structs.
//
// It follows crossplane-runtime's field paths, but works on structpb directly,
// because converting to unstructured data copies every resource. All functions
// accept nil and data of the wrong shape.
//
// Set and Delete change a Struct in place, and are for one that the caller has made. With and
// Without return a copy, and are for those of a request.
package value

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Path leads to a value inside a resource.
type Path = fieldpath.Segments

// Key returns the segment for an object's field, with the name kept verbatim.
func Key(name string) fieldpath.Segment {
	return fieldpath.Segment{Type: fieldpath.SegmentField, Field: name}
}

// Index returns the segment for a list's item.
func Index(i int) fieldpath.Segment {
	return fieldpath.Segment{Type: fieldpath.SegmentIndex, Index: uint(i)}
}

// Keys returns the path through the named fields.
func Keys(names ...string) Path {
	p := make(Path, len(names))
	for i, n := range names {
		p[i] = Key(n)
	}
	return p
}

// Join returns a longer path that shares no memory with p.
func Join(p Path, more ...fieldpath.Segment) Path {
	return slices.Concat(p, more)
}

// IsWildcard reports whether s is [*].
func IsWildcard(s fieldpath.Segment) bool {
	return s.Type == fieldpath.SegmentField && s.Field == "*"
}

// Name returns the field that s selects in an object.
func Name(s fieldpath.Segment) string {
	if s.Type == fieldpath.SegmentIndex {
		return strconv.FormatUint(uint64(s.Index), 10)
	}
	return s.Field
}

// Position returns the item that s selects in a list, or -1.
func Position(s fieldpath.Segment) int {
	if s.Type != fieldpath.SegmentIndex {
		return -1
	}
	return int(s.Index)
}

// Covers reports whether p is at or below pattern, which may have wildcards.
func Covers(pattern, p Path) bool {
	return len(p) >= len(pattern) && slices.EqualFunc(pattern, p[:len(pattern)], func(want, got fieldpath.Segment) bool {
		return IsWildcard(want) || Name(want) == Name(got)
	})
}

// Format prints p. Unlike p.String it also brackets the names that would
// otherwise split an allow entry.
func Format(p Path) string {
	var b strings.Builder
	for i, s := range p {
		if s.Type == fieldpath.SegmentIndex || strings.ContainsAny(s.Field, ".*,= ") {
			b.WriteString("[" + Name(s) + "]")
			continue
		}
		if i > 0 {
			b.WriteByte('.')
		}
		b.WriteString(s.Field)
	}
	return b.String()
}

// At returns the value below the named fields, or nil.
func At(s *structpb.Struct, names ...string) *structpb.Value {
	var v *structpb.Value
	for _, n := range names {
		v = s.GetFields()[n]
		s = v.GetStructValue()
	}
	return v
}

// Items returns the items of v if it is a list.
func Items(v *structpb.Value) []*structpb.Value {
	return v.GetListValue().GetValues()
}

// Object returns the value that has some fields.
func Object(fields map[string]*structpb.Value) *structpb.Value {
	return structpb.NewStructValue(&structpb.Struct{Fields: fields})
}

// Fields returns the fields of v if it is an object.
func Fields(v *structpb.Value) map[string]*structpb.Value {
	return v.GetStructValue().GetFields()
}

// Child returns the field or item of v that s selects, or nil.
func Child(v *structpb.Value, s fieldpath.Segment) *structpb.Value {
	if items, i := Items(v), Position(s); i >= 0 && i < len(items) {
		return items[i]
	}
	return Fields(v)[Name(s)]
}

// Get returns the value at p, or nil.
func Get(s *structpb.Struct, p Path) *structpb.Value { return Below(structpb.NewStructValue(s), p) }

// Below returns the value at p in v, or nil.
func Below(v *structpb.Value, p Path) *structpb.Value {
	for _, seg := range p {
		v = Child(v, seg)
	}
	return v
}

// Set puts v below the fields of p, creating parents that are blank. It changes
// nothing if a value of another shape is in the way.
func Set(s *structpb.Struct, p Path, v *structpb.Value) {
	if s == nil || len(p) == 0 {
		return
	}
	if s.Fields == nil {
		s.Fields = map[string]*structpb.Value{}
	}
	name := Name(p[0])
	if len(p) == 1 {
		s.Fields[name] = v
		return
	}
	if parent := s.GetFields()[name]; parent.GetStructValue() == nil && Blank(parent) {
		s.Fields[name] = structpb.NewStructValue(&structpb.Struct{})
	}
	Set(s.GetFields()[name].GetStructValue(), p[1:], v)
}

// Delete removes the field at p.
func Delete(s *structpb.Struct, p Path) {
	delete(Fields(Get(s, p[:len(p)-1])), Name(p[len(p)-1]))
}

// FoldStringData spells a path into a Secret's stringData as one into its data,
// because the two are one map.
func FoldStringData(p Path) Path {
	i := slices.Index(p, Key("stringData"))
	if i < 0 {
		return p
	}
	return slices.Concat(p[:i], Keys("data"), p[i+1:])
}
