package edit

import (
	"maps"
	"slices"
	"sync"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Apply returns the desired state: the render, with the edits. It shares all that they leave
// alone. Values come first, then whole resources, then the records on those, and last the pins.
func (l *List) Apply(d *diff.Diff, audit bool) *fnv1.State {
	edits := l.applied(audit)

	patch := l.patch(edits)
	desired := make(map[*resource.Resource]*fnv1.Resource, len(d.All))
	for _, t := range d.All {
		desired[t.Resource] = patch.Write(t)
	}
	for _, e := range edits {
		if written := e.applyToResource(desired[e.Resource]); written != desired[e.Resource] {
			desired[e.Resource] = written
		}
	}
	for _, e := range edits {
		if e.Action == Record {
			desired[e.Resource] = e.writeRecord(desired[e.Resource])
		}
	}
	for r := range needingPins(edits) {
		if version := pinOf(r, desired[r]); version != nil {
			desired[r] = withValue(desired[r], resource.VersionPath, version)
		}
	}
	return l.state(desired)
}

// applied returns the edits that count. It leaves out those that Audit does not apply, and
// each record that a later one replaces.
func (l *List) applied(audit bool) []*Edit {
	type record struct {
		on   *resource.Resource
		name string
	}
	written := map[record]bool{}
	edits := make([]*Edit, 0, len(l.edits))
	for _, e := range slices.Backward(l.edits) {
		if e.Resource == nil {
			continue // It only reports.
		}
		if audit && !e.appliesUnderAudit() {
			continue
		}
		if e.Action == Record {
			at := record{e.Resource, e.recordName()}
			if written[at] {
				continue
			}
			written[at] = true
		}
		edits = append(edits, e)
	}
	slices.Reverse(edits)
	return edits
}

func (l *List) patch(edits []*Edit) *diff.Patch {
	patch := diff.NewPatch()
	set := func(node *diff.Node, v *structpb.Value) {
		node.Call().Checkpoint()
		// Bytes from a Secret do not fit in a protobuf string.
		if node.InSecret || utf8.ValidString(v.GetStringValue()) {
			patch.Set(node, v)
		}
	}
	for _, e := range edits {
		switch e.Action {
		case Keep:
			set(e.Node, l.Live(e.Node))
		case Omit, Borrow, Substitute:
			set(e.Node, e.Value)
		case KeepOrder:
			patch.SetLiveOrder(e.Node)
		default:
		}
	}
	return patch
}

// PathsAfter returns a function that gives the path which a node has once the edits so far are applied.
func (l *List) PathsAfter() func(*diff.Node) value.Path {
	patch := sync.OnceValue(func() *diff.Patch { return l.patch(l.edits) })
	return func(node *diff.Node) value.Path {
		for above := node; above != nil; above = above.Parent {
			if above.IsItem() {
				return patch().PathAfter(node)
			}
		}
		return node.Path()
	}
}

// applyToResource returns what an edit of a whole resource makes of it, which is nil if it is not desired.
func (e *Edit) applyToResource(desired *fnv1.Resource) *fnv1.Resource {
	r := e.Resource
	switch e.Action {
	case Withhold, Await:
		return nil
	case Compose:
		// A Usage that is not ready yet is no reason for the XR not to be.
		return &fnv1.Resource{Resource: e.Value.GetStructValue(), Ready: fnv1.Ready_READY_TRUE}
	case PutBack:
		if !r.OnlyGeneratedKeysStay {
			return &fnv1.Resource{Resource: e.Value.GetStructValue(), Ready: r.Existing().Readiness()}
		}
		generated := resource.Object{Body: desired.GetResource()}.Clone(r.Call())
		generated.Secret().Complete(resource.Object{Body: e.Value.GetStructValue()})
		return withBody(desired, generated.Body)
	case SetNotReady:
		notReady := value.CopyMessage(desired)
		notReady.Ready = fnv1.Ready_READY_FALSE
		return notReady
	case PinStatus:
		// The render may have no XR at all.
		xr := withBody(desired, value.CopyFields(desired.GetResource()))
		return withValue(xr, resource.VersionPath, value.Get(r.Live.Body, resource.VersionPath))
	default:
		return desired
	}
}

func (e *Edit) writeRecord(desired *fnv1.Resource) *fnv1.Resource {
	object := resource.Object{Body: desired.GetResource()}
	switch {
	case !object.Exists():
		return desired
	case e.Value == nil:
		return withBody(desired, object.WithoutAnnotation(e.recordName()).Body)
	}
	return withValue(desired, e.Path, e.Value)
}

func withValue(desired *fnv1.Resource, at value.Path, v *structpb.Value) *fnv1.Resource {
	return withBody(desired, value.With(desired.GetResource(), at, v))
}

func needingPins(edits []*Edit) map[*resource.Resource]bool {
	all := map[*resource.Resource]bool{}
	for _, e := range edits {
		if e.needsPin() {
			all[e.Resource] = true
		}
	}
	return all
}

// state puts the resources under their keys.
func (l *List) state(desired map[*resource.Resource]*fnv1.Resource) *fnv1.State {
	render := l.set.Render()
	resources := make(map[string]*fnv1.Resource, len(render.GetResources()))
	maps.Copy(resources, render.GetResources())
	for r, written := range desired {
		if r.IsComposite {
			continue
		}
		for _, key := range r.Keys() {
			if written == nil {
				delete(resources, key)
			} else {
				resources[key] = written
			}
		}
	}
	if render == nil && len(resources) == 0 && desired[l.set.XR] == nil {
		return nil
	}
	state := value.CopyMessage(render)
	state.Composite, state.Resources = desired[l.set.XR], resources
	return state
}
