package secrets

import (
	"cmp"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// writeRotationRecords also carries each record forward, since an apply would remove it.
func (w *Writer) writeRotationRecords() {
	records := map[*resource.Resource]string{}
	set := func(r *resource.Resource, record string, evenUnderAudit bool) {
		records[r] = record
		if record != "" && r.Desired != nil && !w.edits.StaysAsLive(r) {
			e := edit.RecordOf(r, resource.AnnotationRotated, record)
			e.EvenUnderAudit = evenUnderAudit
			w.edits.Add(e)
		}
	}
	add := func(s *secret, r *resource.Resource) {
		if t := w.decisions[s].turn; t != nil && !t.done(r) {
			set(r, t.after(records[r], r), s.entry != nil)
		}
	}
	for _, r := range w.diff.Set.Composed {
		record := rotationRecord(r)
		if r.AlreadyGuarded() {
			record = cmp.Or(r.Rendered.Annotation(resource.AnnotationRotated), record)
		}
		set(r, record, true)
	}
	for _, s := range slices.Concat(w.credentials, w.hashes) {
		if w.decisions[s].turn == nil {
			continue
		}
		for _, r := range w.holders(s) {
			// What an earlier run has kept looks like a literal, and must not use up the token.
			if isKept := s.entry == nil && s.liveValues[s.rendered] && recordedEarlier(r); !isKept {
				add(s, r)
			}
		}
	}
	for _, r := range w.diff.Set.Composed {
		for _, s := range w.changesWith[r] {
			add(s, r)
		}
	}
}

// recordedEarlier reports whether this function has run before in the pipeline, and has written the
// record. A new object has no pin to show that, so its record counts only if it lets nothing pass.
func recordedEarlier(r *resource.Resource) bool {
	text := r.Rendered.Annotation(resource.AnnotationSeen)
	switch {
	case text == "":
		return false
	case r.AlreadyGuarded():
		return true
	case r.Live.Exists() && !r.HasStandIn:
		return false
	}
	record := parseSeen(text)
	for _, v := range record.Values {
		if v.passesAtOnce() {
			return false
		}
	}
	return len(record.Values) > 0
}

// Record writes what the next call must know, and forgets all else. It comes after the other
// guards, because they may still hold a value or move an item of a list.
func (w *Writer) Record() {
	next := w.nextRecords()
	for _, r := range w.diff.Set.Composed {
		if r.Desired == nil || w.edits.StaysAsLive(r) || recordedEarlier(r) {
			continue
		}
		isRendered := r.Rendered.At("metadata", "annotations", resource.AnnotationSeen) != nil
		if text := next[r].String(); text != "" || r.HasSeenRecord || isRendered {
			w.edits.Add(edit.RecordOf(r, resource.AnnotationSeen, text))
		}
	}
}

func (w *Writer) nextRecords() map[*resource.Resource]SeenRecord {
	next, pathOf := map[*resource.Resource]SeenRecord{}, w.edits.PathsAfter()
	put := func(r *resource.Resource, slot string, v SeenValue) {
		record := next[r]
		if record.Values == nil {
			record.Values = map[string]SeenValue{}
		}
		record.Values[slot], next[r] = v, record
		if len(record.Values) > limits.Remembered {
			w.call.Stop(errors.Errorf("%s: it has more than %d secrets and copies to remember. Make it smaller", r.Key, limits.Remembered))
		}
	}
	for _, t := range w.texts {
		if t.Resource.IsComposite || !applied(t.Displacer(), w.edits) {
			continue
		}
		if t.before.passesAtOnce() && t.Rendered != nil {
			put(t.Resource, value.Format(pathOf(t.Node)), t.before)
		}
		for slot, v := range w.memoriesOf(t, func() string { return value.Format(pathOf(t.Node)) }) {
			put(t.Resource, slot, v)
		}
	}
	for r, tag := range w.renewals {
		record := next[r]
		record.Renewal = tag
		next[r] = record
	}
	for _, at := range w.unrotated {
		record := next[at.Resource]
		record.Unrotated = append(record.Unrotated, value.Format(pathOf(at.Node)))
		next[at.Resource] = record
	}
	return next
}

// memoriesOf returns what is remembered of the sites of a text, by the slots that they will have.
func (w *Writer) memoriesOf(t *text, path func() string) map[string]SeenValue {
	var values map[string]SeenValue
	sites, gone := t.flatten()
	if t.rest != nil {
		sites = append(sites, t.rest)
	}
	staysLive := !w.edits.Changes(t.Node)
	put := func(at *site, m memory) {
		hasArrived := m.untilItArrives && !staysLive
		isInWholeString := m.passesAtOnce() && t.before.passesAtOnce()
		if m.State == "" || hasArrived || isInWholeString {
			return
		}
		slot := path() + at.slot
		if staysLive {
			slot = path() + at.liveSlot
		}
		if m.needsTag {
			m.Tag = at.tag(slot)
		}
		if values == nil {
			values = map[string]SeenValue{}
		}
		values[slot] = m.SeenValue
	}
	for _, at := range sites {
		w.call.Checkpoint()
		put(at, w.memories[at])
	}
	for _, at := range gone {
		if staysLive && at.before.WasGenerated() {
			put(at, memory{SeenValue: at.before})
		}
	}
	return values
}
