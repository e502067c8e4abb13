package wire

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// Marshal encodes a message.
func Marshal(m proto.Message, b *budget.Budget) ([]byte, error) {
	e := encoder{budget: b.For("the response")}
	err := b.Run(func() error {
		e.message(m.ProtoReflect())
		return errors.Wrap(e.err, "cannot encode the response")
	})
	return e.out, err
}

type encoder struct {
	budget *budget.Budget
	out    []byte
	err    error
}

func (e *encoder) message(m protoreflect.Message) {
	if s, ok := m.Interface().(*structpb.Struct); ok {
		e.object(s)
		return
	}
	e.budget.Spend(2 * budget.Reflection)
	child := func(tag uint64, v protoreflect.Value) {
		start := e.begin(tag)
		e.message(v.Message())
		e.end(start)
	}
	rest := m.New()
	rest.SetUnknown(m.GetUnknown())
	m.Range(func(f protoreflect.FieldDescriptor, v protoreflect.Value) bool {
		switch tag := protowire.EncodeTag(f.Number(), protowire.BytesType); {
		case !mayHoldStructs(f):
			rest.Set(f, v)
		case f.IsMap():
			v.Map().Range(func(key protoreflect.MapKey, item protoreflect.Value) bool {
				start := e.begin(tag)
				e.text(tagKey, key.String())
				child(tagValue, item)
				e.end(start)
				return true
			})
		case f.IsList():
			for i := range v.List().Len() {
				child(tag, v.List().Get(i))
			}
		default:
			child(tag, v)
		}
		return true
	})
	data, err := proto.Marshal(rest.Interface())
	e.err = cmp.Or(e.err, err)
	e.raw(data)
}

func (e *encoder) object(s *structpb.Struct) {
	for key, v := range s.GetFields() {
		start := e.begin(tagItem)
		e.text(tagKey, key)
		e.value(tagValue, v)
		e.end(start)
	}
	e.unknown(s)
}

func (e *encoder) value(tag uint64, v *structpb.Value) {
	e.budget.Spend(visit)
	start := e.begin(tag)
	switch k := v.GetKind().(type) {
	case *structpb.Value_NullValue:
		e.out = protowire.AppendVarint(append(e.out, byte(tagNull)), uint64(k.NullValue)) //nolint:gosec // That is how a negative enum is written.
	case *structpb.Value_NumberValue:
		e.out = protowire.AppendFixed64(append(e.out, byte(tagNumber)), math.Float64bits(k.NumberValue))
	case *structpb.Value_StringValue:
		e.text(tagString, k.StringValue)
	case *structpb.Value_BoolValue:
		e.out = protowire.AppendVarint(append(e.out, byte(tagBool)), protowire.EncodeBool(k.BoolValue))
	case *structpb.Value_StructValue:
		start := e.begin(tagStruct)
		e.object(k.StructValue)
		e.end(start)
	case *structpb.Value_ListValue:
		start := e.begin(tagList)
		for _, item := range k.ListValue.GetValues() {
			e.value(tagItem, item)
		}
		e.unknown(k.ListValue)
		e.end(start)
	}
	e.unknown(v)
	e.end(start)
}

func (e *encoder) unknown(m proto.Message) { e.raw(m.ProtoReflect().GetUnknown()) }

func (e *encoder) raw(data []byte) {
	e.grow(len(data))
	e.out = append(e.out, data...)
}

func (e *encoder) text(tag uint64, s string) {
	e.grow(len(s))
	e.budget.Spend(len(s))
	if !utf8.ValidString(s) {
		e.err = errors.New("a string is not UTF-8")
	}
	e.out = protowire.AppendString(protowire.AppendVarint(e.out, tag), s)
}

// grow makes room for n bytes, and for the tags and lengths that follow them.
func (e *encoder) grow(n int) {
	if n += 4096; cap(e.out)-len(e.out) < n {
		n += len(e.out)
		e.budget.Hold(n)
		e.out = slices.Grow(e.out, n)
	}
}

// begin opens a field, with the one byte that most lengths need.
func (e *encoder) begin(tag uint64) (start int) {
	e.out = append(protowire.AppendVarint(e.out, tag), 0)
	return len(e.out)
}

// end writes the length of the field that began at start.
func (e *encoder) end(start int) {
	var room [binary.MaxVarintLen64]byte
	length := protowire.AppendVarint(room[:0], uint64(len(e.out)-start)) //nolint:gosec // It is not negative.
	if e.out[start-1] = length[0]; len(length) > 1 {
		e.budget.Spend((len(e.out) - start) / 4)
		e.out = slices.Insert(e.out, start, length[1:]...)
	}
}
