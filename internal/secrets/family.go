package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// A family is the certificates, keys and issuers that the render ties together, and that all
// differ from their live ones. They stay together or change together.
type family struct {
	members []*secret
	// certified is true if a member is a certificate. A key without one may be an encryption key.
	certified bool
}

// A tie is two secrets with one public key, or a certificate and its issuer.
type tie struct {
	one, other *secret
	issued     bool
}

func (t tie) holds(one, other keys.Block) bool {
	switch {
	case !t.issued:
		return one.PublicKey == other.PublicKey
	case one.NamesIssuerOnly():
		return one.Issuer == other.Subject
	}
	return one.IssuerID == other.ID
}

// findFamilies also drops each PEM block that belongs with no credential, such as a lone caBundle.
func (x *Index) findFamilies(g *groups) {
	blocks := slices.DeleteFunc(slices.Clone(g.credentials), func(s *secret) bool { return !scan.IsPEM(s.rendered) })
	for _, s := range blocks {
		if slices.ContainsFunc(s.places, func(at *site) bool { return at.live.Value != s.rendered }) {
			s.family = &family{members: []*secret{s}, certified: x.parse(s.rendered).IsCertificate()}
			x.preferSameNames(s)
		}
	}
	if slices.ContainsFunc(blocks, func(s *secret) bool { return s.family != nil }) {
		g.ties = x.tiesOf(blocks)
	}
	for _, t := range g.ties {
		// Two certificates of one fixed issuer need not change together.
		if t.one.family != nil && t.other.family != nil {
			join(t.one.family, t.other.family)
		}
	}
	public := map[*family]bool{}
	for _, f := range g.families() {
		public[f] = !slices.ContainsFunc(f.members, (*secret).isConfidential)
	}
	g.credentials = slices.DeleteFunc(g.credentials, func(s *secret) bool { return public[s.family] })
	g.ties = slices.DeleteFunc(g.ties, func(t tie) bool { return public[t.one.family] || public[t.other.family] })
}

func (s *secret) isConfidential() bool {
	return slices.ContainsFunc(s.places, func(at *site) bool { return at.InSecret || at.IsPassword || at.IsTokenField() })
}

// preferSameNames lets a place lend whose live certificate has the rendered names. An edited
// bundle had another certificate in that place.
func (x *Index) preferSameNames(s *secret) {
	names := x.namesIn(s.rendered)
	if names == "" || s.role() == password {
		return
	}
	slices.SortStableFunc(s.places, func(a, b *site) int {
		return trueFirst(x.namesIn(a.live.Value) == names, x.namesIn(b.live.Value) == names)
	})
}

func (x *Index) tiesOf(blocks []*secret) (ties []tie) {
	byKey, byID := map[string]*secret{}, map[string]*secret{}
	bySubject := map[string][]*secret{}
	for _, s := range slices.Backward(blocks) {
		block := x.parse(s.rendered)
		byKey[block.PublicKey], byID[block.ID] = s, s
		bySubject[block.Subject] = append(bySubject[block.Subject], s)
	}
	delete(byKey, "")
	delete(byID, "")
	for _, s := range blocks {
		block := x.parse(s.rendered)
		if other := byKey[block.PublicKey]; other != nil {
			ties = append(ties, tie{one: s, other: other})
		}
		issuer := byID[block.IssuerID]
		if named := bySubject[block.Issuer]; block.NamesIssuerOnly() && len(named) == 1 { // Two of one name cannot be told apart.
			issuer = named[0]
		}
		if issuer != nil {
			ties = append(ties, tie{one: s, other: issuer, issued: true})
		}
	}
	return ties
}

func join(a, b *family) {
	if a == b {
		return
	}
	if len(a.members) < len(b.members) {
		a, b = b, a
	}
	a.members, a.certified = append(a.members, b.members...), a.certified || b.certified
	for _, s := range b.members {
		s.family = a
	}
}

func (g *groups) families() (all []*family) {
	for _, s := range g.credentials {
		if s.family != nil && s.family.members[0] == s {
			all = append(all, s.family)
		}
	}
	return all
}

// parse returns a PEM block's certificate or key, or the zero Block.
func (x *Index) parse(text string) keys.Block {
	block, met := x.blocks[text]
	if !met {
		x.call.Checkpoint()
		block, _ = keys.ParseBlock(text)
		x.blocks[text] = block
	}
	return block
}

// namesIn returns those of a certificate, or "".
func (x *Index) namesIn(block string) string { return x.parse(block).Names }

// stayingMembers has, for a family, a member of each verdict with which a live value stays.
type stayingMembers map[*family]map[verdict]*secret

func (d *decider) stayingMembers() stayingMembers {
	all := stayingMembers{}
	for _, f := range d.families() {
		all[f] = map[verdict]*secret{}
		for _, s := range f.members {
			// One that has had its turn is only ahead of the others.
			if dec := d.decisions[s]; dec.verdict.keeps() && dec.turn == nil {
				all[f][dec.verdict] = s
			}
		}
	}
	return all
}

// obstacleTo finds a member that would be left behind. A random one is not, if an edit arrives:
// it then no longer fits, and is renewed.
func (m stayingMembers) obstacleTo(s *secret, dec *decision) obstacle {
	verdicts := []verdict{waits, asked}
	if dec.verdict == rotated {
		verdicts = append(verdicts, random)
	}
	for _, v := range verdicts {
		if member := m[s.family][v]; member != nil && dec.verdict.replacesLive() {
			why := "it belongs with " + member.places[0].name() + ", which would stay. Give that a new token too"
			return obstacle{s.places[0].Resource, untilNextRenderOr(v), why}
		}
	}
	return obstacle{}
}
