package secrets

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// reportDoubts warns where somebody may believe that a value has changed, and it has not.
func (st *settler) reportDoubts() {
	written := func(s, other string) bool {
		return !scan.MayBeGenerated(s, other) && scan.LooksWritten(s)
	}
	leaving := map[string]bool{}
	for _, s := range st.secrets {
		for _, at := range s.positions {
			leaving[at.live.Value] = leaving[at.live.Value] || st.results[at].rotated
		}
	}
	for _, s := range st.secrets {
		switch {
		case s.entry != nil || len(s.holders) == 0:
		case s.verdict == password && s.turn != nil && st.unrotated(s, leaving):
			for _, at := range s.positions {
				m := st.memoryOf(at.text.Resource)
				m.next.Unrotated = append(m.next.Unrotated, value.Format(at.text.Path()))
			}
			st.edits.Report(note(s.positions[0], finding.Warned, "the rotation did not change it, because the render had the live password. "+
				"If the template reads it back, render a random one instead, which this step keeps; otherwise change it at its source. Then set a new token"))
		case !s.replaced() || s.verdict.waits() || s.positions[0].Kind == scan.Hash:
		case written(s.rendered, s.value):
			st.edits.Report(note(s.positions[0], finding.Warned, "the rendered value does not look generated, so it may be an edit that freezing keeps out; "+s.advice()))
		case s.verdict == generated && (strings.Contains(s.value, "://") || isJSON(s.value)):
			st.edits.Report(note(s.positions[0], finding.Warned, "it has a random part and is frozen whole, so an edit of the rest does not arrive. "+
				"First copy the live part to a key of its own in the live Secret, then render it there too"))
		case s.verdict == generated && written(s.value, s.rendered):
			st.edits.Report(note(s.positions[0], finding.Warned, "the frozen value does not look generated, so it may be older than the template's generator; "+s.advice()))
		}
	}
}

// unrotated reports whether the XR's token left a password as it was. That does not count
// for a mirror of a password that is leaving, which follows a reconcile later.
func (st *settler) unrotated(s *secret, leaving map[string]bool) bool {
	if s.changes() {
		return !leaving[s.value] && slices.ContainsFunc(s.positions, func(at *site) bool { return at.live.Value == s.value })
	}
	return slices.ContainsFunc(s.positions, func(at *site) bool {
		r := at.text.Resource
		if !r.HasSeenRecord || !s.turn.done(r) {
			return false
		}
		_, found := slices.BinarySearch(st.memoryOf(r).live.Unrotated, value.Format(at.text.LivePath()))
		return found
	})
}
