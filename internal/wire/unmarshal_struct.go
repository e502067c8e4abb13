package wire

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// What things take once decoded, in bytes.
const (
	valueSize   = 64
	scalarSize  = 20
	objectSize  = 72
	messageSize = 384
	// A map has room for at least eight entries, and may be half empty.
	mapSize, entrySize = 48, 28
	// packedGrowth is for each byte of a list of numbers.
	packedGrowth = 8
)

// visit is the price of decoding a value, and of the few passes that the guards make
// over all values.
const visit = 10 * budget.Lookup

// An object is a Struct with the oneof that points at it.
type object struct {
	kind structpb.Value_StructValue
	body structpb.Struct
}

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
// There are none beyond maxDepth.
func (d *decoder) items(data []byte, depth int) (count int, ok bool) {
	if depth > maxDepth {
		d.tooDeep = append(d.tooDeep, d.path)
		return 0, false
	}
	for len(data) > 0 {
		_, _, n := d.next(data)
		data, count = data[n:], count+1
	}
	d.budget.Spend(count * visit)
	return count, true
}

func (d *decoder) object(data []byte, s *structpb.Struct, depth int) {
	count, ok := d.items(data, depth)
	if !ok || count == 0 {
		return
	}
	d.budget.Hold(mapSize + max(8, 2*count)*entrySize + count*valueSize)
	for len(data) > 0 {
		tag, body, n := d.next(data)
		if tag == tagItem {
			if s.Fields == nil {
				s.Fields = make(map[string]*structpb.Value, count)
			}
			key, value := d.entry(body)
			s.Fields[key] = d.value(value, depth)
		} else {
			d.other(data[:n], s)
		}
		data = data[n:]
	}
}

func (d *decoder) list(data []byte, l *structpb.ListValue, depth int) {
	count, ok := d.items(data, depth)
	if !ok {
		return
	}
	d.budget.Hold(count * (8 + valueSize))
	if l.Values == nil {
		l.Values = make([]*structpb.Value, 0, count)
	}
	for len(data) > 0 {
		tag, body, n := d.next(data)
		if tag == tagItem {
			l.Values = append(l.Values, d.value(body, depth))
		} else {
			d.other(data[:n], l)
		}
		data = data[n:]
	}
}

func (d *decoder) value(data []byte, depth int) *structpb.Value {
	v := d.values.new()
	for len(data) > 0 {
		tag, body, n := d.next(data)
		d.budget.Hold(scalarSize)
		switch tag {
		case tagString:
			text := d.texts.new()
			text.StringValue, v.Kind = d.text(body), text
		case tagNumber:
			bits, _ := protowire.ConsumeFixed64(body)
			v.Kind = &structpb.Value_NumberValue{NumberValue: math.Float64frombits(bits)}
		case tagBool:
			bit, _ := protowire.ConsumeVarint(body)
			v.Kind = &structpb.Value_BoolValue{BoolValue: bit != 0}
		case tagStruct:
			if v.GetStructValue() == nil {
				d.budget.Hold(objectSize - scalarSize)
				o := d.objects.new()
				o.kind.StructValue, v.Kind = &o.body, &o.kind
			}
			d.object(body, v.GetStructValue(), depth+1)
		case tagList:
			if v.GetListValue() == nil {
				d.budget.Hold(objectSize)
				v.Kind = &structpb.Value_ListValue{ListValue: &structpb.ListValue{}}
			}
			d.list(body, v.GetListValue(), depth+1)
		default:
			d.other(data[:n], v)
		}
		data = data[n:]
	}
	return v
}
