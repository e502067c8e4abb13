package finding

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// What a finding has in the place of a value that it does not print.
const (
	Blank  = "<blank>"
	hidden = "<hidden>"
	list   = "<list>"
	object = "<object>"
	long   = "<text>"
)

// maxValue is the longest value that is printed.
const maxValue = 256

// Describe returns what a finding shows of a value.
func Describe(v *structpb.Value, secret bool) string {
	text, scalar := value.Scalar(v)
	switch {
	case value.Blank(v):
		return Blank
	case secret:
		return hidden
	case v.GetListValue() != nil:
		return list
	case !scalar:
		return object
	case len(text) > maxValue || strings.ContainsAny(text, "\r\n"):
		return long
	}
	return text
}

// Printed returns the text that a finding would quote of a value, or "".
func Printed(v *structpb.Value) string {
	if text := Describe(v, false); Spelled(text) {
		return text
	}
	return ""
}

// Spelled reports whether a description is the value itself.
func Spelled(description string) bool {
	return !slices.Contains([]string{"", Blank, hidden, list, object, long}, description)
}
