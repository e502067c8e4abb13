package resource

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// AddsToStatus reports whether the render gives the XR's status a value that it lacks.
func (s *Set) AddsToStatus() bool { return adds(s.XR.Rendered.At("status"), s.XR.Live.At("status")) }

func adds(rendered, live *structpb.Value) bool {
	if rendered.GetStructValue() == nil {
		return !value.Blank(rendered) && value.Blank(live)
	}
	for name, v := range value.Fields(rendered) {
		if name != "conditions" && adds(v, value.Fields(live)[name]) {
			return true
		}
	}
	return false
}

// CanPinStatus is false if a failed update of the XR's status could lose something. A new resource
// changes the XR before that update, which would then always fail.
func (s *Set) CanPinStatus() bool {
	hasVersion := s.XR.Live.Text("metadata", "resourceVersion") != ""
	return hasVersion && !s.AddsToStatus() && !slices.ContainsFunc(s.Composed, (*Resource).IsNew)
}
