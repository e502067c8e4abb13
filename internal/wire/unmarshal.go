package wire

import (
	"hash/maphash"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// maxDepth is how many levels of objects and lists a Struct may have.
const maxDepth = 256

var errMalformed = errors.New("cannot decode the request: it is not valid protobuf")

// Unmarshal decodes data into an empty message, whose type must not contain itself. The
// message's strings are parts of data, which must not change afterwards.
func Unmarshal(data []byte, into proto.Message, b *budget.Budget) error {
	d := decoder{budget: b.For("the request's values")}
	return b.Run(func() error {
		b.Hold(2 * len(data)) // gRPC has a copy too.
		d.message(data, into.ProtoReflect(), "")
		switch {
		case d.malformed:
			return errMalformed
		case d.tooDeep != nil:
			// Maps come in any order, and the message must be the same each time.
			return errors.Errorf("%s has more than %d levels of nesting", slices.Min(d.tooDeep)[1:], maxDepth)
		}
		return nil
	})
}

type decoder struct {
	budget *budget.Budget

	malformed bool
	// path leads to the Struct that is being read, and tooDeep has those that were cut.
	path    string
	tooDeep []string

	// recent has texts that were read before, by their hash.
	recent  [1024]string
	texts   slab[textValue]
	objects slab[objectValue]
}

func (d *decoder) message(data []byte, m protoreflect.Message, path string) {
	d.budget.Hold(messageSize + len(path))
	if s, ok := m.Interface().(*structpb.Struct); ok {
		d.path = path
		d.object(data, s, 1)
		return
	}
	for len(data) > 0 {
		tag, body, n := d.next(data)
		number, wireType := protowire.DecodeTag(tag)
		switch f := m.Descriptor().Fields().ByNumber(number); {
		case f != nil && f.IsList() && f.Message() == nil:
			d.budget.Hold(n * packedGrowth)
			d.other(data[:n], m.Interface())
		case f == nil || wireType != protowire.BytesType || !mayHoldStructs(f):
			d.other(data[:n], m.Interface())
		case f.IsMap():
			key, values := d.entry(body)
			item := m.Mutable(f).Map().NewValue()
			m.Mutable(f).Map().Set(protoreflect.ValueOfString(key).MapKey(), item)
			d.message(values, item.Message(), path+"."+f.JSONName()+"["+key[:min(len(key), 200)]+"]")
		case f.IsList():
			d.message(body, m.Mutable(f).List().AppendMutable().Message(), path+"."+f.JSONName())
		default:
			d.message(body, m.Mutable(f).Message(), path+"."+f.JSONName())
		}
		data = data[n:]
	}
}

// other leaves one field to the runtime.
func (d *decoder) other(field []byte, m proto.Message) {
	d.budget.Hold(messageSize + len(field))
	if (proto.UnmarshalOptions{Merge: true}).Unmarshal(field, m) != nil {
		d.malformed = true
	}
}

// next returns the first field's tag, what follows its length if it has one, and its size.
// A malformed field takes all that is left.
func (d *decoder) next(data []byte) (tag uint64, body []byte, n int) {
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
	if body = data[start:n]; wireType == protowire.BytesType {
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
			d.budget.Hold(len(value) + len(body))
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

// text returns the same string for most repeats of a short text. Resources repeat their
// keys and many values, and the guards wait less for memory if those are in one place.
func (d *decoder) text(data []byte) string {
	text := unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // Unmarshal's caller leaves data as it is.
	recent := &d.recent[maphash.String(seed, text[:min(len(text), 64)])%uint64(len(d.recent))]
	if *recent != text {
		*recent, d.malformed = text, d.malformed || !utf8.ValidString(text)
	}
	return *recent
}

var seed = maphash.MakeSeed()
