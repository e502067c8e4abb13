package value

import (
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"
)

// Blanks are what templates print for a missing value.
var Blanks = []string{"<no value>", "<nil>", "%!s(<nil>)", ""}

// BlankText reports whether s is one of Blanks.
func BlankText(s string) bool {
	return s == "" || (s[0] == '<' || s[0] == '%') && slices.Contains(Blanks, s)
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

// Scalar prints a string, number or boolean as a person would type it.
func Scalar(v *structpb.Value) (string, bool) {
	switch k := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return k.StringValue, true
	case *structpb.Value_NumberValue:
		return strconv.FormatFloat(k.NumberValue, 'f', -1, 64), true
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(k.BoolValue), true
	}
	return "", false
}
