package value

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// Blanks are what templates print for a missing value.
var Blanks = []string{"<no value>", "<nil>", "%!s(<nil>)", ""}

// BlankText reports whether s is one of Blanks.
func BlankText(s string) bool {
	return slices.Contains(Blanks, s)
}

// Blank reports whether v is absent, null, empty or blank text. Zero and false
// are values.
func Blank(v *structpb.Value) bool {
	switch k := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return BlankText(k.StringValue)
	case *structpb.Value_StructValue:
		return len(Fields(v)) == 0
	case *structpb.Value_ListValue:
		return len(Items(v)) == 0
	case *structpb.Value_NumberValue, *structpb.Value_BoolValue:
		return false
	}
	return true
}

// NonBlank returns s, or "" if it is blank.
func NonBlank(s string) string {
	if BlankText(s) {
		return ""
	}
	return s
}

// Text returns v if it is a string that is not blank, and "" otherwise.
func Text(v *structpb.Value) string { return NonBlank(v.GetStringValue()) }

// Texts returns the fields of an object of strings, such as labels.
func Texts(v *structpb.Value) map[string]string {
	texts := map[string]string{}
	for key, field := range Fields(v) {
		texts[key] = field.GetStringValue()
	}
	return texts
}

// Scalar prints a string, number or boolean as a person would type it.
func Scalar(v *structpb.Value) (string, bool) {
	switch k := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return k.StringValue, true
	case *structpb.Value_NumberValue:
		format := byte('f')
		if size := math.Abs(k.NumberValue); size >= 1e40 || size < 1e-40 {
			format = 'g' // Nobody types hundreds of zeros.
		}
		return strconv.FormatFloat(k.NumberValue, format, -1, 64), true
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(k.BoolValue), true
	}
	return "", false
}

// Equal reports whether two values are the same. proto.Equal takes ten times as long.
func Equal(x, y *structpb.Value) bool {
	switch x.GetKind().(type) {
	case *structpb.Value_StructValue:
		return y.GetStructValue() != nil && maps.EqualFunc(Fields(x), Fields(y), Equal)
	case *structpb.Value_ListValue:
		return y.GetListValue() != nil && slices.EqualFunc(Items(x), Items(y), Equal)
	}
	return reflect.TypeOf(x.GetKind()) == reflect.TypeOf(y.GetKind()) &&
		x.GetStringValue() == y.GetStringValue() && x.GetBoolValue() == y.GetBoolValue() && cmp.Compare(x.GetNumberValue(), y.GetNumberValue()) == 0
}

// Clone returns a value that can be edited without changing v.
func Clone(call *limits.Call, v *structpb.Value) *structpb.Value {
	call.Checkpoint()
	switch v.GetKind().(type) {
	case *structpb.Value_StructValue:
		fields := maps.Clone(Fields(v))
		for key, field := range fields {
			fields[key] = Clone(call, field)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	case *structpb.Value_ListValue:
		items := slices.Clone(Items(v))
		for i, item := range items {
			items[i] = Clone(call, item)
		}
		return structpb.NewListValue(&structpb.ListValue{Values: items})
	}
	return v // Nothing edits a scalar.
}

// Same is Equal, except that all blanks are the same.
func Same(a, b *structpb.Value) bool {
	if Blank(a) && Blank(b) {
		return true
	}
	return Equal(a, b)
}
