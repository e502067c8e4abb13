package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// heldBack returns the secrets that must keep their live values, because a copy or a
// hash could not change with them. A resource has one record for all its passwords,
// so a refused rotation spreads to whatever else is due in it.
func (st *settler) heldBack() (back []*secret) {
	due, seen := map[*resource.Resource][]*secret{}, map[*secret]bool{}
	hold := func(s *secret) {
		if !seen[s] {
			back, seen[s] = append(back, s), true
		}
	}
	for _, s := range st.unprovenOwners() {
		hold(s)
	}
	for _, s := range st.secrets {
		if !s.rotates() || !slices.ContainsFunc(s.holders, func(h *resource.Resource) bool { return !s.turn.done(h) }) {
			continue
		}
		for _, at := range s.sites() {
			due[at.text.Resource] = append(due[at.text.Resource], s)
			if why := st.unwritable(s, at); why != "" {
				st.edits.Report(finding.Finding{Resource: at.text.Resource.Key, Guard: finding.Passwords, Outcome: finding.Held, Note: "the rotation is refused, because " + why})
				hold(s)
			}
		}
	}
	delete(due, st.diff.Set.XR)
	for next := 0; next != len(back); next++ { // The list grows.
		for _, at := range back[next].sites() {
			if r := at.text.Resource; back[next].turn != nil {
				for _, s := range due[r] {
					hold(s)
				}
				delete(due, r)
			}
		}
	}
	return back
}

// unwritable says why a site would keep the old password, or returns "".
func (st *settler) unwritable(s *secret, at *site) string {
	t := at.text
	switch {
	case at.live.Value == s.value:
	case t.InSecret && t.Resource.Live.Secret().Immutable() && !s.turn.done(t.Resource):
		return "this Secret is immutable and would keep the old password. Render it without immutable and delete it, or remove the token"
	case st.edits.Audit && s.entry != nil:
		// Audit holds nothing, and generate runs.
	case st.held[at.live.Value] && s.changes():
		return "a resource whose deletion waits has this password too, and would keep the old one. Render that resource again or allow its deletion"
	case t.HeldByName() && (t.Password || s.verdict != unasked) && t.live != "" && st.edits.Judge(t.Place, edit.FieldChange(t.Place)).Outcome.Keeps():
		return "a fields rule holds its password. Allow that change, or remove the token"
	}
	return ""
}
