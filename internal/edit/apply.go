package edit

import (
	"slices"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Apply writes the edits to the desired state.
func (l *List) Apply(d *diff.Diff) {
	var whole, records []*Edit
	for _, e := range l.edits {
		if l.Audit && !e.Always {
			continue
		}
		switch e.Action {
		case Keep:
			set(e.Node, l.Live(e.Node))
		case Omit, Borrow, Substitute:
			set(e.Node, e.Value)
		case KeepOrder:
			e.Node.SetLiveOrder()
		case PutBack, Withhold, Await, Compose:
			whole = append(whole, e)
		case Record:
			records = append(records, e)
		default:
		}
	}
	d.Write()
	for _, e := range whole {
		applyWhole(d.Set, e)
	}
	for _, e := range records {
		switch o := e.Resource.Rendered; {
		case !o.Exists(): // It is dropped.
		case e.Value == nil:
			o.RemoveAnnotation(value.Name(e.Path[len(e.Path)-1]))
		default:
			value.Set(o.Body, e.Path, e.Value)
		}
	}
}

func applyWhole(set *resource.Set, e *Edit) {
	switch r := e.Resource; {
	case e.Action == Await:
		set.Withhold(r.Key)
		set.SetNotReady()
	case e.Action == Withhold:
		set.Withhold(r.Key)
	case e.Action == Compose:
		// A Usage that is not ready yet is no reason for the XR not to be.
		set.Put(r.Key, &fnv1.Resource{Resource: e.Value.GetStructValue(), Ready: fnv1.Ready_READY_TRUE})
	case r.OnlyGeneratedKeysStay:
		r.Rendered.Secret().Complete(resource.Object{Body: e.Value.GetStructValue()})
	default:
		set.Put(r.Key, &fnv1.Resource{Resource: e.Value.GetStructValue(), Ready: r.Existing().Readiness()})
	}
}

func set(node *diff.Node, v *structpb.Value) {
	// Bytes from a Secret do not fit in a protobuf string.
	if node.InSecret || utf8.ValidString(v.GetStringValue()) {
		node.Set(value.Clone(node.Call(), v))
	}
}

// Findings returns the findings of all edits, the most urgent first.
func (l *List) Findings() []finding.Finding {
	all := make([]finding.Finding, 0, len(l.edits))
	for _, e := range l.edits {
		all = append(all, e.Findings...)
	}
	// What the guards say of a resource that is not created is of no consequence yet.
	all = slices.DeleteFunc(all, func(f finding.Finding) bool { return l.awaited[f.Resource] && f.Guard != finding.Adoption })
	return finding.Sorted(all, l.Audit)
}
