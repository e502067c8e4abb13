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

func describe(v *structpb.Value, secret bool) string {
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

// spelled reports whether a description is the value itself.
func spelled(description string) bool {
	return !slices.Contains([]string{"", Blank, hidden, list, object, long}, description)
}

func (l *Log) hideLeaks(f *Finding) {
	for _, description := range [...]*string{&f.Live, &f.Rendered} {
		if spelled(*description) && l.Leaks != nil && l.Leaks(*description) {
			*description = hidden
		}
	}
}
