package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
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
		if s.turn == nil || !slices.ContainsFunc(s.holders, func(h *resource.Resource) bool { return !s.turn.done(h) }) {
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
	for i := 0; i < len(back); i++ {
		for _, at := range back[i].sites() {
			if r := at.text.Resource; back[i].turn != nil {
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
	case st.held[at.live.Value] && s.changes():
		return "a resource whose deletion waits has this password too, and would keep the old one. Render that resource again or allow its deletion"
	case t.NamedByRule() && t.live != "" && st.edits.Judge(t.Place, edit.FieldChange(t.Place)).Outcome.Keeps():
		return "a fields rule holds its password. Allow that change, or remove the token"
	}
	return ""
}

// renewals put each rotated password into the live strings, so that a guard that
// keeps such a string does not undo the rotation.
func (st *settler) renewals() (all []edit.Edit) {
	to := map[string]string{}
	for at, res := range st.results {
		if res.rotated && at.position() && len(at.live.Value) >= distinctive {
			// The greater value wins, so that the answer is the same each time.
			to[at.live.Value] = max(to[at.live.Value], res.value)
		}
	}
	for _, t := range st.texts {
		var spans []scan.Span
		for _, at := range t.sites {
			if res := st.results[at]; res.rotated {
				spans = append(spans, scan.Span{Start: at.live.Start, End: at.live.End, Value: res.value, Encoding: at.Encoding})
			}
		}
		if len(to) > 0 && t.Resource.Passwords == v1beta1.PolicyHold && st.applied(t.Place) && (t.Rule != nil || st.edits.Edited(t.Place)) {
			for _, old := range st.known.Find(t.live, func(m scan.Span) bool { return to[m.Value] != "" && scan.Whole(t.live, m) }) {
				old.Value = to[old.Value]
				spans = append(spans, old)
			}
		}
		slices.SortStableFunc(spans, func(a, b scan.Span) int { return a.Start - b.Start })
		e, end := edit.Edit{Action: edit.Renew, Place: t.Place}, 0
		for _, span := range spans {
			if span.Start >= end {
				e.Substitutions, end = append(e.Substitutions, edit.Substitution{Span: span, With: span.Encoding.Encode(span.Value), Reach: edit.Rotation}), span.End
			}
		}
		if e.Substitutions != nil {
			all = append(all, e)
			st.edits.Pin(t.Resource, false)
		}
	}
	return all
}
