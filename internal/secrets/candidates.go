package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// A candidate is a position that may have a generated value: all of a Secret's value or of
// a field that is named like a token, or a PEM block.
type candidate struct {
	*site

	// nth counts the candidates before it in its text.
	nth int
	// before is what its resource remembers of it.
	before SeenValue
	// likely is false of a new value that counts only if a likely one is the same.
	likely bool
}

// groupCandidates makes a secret of each changed value that may be generated, unless it is
// only a copy of another.
func (st *settler) groupCandidates() {
	for _, s := range st.secrets {
		if scan.MayContainPEM(s.rendered) {
			st.pemPasswords[s.rendered] = true
		}
	}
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

	sources := st.findSources(sitesOf(found))
	for _, s := range found {
		slices.SortStableFunc(s.positions, func(a, b *site) int { return rank(a) - rank(b) })
		st.disownStrangers(s)
		st.ask(s, sources.of(s.positions...) != "")
	}
	// Once the rest of it is settled, a value with other secrets in it is their copy.
	found = slices.DeleteFunc(found, func(s *secret) bool { return s.verdict == meant && s.rest != "" })

	var texts []*text
	for _, s := range found {
		s.holders = holders(s.positions)
		for _, at := range s.positions {
			at.text.sites, texts = append(at.text.sites, at), append(texts, at.text)
			st.known.Add(at.Value)
			st.known.Add(at.live.Value)
		}
	}
	clear(st.holds)
	for _, t := range distinct(texts) {
		t.sortSites()
	}
	st.secrets = append(st.secrets, found...)
}

func sitesOf(secrets []*secret) (all []*site) {
	for _, s := range secrets {
		all = append(all, s.positions...)
	}
	return all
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
	return slices.ContainsFunc(s.positions, func(at *site) bool { return !at.text.Resource.IsComposite })
}

// findCandidates returns the candidates that change, and updates the records of the others.
func (st *settler) findCandidates() (changed []*candidate) {
	for _, t := range st.texts {
		if t.rendered == t.live && !t.Resource.HasSeenRecord || !st.mayBeAsked(t) {
			continue
		}
		for i, at := range st.valuesIn(t) {
			before := st.recall(t, i)
			if at.Value == at.live.Value {
				st.noteUnchanged(t, i, before)
			} else if likely := before.State != "" || scan.MayBeGenerated(at.Value, at.live.Value); likely || at.live.Value == "" {
				changed = append(changed, &candidate{site: at, nth: i, before: before, likely: likely})
			}
		}
	}
	return changed
}

// mayBeAsked reports whether no guard, password or rule has a better claim to a text.
func (st *settler) mayBeAsked(t *text) bool {
	return t.freezesGenerated() && !t.IsPassword && !t.InMetadataOrStatus && st.applied(t.Node) && !st.edits.Edited(t.Node) && !t.Resource.AlreadyGuarded() &&
		!slices.ContainsFunc(t.sites, func(at *site) bool { _, decided := st.results[at]; return decided })
}

func (t *text) freezesGenerated() bool {
	return t.Resource.FreezesGenerated() && (t.Rule == nil || t.Rule.Policy != v1beta1.PolicyIgnore)
}

// valuesIn returns the parts of a text that may be generated. They are not its sites yet.
func (st *settler) valuesIn(t *text) []*site {
	if blocks := st.blocksIn(t); blocks != nil {
		return blocks
	}
	loses := func(live scan.Span) bool { return live.Kind == scan.URL || live.Kind == scan.JSON }
	if t.rendered == "" || !t.InSecret && !t.IsTokenField() || len(t.sites) > 0 || slices.ContainsFunc(t.livePositions, loses) {
		return nil
	}
	whole := func(s string) scan.Span { return scan.Span{End: len(s), Kind: scan.Field, Value: s} }
	return []*site{t.newSite(whole(t.rendered), whole(t.live))}
}

// forgetChancePositions keeps a remembered value whole if it happens to be rendered with
// something like pwd= in it.
func (st *settler) forgetChancePositions() {
	for _, t := range st.texts {
		if t.Resource.HasSeenRecord && len(t.sites) > 0 && len(t.livePositions) == 0 && st.mayBeAsked(t) && st.recall(t, 0).State != "" {
			t.sites = nil
		}
	}
}
