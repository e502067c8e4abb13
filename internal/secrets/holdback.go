package secrets

import (
	"cmp"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// heldBack returns the secrets that must keep their live values, because a copy, a hash
// or a member of their family could not change with them. A resource has one record for
// all its passwords, so a refused rotation spreads to whatever else is due in it.
func (st *settler) heldBack() (back []*secret) {
	due, seen := map[*resource.Resource][]*secret{}, map[*secret]bool{}
	dueWith := map[*family][]*secret{}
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
		dueWith[s.family] = append(dueWith[s.family], s)
		parted := st.leftBehind(s)
		for _, at := range s.sites() {
			due[at.text.Resource] = append(due[at.text.Resource], s)
			if why := cmp.Or(st.unwritable(s, at), parted); why != "" {
				st.edits.Report(finding.Finding{Resource: at.text.Resource.Key, Guard: finding.Passwords, Outcome: finding.Held, Note: "the rotation is refused, because " + why})
				hold(s)
			}
		}
	}
	delete(due, st.diff.Set.XR)
	for next := 0; next != len(back); next++ { // The list grows.
		for _, s := range dueWith[back[next].family] {
			hold(s)
		}
		delete(dueWith, back[next].family)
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

// leftBehind says why a generated value would part from a password in its family, such as a key
// under secrets, or returns "". Only a token for that password itself may change it.
func (st *settler) leftBehind(s *secret) string {
	if s.verdict == password || !s.changes() {
		return ""
	}
	st.call.Checkpoint()
	for _, m := range s.family.members {
		// The turn of s is shared, and so has every name that the password's has.
		if m.verdict == password && m.replaced() && (m.turn == nil || len(m.turn.named) < len(s.turn.named)) {
			return "it belongs with " + m.positions[0].name() + ", which is frozen as a password and would stay. Give that a new token too, or remove this one"
		}
	}
	return ""
}

// unwritable says why a site would keep the old password, or returns "".
func (st *settler) unwritable(s *secret, at *site) string {
	t := at.text
	switch {
	case at.live.Value == s.value:
	case !t.InMetadataOrStatus && t.Resource.Live.Immutable() && !s.turn.done(t.Resource):
		return "this " + t.Resource.Live.Content().Text("kind") + " is immutable and would keep the old password. Render it without immutable and delete it, or remove the token"
	case st.policy.Audit() && s.entry != nil:
		// Audit holds nothing, and generate runs.
	case st.held[at.live.Value] && s.changes():
		return "a resource whose deletion waits has this password too, and would keep the old one. Render that resource again or allow its deletion"
	case t.HasOwnRuleThatWaits() && (t.IsPassword || s.verdict != password) && t.live != "" && st.judgeAt(t.Node, t.RuleChange()).Outcome.Keeps():
		return "a fields rule holds its password. Allow that change, or remove the token"
	}
	return ""
}
