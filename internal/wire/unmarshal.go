package wire

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

var errMalformed = errors.New("cannot decode the request: it is not valid protobuf")

// Unmarshal decodes data into an empty message, whose type must not contain itself. The
// message's strings are parts of data, which must not change afterwards.
func Unmarshal(data []byte, into proto.Message, call *limits.Call) error {
	d := decoder{call: call.At("the request's values"), ownedField: structpb.NewStructValue(&structpb.Struct{})}
	return call.Run(func() error {
		d.message(data, into.ProtoReflect())
		switch {
		case d.malformed:
			return errMalformed
		case d.exceeded != "":
			return errors.New(d.exceeded)
		}
		return nil
	})
}

type decoder struct {
	call *limits.Call

	malformed bool
	// path is that of the innermost message that is being read, such as a resource.
	path string
	// exceeded says which limit the request is beyond, and where.
	exceeded string

	texts   slab[textValue]
	objects slab[objectValue]
	// ownedField is the empty object that marks a field in managedFields.
	ownedField *structpb.Value
}

// A nesting is how far a value is from the top of its Struct.
type nesting struct {
	depth, pathBytes int
}

// exceed notes a limit that the current message is beyond. Maps come in any order, and the error
// must be the same each time, so decoding goes on and the least of them counts.
func (d *decoder) exceed(what string) {
	problem := cmp.Or(strings.TrimPrefix(d.path, "."), "the request") + " has " + what
	if d.exceeded == "" || problem < d.exceeded {
		d.exceeded = problem
	}
}

var (
	tooDeep    = fmt.Sprintf("more than %d levels of nesting", limits.Depth)
	longKey    = fmt.Sprintf("a key of more than %d KiB", limits.KeyBytes>>10)
	longPath   = fmt.Sprintf("a path of more than %d KiB", limits.PathBytes>>10)
	longString = fmt.Sprintf("a string of more than %d MiB", limits.StringBytes>>20)
)

func (d *decoder) message(data []byte, m protoreflect.Message) {
	d.call.CountValues(1)
	d.call.Checkpoint()
	if s, ok := m.Interface().(*structpb.Struct); ok {
		d.object(data, s, nesting{})
		return
	}
	path := d.path
	for len(data) > 0 {
		tag, body, n := d.next(data)
		number, wireType := protowire.DecodeTag(tag)
		switch f := m.Descriptor().Fields().ByNumber(number); {
		case f != nil && f.IsList() && f.Message() == nil:
			d.call.CountValues(len(body)) // A number may take only one byte.
			d.other(data[:n], m.Interface())
		case f == nil || wireType != protowire.BytesType || !hasMessages(f):
			d.other(data[:n], m.Interface())
		case f.IsMap():
			key, values := d.entry(body)
			item := m.Mutable(f).Map().NewValue()
			m.Mutable(f).Map().Set(protoreflect.ValueOfString(key).MapKey(), item)
			d.path = path + "." + f.JSONName() + "[" + key[:min(len(key), 200)] + "]"
			if len(key) > limits.KeyBytes {
				d.exceed(longKey)
			}
			d.message(values, item.Message())
		case f.IsList():
			d.path = path + "." + f.JSONName()
			d.message(body, m.Mutable(f).List().AppendMutable().Message())
		default:
			d.path = path + "." + f.JSONName()
			d.message(body, m.Mutable(f).Message())
		}
		data, d.path = data[n:], path
	}
}

// enter returns the nesting below a key.
func (d *decoder) enter(at nesting, key string) nesting {
	at.pathBytes += len(key)
	if at.pathBytes > limits.PathBytes {
		d.exceed(longPath)
	}
	return at
}

// other leaves one field to the runtime.
func (d *decoder) other(field []byte, m proto.Message) {
	d.call.CountValues(1)
	d.call.Checkpoint()
	if len(field) > limits.StringBytes {
		d.exceed(longString)
	}
	if (proto.UnmarshalOptions{Merge: true}).Unmarshal(field, m) != nil {
		d.malformed = true
	}
}

// next returns the first field's tag, what follows its length if it has one, and its size.
// A malformed field takes all that is left.
func (d *decoder) next(data []byte) (tag uint64, body []byte, n int) {
	// Most fields have a tag and a length of one byte each.
	if len(data) >= 2 && data[0] < 0x80 && data[0] > 7 && data[0]&7 == byte(protowire.BytesType) && data[1] < 0x80 && int(data[1]) <= len(data)-2 {
		n = 2 + int(data[1])
		return uint64(data[0]), data[2:n], n
	}
	number, wireType, n := protowire.ConsumeField(data)
	if n < 0 || !number.IsValid() {
		d.malformed = true
		return 0, nil, len(data)
	}
	_, _, start := protowire.ConsumeTag(data)
	body = data[start:n]
	if wireType == protowire.BytesType {
		body, _ = protowire.ConsumeBytes(body)
	}
	return protowire.EncodeTag(number, wireType), body, n
}

// entry returns the key and the encoded message of a map's entry.
func (d *decoder) entry(data []byte) (key string, value []byte) {
	for len(data) > 0 {
		tag, body, n := d.next(data)
		switch {
		case tag == tagKey:
			key = d.text(body)
		case tag == tagValue && value == nil:
			value = body
		case tag == tagValue:
			// A message that comes in parts is the parts joined.
			d.call.Checkpoint()
			value = slices.Concat(d.whole(value), body)
		}
		data = data[n:]
	}
	return key, value
}

// whole checks that data does not end inside a field.
func (d *decoder) whole(data []byte) []byte {
	for rest := data; len(rest) > 0; {
		_, _, n := d.next(rest)
		rest = rest[n:]
	}
	return data
}

// text returns data as a string, without a copy.
func (d *decoder) text(data []byte) string {
	if len(data) > limits.StringBytes {
		d.exceed(longString)
	}
	text := unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // Unmarshal's caller leaves data as it is.
	d.malformed = d.malformed || !utf8.ValidString(text)
	return text
}
