package finding

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Value is what a finding shows of a rendered or a live value. The zero Value is none.
type Value struct {
	Form Form
	// Text is empty unless the form is Literal.
	Text string
}

// A Form says whether a value is printed, or else why not.
type Form string

// The forms. All but Literal are printed as their name in angle brackets.
const (
	Literal  Form = "literal"
	Blank    Form = "blank"
	Hidden   Form = "hidden"
	List     Form = "list"
	Object   Form = "object"
	LongText Form = "text"
	// Random differs between the two renders of a plan.
	Random Form = "random"
)

// maxLiteral is the longest value that is printed.
const maxLiteral = 256

// Describe is the only code that puts a value into a finding.
func Describe(v *structpb.Value, secret bool) Value {
	text, scalar := value.Scalar(v)
	switch {
	case value.Blank(v):
		return Value{Form: Blank}
	case secret:
		return Value{Form: Hidden}
	case v.GetListValue() != nil:
		return Value{Form: List}
	case !scalar:
		return Value{Form: Object}
	case len(text) > maxLiteral || strings.ContainsAny(text, "\r\n"):
		return Value{Form: LongText}
	}
	return Value{Form: Literal, Text: text}
}

// IsLiteral reports whether the value itself is printed.
func (v Value) IsLiteral() bool { return v.Form == Literal }

func (v Value) String() string {
	if v.IsLiteral() || v.Form == "" {
		return v.Text
	}
	return "<" + string(v.Form) + ">"
}

// Quoted is String, with a literal in quotes.
func (v Value) Quoted() string {
	if v.IsLiteral() {
		return strconv.Quote(v.Text)
	}
	return v.String()
}
