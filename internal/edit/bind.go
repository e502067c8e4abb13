package edit

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// The edits in this file settle which object each key stands for. They come before the diff, and
// show in the set at once, so that the guards take them for a part of the render.

// Move gives a key the live object of another, which the render has dropped.
func (l *List) Move(from, to *resource.Resource) {
	desired := value.CopyMessage(to.Desired)
	live := l.set.Pair(to.Key, desired, from.Observed).Live // It does not exist if the render has another kind.
	for _, field := range []string{"name", "generateName", "namespace"} {
		if text := live.Text("metadata", field); text != "" {
			desired.Resource = value.With(desired.GetResource(), value.Keys("metadata", field), structpb.NewStringValue(text))
		}
	}
	// Earlier steps did not see the object under its new key.
	if desired.GetReady() == fnv1.Ready_READY_UNSPECIFIED && live.Readiness() == fnv1.Ready_READY_TRUE {
		desired.Ready = fnv1.Ready_READY_TRUE
	}
	l.Add(Edit{Action: move, Resource: to, Source: from.Existing()})
	l.set.Move(from, to, desired)
}

// Supply desires a resource under a key that the render lacks, or has given to another kind.
func (l *List) Supply(key string, body resource.Object, ready fnv1.Ready) {
	r := l.set.Put(key, &fnv1.Resource{Resource: body.Body, Ready: ready})
	l.Add(Edit{Action: supply, Resource: r})
}

// Name sets metadata.name or metadata.namespace of a resource that is new, or that generate adds.
func (l *List) Name(r *resource.Resource, field, text string) {
	e := Edit{Action: name, Resource: r, Path: value.Keys("metadata", field), Value: structpb.NewStringValue(text)}
	r.Desired = withBody(r.Desired, value.With(r.Rendered.Body, e.Path, e.Value))
	r.Rendered = resource.Object{Body: r.Desired.GetResource()}
	l.Add(e)
}

// withBody returns a copy of a desired resource, which may be nil, with another body.
func withBody(desired *fnv1.Resource, body *structpb.Struct) *fnv1.Resource {
	copied := value.CopyMessage(desired)
	copied.Resource = body
	return copied
}
