package secrets

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A turn is the rotation of one password.
type turn struct {
	// all is the token for the whole XR.
	all string
	// named are the tokens that the XR gives by name to the password's holders.
	named map[string]string
	// doneIn has the answers of done, which each site asks for.
	doneIn map[*resource.Resource]bool
}

// turnOf returns the turn of a secret, or nil if no token governs it.
func (r *rotation) turnOf(s *secret) *turn {
	if r.wanted.empty() || len(s.holders) == 0 {
		return nil
	}
	t := newTurn()
	if s.verdict == password {
		t.all, r.used[""] = r.wanted.own, true
	}
	for _, name := range r.namesOf(s) {
		if token := r.wanted.named[name]; token != "" {
			t.named[name], r.used[name] = token, true
		}
	}
	if t.all == "" && len(t.named) == 0 || s.source != "" || s.entry == nil && t.hasConflictingLiveValues(s) {
		return nil
	}
	return t
}

// due reports whether some live position of a secret has not had the turn.
func (t *turn) due(s *secret) bool {
	return slices.ContainsFunc(s.positions, func(at *site) bool {
		return at.live.Value != "" && !at.text.Resource.IsComposite && !t.done(at.text.Resource)
	})
}

func newTurn() *turn { return &turn{named: map[string]string{}, doneIn: map[*resource.Resource]bool{}} }

// shareTurn gives the generated members of a family the tokens of all, so that a key is never
// rotated without its certificate.
func (f *family) shareTurn() {
	if len(f.members) == 1 {
		return
	}
	shared := newTurn()
	for _, s := range f.members {
		if s.turn != nil {
			shared.all = cmp.Or(shared.all, s.turn.all)
			maps.Copy(shared.named, s.turn.named)
		}
	}
	if shared.all == "" && len(shared.named) == 0 {
		return
	}
	for _, s := range f.members {
		if s.verdict != password {
			s.turn = shared
		}
	}
}

// deferTurn puts off a rotation until each member is known to be generated. Otherwise a token
// would take any edit past a fields rule.
func (f *family) deferTurn() {
	if f.waits() && slices.ContainsFunc(f.members, func(s *secret) bool { return s.turn != nil && s.turn.due(s) }) {
		for _, s := range f.members {
			s.turn = nil
		}
	}
}

// hasConflictingLiveValues reports whether a rotated resource has two live values for the secret. An
// unfinished rotation cannot cause that in positions that it may reach, so it must not mend it.
func (t *turn) hasConflictingLiveValues(s *secret) bool {
	seen := map[*resource.Resource]string{}
	for _, at := range s.positions {
		if r, live := at.text.Resource, at.live.Value; live != "" && at.reachable() && t.done(r) {
			if seen[r] = cmp.Or(seen[r], live); seen[r] != live {
				return true
			}
		}
	}
	return false
}

// liveRecord returns a resource's record.
func liveRecord(r *resource.Resource) string {
	r.Call().Checkpoint()
	return r.LiveForSecrets().Annotation(resource.AnnotationRotated)
}

// after returns what a resource's record is once it has had this turn.
func (t *turn) after(before string, h *resource.Resource) string {
	record, err := parseTokens(before)
	if err != nil {
		record = tokens{named: map[string]string{}}
	}
	record.own = cmp.Or(t.all, t.named[h.Key], record.own)
	for name, token := range t.named {
		if name != h.Key {
			record.named[name] = token
		}
	}
	return record.String()
}

// done reports whether a live resource has had this turn.
func (t *turn) done(h *resource.Resource) bool {
	done, seen := t.doneIn[h]
	if !seen {
		record := liveRecord(h)
		done = !h.IsComposite && t.after(record, h) == record
		t.doneIn[h] = done
	}
	return done
}

// ahead reports whether a resource records a rotation of the secret that the lender
// does not. The lender may then have been observed stale.
func ahead(r *resource.Resource, s *secret) bool {
	theirs, _ := parseTokens(liveRecord(r)) // A broken record is none.
	ours, _ := parseTokens(liveRecord(s.lender.text.Resource))
	seen := sets.New(ours.own, "").Insert(slices.Collect(maps.Values(ours.named))...)
	return !seen.Has(theirs.own) || slices.ContainsFunc(s.holders, func(h *resource.Resource) bool {
		return !seen.Has(theirs.named[h.Key])
	})
}

// carryRecords keeps each resource's record, which an apply would remove.
func (st *settler) carryRecords() {
	st.records = map[*resource.Resource]string{}
	for _, r := range st.diff.Set.Composed {
		record := liveRecord(r)
		if r.AlreadyGuarded() {
			record = cmp.Or(r.Rendered.Annotation(resource.AnnotationRotated), record)
		}
		if record != "" && r.Desired != nil && !st.edits.StaysAsLive(r) {
			st.setRecord(r, record, true)
		}
	}
}

// record gives a resource the secret's turn, if it has one.
func (st *settler) record(s *secret, r *resource.Resource) {
	if s.turn != nil && !r.IsComposite && !s.turn.done(r) {
		st.setRecord(r, s.turn.after(st.records[r], r), s.entry != nil)
	}
}

func (st *settler) setRecord(r *resource.Resource, record string, evenUnderAudit bool) {
	st.records[r] = record
	st.edits.Add(edit.Edit{
		Action: edit.Record, Resource: r, Path: resource.AnnotationPath(resource.AnnotationRotated), Value: structpb.NewStringValue(record), EvenUnderAudit: evenUnderAudit,
	})
}
