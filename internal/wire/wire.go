// Package wire decodes and encodes a message that is mostly Structs, within the limits.
//
// The protobuf runtime handles maps and oneofs by reflection, and a Struct is nothing
// else. This package reads and writes Structs directly, and leaves every other field,
// known or not, to the runtime. The results are those of proto.Unmarshal and
// proto.Marshal, apart from the order of fields, and take a fraction of the time.
package wire

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// The tags of struct.proto: a field's number, then its wire type.
const (
	// tagItem is an entry of a Struct, or an item of a ListValue.
	tagItem = 1<<3 | uint64(protowire.BytesType)

	tagKey   = 1<<3 | uint64(protowire.BytesType)
	tagValue = 2<<3 | uint64(protowire.BytesType)

	tagNull   = 1<<3 | uint64(protowire.VarintType)
	tagNumber = 2<<3 | uint64(protowire.Fixed64Type)
	tagString = 3<<3 | uint64(protowire.BytesType)
	tagBool   = 4<<3 | uint64(protowire.VarintType)
	tagStruct = 5<<3 | uint64(protowire.BytesType)
	tagList   = 6<<3 | uint64(protowire.BytesType)
)

// hasMessages reports whether a field's values are messages.
func hasMessages(f protoreflect.FieldDescriptor) bool {
	if f.IsMap() {
		return f.MapKey().Kind() == protoreflect.StringKind && f.MapValue().Message() != nil
	}
	return f.Message() != nil
}
