package wire

import (
	"math"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// The two commonest kinds of value are each in one piece.
type (
	textValue struct {
		value structpb.Value
		kind  structpb.Value_StringValue
	}
	objectValue struct {
		value structpb.Value
		kind  structpb.Value_StructValue
		body  structpb.Struct
	}
)

// A slab hands out values that were allocated together.
type slab[T any] []T

func (s *slab[T]) new() *T {
	if len(*s) == 0 {
		*s = make([]T, 128)
	}
	first := &(*s)[0]
	*s = (*s)[1:]
	return first
}

// items returns how many entries or items there are, so that their room is made once.
// There are none beyond the limit of depth.
func (d *decoder) items(data []byte, at nesting) (count int, ok bool) {
	if at.depth > limits.Depth {
		d.exceed(tooDeep)
		return 0, false
	}
	for len(data) > 0 {
		_, _, n := d.next(data)
		data, count = data[n:], count+1
	}
	d.call.CountValues(count)
	d.call.Checkpoint()
	return count, true
}

func (d *decoder) object(data []byte, s *structpb.Struct, at nesting) {
	at.depth++
	count, ok := d.items(data, at)
	if !ok || count == 0 {
		return
	}
	for len(data) > 0 {
		tag, body, n := d.next(data)
		if tag == tagItem {
			if s.Fields == nil {
				s.Fields = make(map[string]*structpb.Value, count)
			}
			key, value := d.entry(body)
			s.Fields[key] = d.field(key, value, d.enter(at, key))
		} else {
			d.other(data[:n], s)
		}
		data = data[n:]
	}
}

// field returns the value of an object's entry. In managedFields, each field of a live object has
// an entry such as "f:region": {}. There are thousands of those, and nothing changes them, so they
// share one value.
func (d *decoder) field(key string, data []byte, at nesting) *structpb.Value {
	isEmptyObject := len(data) == 2 && uint64(data[0]) == tagStruct && data[1] == 0
	if isEmptyObject && strings.HasPrefix(key, "f:") && at.depth < limits.Depth {
		return d.ownedField
	}
	return d.value(data, at)
}

func (d *decoder) list(data []byte, l *structpb.ListValue, at nesting) {
	at.depth++
	count, ok := d.items(data, at)
	if !ok {
		return
	}
	if l.Values == nil {
		l.Values = make([]*structpb.Value, 0, count)
	}
	for len(data) > 0 {
		tag, body, n := d.next(data)
		if tag == tagItem {
			l.Values = append(l.Values, d.value(body, at))
		} else {
			d.other(data[:n], l)
		}
		data = data[n:]
	}
}

func (d *decoder) value(data []byte, at nesting) *structpb.Value {
	v := d.newValue(data)
	for len(data) > 0 {
		tag, body, n := d.next(data)
		switch tag {
		case tagString:
			if text, ok := v.GetKind().(*structpb.Value_StringValue); ok {
				text.StringValue = d.text(body)
			} else {
				v.Kind = &structpb.Value_StringValue{StringValue: d.text(body)}
			}
		case tagNumber:
			bits, _ := protowire.ConsumeFixed64(body)
			v.Kind = &structpb.Value_NumberValue{NumberValue: math.Float64frombits(bits)}
		case tagBool:
			bit, _ := protowire.ConsumeVarint(body)
			v.Kind = &structpb.Value_BoolValue{BoolValue: bit != 0}
		case tagStruct:
			if v.GetStructValue() == nil {
				v.Kind = &structpb.Value_StructValue{StructValue: &structpb.Struct{}}
			}
			d.object(body, v.GetStructValue(), at)
		case tagList:
			if v.GetListValue() == nil {
				v.Kind = &structpb.Value_ListValue{ListValue: &structpb.ListValue{}}
			}
			d.list(body, v.GetListValue(), at)
		default:
			d.other(data[:n], v)
		}
		data = data[n:]
	}
	return v
}

// newValue returns a value of the kind that data begins with.
func (d *decoder) newValue(data []byte) *structpb.Value {
	switch {
	case len(data) > 0 && uint64(data[0]) == tagString:
		text := d.texts.new()
		text.value.Kind = &text.kind
		return &text.value
	case len(data) > 0 && uint64(data[0]) == tagStruct:
		object := d.objects.new()
		object.value.Kind, object.kind.StructValue = &object.kind, &object.body
		return &object.value
	}
	return &structpb.Value{}
}
