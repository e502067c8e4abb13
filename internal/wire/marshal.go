package wire

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// Marshal encodes a message, with the entries of each map in the order of their keys.
//
// Equal messages must give equal bytes. Crossplane 1.17 to 1.20 keep a part of the requirements
// as unknown bytes, and call again until those are the same twice.
func Marshal(m proto.Message, call *limits.Call) ([]byte, error) {
	e := encoder{call: call}
	err := call.Run(func() error {
		e.message(m.ProtoReflect())
		return errors.Wrap(e.err, "cannot encode the response")
	})
	return e.buffer[e.start:], err
}

// An encoder writes from the last byte to the first. A field's length comes before its
// content, and so is known by the time that it is written.
type encoder struct {
	call *limits.Call
	err  error

	// What is written is buffer[start:].
	buffer []byte
	start  int
	// entries is a stack, with the sorted entries of each object that is being written.
	entries []entry
}

type entry struct {
	key   string
	value *structpb.Value
}

func (e *encoder) message(m protoreflect.Message) {
	if s, ok := m.Interface().(*structpb.Struct); ok {
		e.object(s)
		return
	}
	rest := m.New()
	rest.SetUnknown(m.GetUnknown())
	fields := m.Descriptor().Fields()
	for i := fields.Len() - 1; i >= 0; i-- {
		f := fields.Get(i)
		if !m.Has(f) {
			continue
		}
		if hasMessages(f) {
			e.messages(f, m.Get(f))
		} else {
			rest.Set(f, m.Get(f))
		}
	}
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(rest.Interface())
	e.err = cmp.Or(e.err, err)
	copy(e.prepend(len(data)), data)
}

// messages writes a field that is a message, or a list or a map of them.
func (e *encoder) messages(f protoreflect.FieldDescriptor, v protoreflect.Value) {
	tag := protowire.EncodeTag(f.Number(), protowire.BytesType)
	child := func(tag uint64, v protoreflect.Value) {
		before := e.written()
		e.message(v.Message())
		e.head(tag, before)
	}
	switch {
	case f.IsMap():
		var keys []protoreflect.MapKey
		for key := range v.Map().Range {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range slices.Backward(keys) {
			before := e.written()
			child(tagValue, v.Map().Get(key))
			e.text(tagKey, key.String())
			e.head(tag, before)
		}
	case f.IsList():
		for i := v.List().Len() - 1; i >= 0; i-- {
			child(tag, v.List().Get(i))
		}
	default:
		child(tag, v)
	}
}

func (e *encoder) object(s *structpb.Struct) {
	e.call.Checkpoint()
	e.unknown(s)
	outer := len(e.entries)
	for key, v := range s.GetFields() {
		e.entries = append(e.entries, entry{key, v})
	}
	own := e.entries[outer:]
	slices.SortFunc(own, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	for _, field := range slices.Backward(own) {
		before := e.written()
		e.value(tagValue, field.value)
		e.text(tagKey, field.key)
		e.head(tagItem, before)
	}
	e.entries = e.entries[:outer]
}

func (e *encoder) value(tag uint64, v *structpb.Value) {
	before := e.written()
	e.unknown(v)
	beforeKind := e.written()
	switch k := v.GetKind().(type) {
	case *structpb.Value_NullValue:
		e.varint(uint64(k.NullValue)) //nolint:gosec // That is how a negative enum is written.
		e.varint(tagNull)
	case *structpb.Value_NumberValue:
		binary.LittleEndian.PutUint64(e.prepend(8), math.Float64bits(k.NumberValue))
		e.varint(tagNumber)
	case *structpb.Value_StringValue:
		e.text(tagString, k.StringValue)
	case *structpb.Value_BoolValue:
		e.varint(protowire.EncodeBool(k.BoolValue))
		e.varint(tagBool)
	case *structpb.Value_StructValue:
		e.object(k.StructValue)
		e.head(tagStruct, beforeKind)
	case *structpb.Value_ListValue:
		e.unknown(k.ListValue)
		for _, item := range slices.Backward(k.ListValue.GetValues()) {
			e.value(tagItem, item)
		}
		e.head(tagList, beforeKind)
	}
	e.head(tag, before)
}

func (e *encoder) unknown(m proto.Message) {
	data := m.ProtoReflect().GetUnknown()
	copy(e.prepend(len(data)), data)
}

func (e *encoder) text(tag uint64, s string) {
	if !utf8.ValidString(s) {
		e.err = errors.New("a string is not UTF-8")
	}
	before := e.written()
	copy(e.prepend(len(s)), s)
	e.head(tag, before)
}

// head makes a field of all that has been written since there were so many bytes.
func (e *encoder) head(tag uint64, before int) {
	e.varint(uint64(e.written() - before)) //nolint:gosec // It is not negative.
	e.varint(tag)
}

func (e *encoder) varint(n uint64) { binary.PutUvarint(e.prepend(protowire.SizeVarint(n)), n) }

func (e *encoder) written() int { return len(e.buffer) - e.start }

// prepend returns room for n bytes, before those that are written.
func (e *encoder) prepend(n int) []byte {
	if n > e.start {
		e.grow(e.written() + n)
	}
	e.start -= n
	return e.buffer[e.start : e.start+n]
}

func (e *encoder) grow(needed int) {
	if needed > limits.ResponseBytes {
		e.call.Stop(errors.Errorf("the response is longer than %d MiB. Make the resources smaller, or split the XR", limits.ResponseBytes>>20))
	}
	const smallest = 16 << 10
	larger := make([]byte, min(max(2*needed, smallest), limits.ResponseBytes))
	start := len(larger) - e.written()
	copy(larger[start:], e.buffer[e.start:])
	e.buffer, e.start = larger, start
}
