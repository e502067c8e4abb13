package resource

import (
	"cmp"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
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

// PinStatus makes Crossplane's update of the XR's status fail if the XR was observed stale, unless that
// could lose something. A new resource changes the XR before the update, which would then always fail.
func (s *Set) PinStatus() {
	version := s.XR.Live.Text("metadata", "resourceVersion")
	if version == "" || s.AddsToStatus() || slices.ContainsFunc(s.Composed, (*Resource).IsNew) {
		return
	}
	xr := s.desiredXR()
	xr.Resource = cmp.Or(xr.GetResource(), &structpb.Struct{})
	Object{xr.GetResource()}.SetText(VersionPath, version)
}

// SetNotReady keeps the XR from being ready, whatever its resources are.
func (s *Set) SetNotReady() { s.desiredXR().Ready = fnv1.Ready_READY_FALSE }

func (s *Set) desiredXR() *fnv1.Resource {
	desired := s.desired()
	desired.Composite = cmp.Or(desired.GetComposite(), &fnv1.Resource{})
	return desired.GetComposite()
}
