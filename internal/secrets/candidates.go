package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/seen"
)

// A candidate is a position that may have a generated value: all of a Secret's value or of
// a field that is named like a token, or a PEM block.
type candidate struct {
	*site

	// nth counts the candidates before it in its text.
	nth int
	// before is what its resource remembers of it.
	before seen.Value
	// likely is false of a new value that counts only if a likely one is the same.
	likely bool
}

// groupCandidates makes a secret of each changed value that may be generated, unless it is
// only a copy of another.
func (st *settler) groupCandidates() {
	var found []*secret
	byValue := map[string]*secret{}
	for _, c := range st.findCandidates() {
		s := byValue[c.Value]
		if s == nil {
			s = &secret{rendered: c.Value, verdict: firstSight}
			found, byValue[c.Value] = append(found, s), s
		}
		s.candidates, s.positions = append(s.candidates, c), append(s.positions, c.site)
	}
	found = slices.DeleteFunc(found, func(s *secret) bool {
		return !slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.likely })
	})
	found = st.withoutCopies(found)
	st.findFamilies(slices.Concat(st.secrets, found))
	found = slices.DeleteFunc(found, func(s *secret) bool { return !s.recordable() || !s.family.confidential })

	var texts []*text
	for _, s := range found {
		slices.SortStableFunc(s.positions, func(a, b *site) int { return rank(a) - rank(b) })
		s.holders = holders(s.positions)
		for _, at := range s.positions {
			at.text.sites, texts = append(at.text.sites, at), append(texts, at.text)
			st.known.Add(at.Value)
			st.known.Add(at.live.Value)
		}
	}
	clear(st.holds)
	texts = distinct(texts)
	for _, t := range texts {
		t.sortSites()
	}
	sources := st.findSources(texts)
	for _, s := range found {
		st.ask(s, sources.of(s.positions...) != "")
	}
	st.secrets = append(st.secrets, found...)
}

func distinct[T comparable](all []T) []T {
	met := make(map[T]bool, len(all))
	return slices.DeleteFunc(all, func(v T) (again bool) {
		again, met[v] = met[v], true
		return again
	})
}

// recordable reports whether some resource could remember the secret. The XR cannot.
func (s *secret) recordable() bool {
	return slices.ContainsFunc(s.positions, func(at *site) bool { return !at.text.Resource.Composite })
}

// findCandidates returns those that change, and tells the records of the others.
func (st *settler) findCandidates() (changed []*candidate) {
	for _, t := range st.texts {
		if t.rendered == t.live && !t.Resource.Remembers || !st.mayBeAsked(t) {
			continue
		}
		spans, partners := t.values()
		for i, span := range spans {
			before, live := st.recall(t, i), partners[i]
			if span.Value == live.Value {
				st.noteUnchanged(t, i, before)
			} else if likely := before.State != "" || scan.MayBeGenerated(t.Budget(), span.Value, live.Value); likely || live.Value == "" {
				changed = append(changed, &candidate{site: t.newSite(span, live), nth: i, before: before, likely: likely})
			}
		}
	}
	return changed
}

// mayBeAsked reports whether no guard, password or rule has a better claim to a text.
func (st *settler) mayBeAsked(t *text) bool {
	return t.freezesGenerated() && !t.Password && !t.Descriptive && st.applied(t.Place) && !st.edits.Edited(t.Place) && !checkedBefore(t.Resource) &&
		!slices.ContainsFunc(t.sites, func(at *site) bool { _, decided := st.results[at]; return decided })
}

func (t *text) freezesGenerated() bool {
	return t.Resource.FreezesGenerated() && (t.Rule == nil || t.Rule.Policy != v1beta1.PolicyIgnore)
}

// values returns the parts of a text that may be generated, and the live partner of each.
func (t *text) values() (spans, partners []scan.Span) {
	b := t.Budget()
	if blocks := scan.PEMs(b, t.rendered); blocks != nil {
		blocks = scan.Apart(blocks, t.spans())
		return blocks, scan.PairPEMs(b, blocks, scan.PEMs(b, t.live))
	}
	loses := func(live scan.Span) bool { return live.Kind == scan.URL || live.Kind == scan.JSON }
	if t.rendered == "" || !t.InSecret && !t.Token() || len(t.sites) > 0 || slices.ContainsFunc(t.livePositions, loses) {
		return nil, nil
	}
	whole := func(s string) []scan.Span { return []scan.Span{{End: len(s), Kind: scan.Field, Value: s}} }
	return whole(t.rendered), whole(t.live)
}

// forgetChancePositions keeps a remembered value whole if it happens to be rendered with
// something like pwd= in it.
func (st *settler) forgetChancePositions() {
	for _, t := range st.texts {
		if t.Resource.Remembers && len(t.sites) > 0 && len(t.livePositions) == 0 && st.mayBeAsked(t) && st.recall(t, 0).State != "" {
			t.sites = nil
		}
	}
}
