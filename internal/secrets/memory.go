package secrets

import (
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A memory is a resource's seen record, as it is live and as it will be. Whatever a call
// does not put into the next one is forgotten.
type memory struct {
	live, next SeenRecord
}

func (st *settler) memoryOf(r *resource.Resource) *memory {
	m := st.memories[r]
	if m == nil {
		m = &memory{next: SeenRecord{Values: map[string]SeenValue{}}}
		if r.HasSeenRecord && !r.IsComposite && !st.policy.Audit() {
			text := r.Live.Annotation(resource.AnnotationSeen)
			m.live = parseSeen(text)
		}
		st.memories[r] = m
	}
	return m
}

// slot names a candidate in a record.
func slot(path value.Path, nth int) string {
	if nth == 0 {
		return value.Format(path)
	}
	return value.Format(path) + "#" + strconv.Itoa(nth)
}

func (st *settler) recall(t *text, nth int) SeenValue {
	if !t.Resource.HasSeenRecord {
		return SeenValue{}
	}
	return st.memoryOf(t.Resource).live.Values[slot(t.LivePath(), nth)]
}

func (st *settler) remember(t *text, nth int, v SeenValue) {
	name := slot(t.Path(), nth)
	st.memoryOf(t.Resource).next.Values[name] = v
}

// Record ends the work on secrets. It comes after the other guards, because a value that
// one of them holds must stay asked about, or it would be a first sight for ever.
func (s *Settled) Record() {
	st := s.settler
	st.waitWhole()
	for _, c := range st.asked {
		if t := c.text; st.results[c.site].value != c.live.Value && st.edits.Changes(t.Node) {
			delete(st.memoryOf(t.Resource).next.Values, slot(t.Path(), c.nth))
		} else {
			st.edits.Add(edit.Edit{Action: edit.Pass, Resource: t.Resource, DependsOnLive: true})
		}
	}
	for _, r := range st.diff.Set.Composed {
		rendered := r.Rendered.At("metadata", "annotations", resource.AnnotationSeen) != nil
		if r.Desired != nil && !st.edits.StaysAsLive(r) && (st.memories[r] != nil || r.HasSeenRecord || rendered) && !r.AlreadyGuarded() {
			st.writeRecord(r)
		}
	}
}

func (st *settler) writeRecord(r *resource.Resource) {
	m := st.memoryOf(r)
	slices.Sort(m.next.Unrotated)
	m.next.Unrotated = slices.Compact(m.next.Unrotated)
	e, text := edit.Edit{Action: edit.Record, Resource: r, Path: resource.AnnotationPath(resource.AnnotationSeen)}, m.next.String()
	if text != "" {
		e.Value = structpb.NewStringValue(text)
	}
	st.edits.Add(e)
}
