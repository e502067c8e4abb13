package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// blocksIn returns the PEM blocks of a text, and then those in its runs of base64. One that
// is part of a password's copy is left to that.
func (st *settler) blocksIn(t *text) (all []*site) {
	if !scan.MayContainPEM(t.rendered) {
		return nil
	}
	copies := st.known.Find(t.rendered, func(m scan.Span) bool { return st.pemPasswords[m.Value] })
	blocks := scan.Apart(scan.PEMs(t.rendered), scan.Merge(t.spans(), copies))
	for i, live := range scan.PairPEMs(blocks, scan.PEMs(t.live), st.namesIn) {
		all = append(all, t.newSite(blocks[i], live))
	}
	for _, run := range t.freeRuns() {
		all = append(all, st.blocksIn(run)...)
	}
	return all
}

// parse returns the certificates and keys in a text.
func (st *settler) parse(text string) (items []keys.Block) {
	for _, block := range scan.PEMs(text) {
		item, met := st.parsed[block.Value]
		if !met {
			st.call.Checkpoint()
			item, _ = keys.ParseBlock(block.Value) // It then has no key.
			st.parsed[block.Value] = item
		}
		if item.PublicKey != "" {
			items = append(items, item)
		}
	}
	return items
}

// namesIn returns those of a certificate, or "".
func (st *settler) namesIn(block string) string {
	if !scan.OnlyCertificates(block) {
		return ""
	}
	return append(st.parse(block), keys.Block{})[0].Names
}

// disownStrangers takes from a certificate the live ones that have other names, if it has one
// with its own. An edited bundle had another certificate in that place.
func (st *settler) disownStrangers(s *secret) {
	same := func(at *site) bool { return st.namesIn(at.live.Value) == s.items[0].Names }
	if s.verdict == password || len(s.items) != 1 || !s.items[0].IsCertificate() || !slices.ContainsFunc(s.positions, same) {
		return
	}
	for _, at := range s.positions {
		if !same(at) {
			at.live = scan.Span{}
		}
	}
}

// unchangedBlocks returns the certificates and keys that are as they were, as secrets with
// no site and no family. A frozen certificate must go on fitting those too.
func (st *settler) unchangedBlocks() (all []*secret) {
	met := map[string]bool{}
	for _, t := range st.texts {
		if !st.mayBeAsked(t) {
			continue
		}
		for _, at := range st.blocksIn(t) {
			if at.Value == at.live.Value && !met[at.Value] {
				met[at.Value], all = true, append(all, &secret{items: st.parse(at.Value)})
			}
		}
	}
	return all
}
