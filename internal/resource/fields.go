package resource

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

var (
	forProvider  = value.Keys("spec", "forProvider")
	initProvider = value.Keys("spec", "initProvider")
	atProvider   = value.Keys("status", "atProvider")
)

// LiveOrReported returns a live field. If that is blank in spec.forProvider, the provider has used a
// default, which its status shows.
func (r *Resource) LiveOrReported(path value.Path) *structpb.Value {
	if live := value.Get(r.Live.Body, path); !value.Blank(live) {
		return live
	}
	return r.Live.counterpart(path, atProvider)
}

// Changes reports whether applying the render gives a field of the spec another value. To leave one
// out does not, unless the pipeline alone has set it.
func (r *Resource) Changes(path value.Path) bool {
	rendered, live := value.Get(r.Rendered.Body, path), value.Get(r.Live.Body, path)
	if !IsLeftOut(rendered) {
		return !value.Equal(rendered, live)
	}
	if value.Blank(live) || !value.Blank(r.Rendered.counterpart(path, initProvider)) {
		return false
	}
	return r.pipelineAloneOwns(path)
}

// IsLeftOut reports whether a rendered field is absent or null, which are the same to an apply.
func IsLeftOut(v *structpb.Value) bool {
	_, null := v.GetKind().(*structpb.Value_NullValue)
	return v == nil || null
}

// counterpart returns a field of spec.forProvider as it is under another parent, and nil of any other field.
func (o Object) counterpart(path, parent value.Path) *structpb.Value {
	if !value.Covers(forProvider, path) {
		return nil
	}
	return value.Below(value.Get(o.Body, parent), path[len(forProvider):])
}
