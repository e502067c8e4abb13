package secrets

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/keys"
)

// A family is the certificates, keys and issuers that the render ties together, or a secret and
// its digest. They stay together or change together. Any other secret is alone in its family.
type family struct {
	members []*secret
	// confidential is true if a member is in a Secret, or in a field that is named for one.
	// A PEM block anywhere else counts only for the sake of such a member.
	confidential bool
	// certified is true if a member is a certificate. A key without one may be an encryption key.
	certified bool
}

// A part is one certificate or key of a secret.
type part struct {
	*secret

	nth int
}

// A tie is two parts with one public key, or a certificate and its issuer.
type tie struct {
	part, other part
	issued      bool
}

func (t tie) holds(item, other keys.Block) bool {
	if t.issued {
		return item.IssuerID == other.ID
	}
	return item.PublicKey == other.PublicKey
}

func (st *settler) findFamilies(all []*secret) {
	var tied []*secret
	for _, s := range all {
		s.family = &family{members: []*secret{s}, confidential: slices.ContainsFunc(s.positions, func(at *site) bool {
			return at.text.InSecret || at.text.IsPassword || at.text.IsTokenField()
		})}
		if s.items = st.parse(s.rendered); s.items != nil {
			s.family.certified, tied = slices.ContainsFunc(s.items, keys.Block.IsCertificate), append(tied, s)
		}
	}
	st.joinDigests(all)
	if tied == nil {
		return
	}
	st.ties = tiesOf(append(tied, st.unchangedBlocks()...))
	for _, t := range st.ties {
		// Two certificates of one fixed issuer need not change together.
		if t.part.family != nil && t.other.family != nil {
			join(t.part.family, t.other.family)
		}
	}
}

func (st *settler) joinDigests(all []*secret) {
	digests := map[string]*secret{}
	for _, s := range all {
		if s.verdict != password && len(s.rendered) == hex.EncodedLen(sha256.Size) {
			digests[s.rendered] = s
		}
	}
	if len(digests) == 0 {
		return
	}
	for _, s := range all {
		if sum := sha256.Sum256([]byte(s.rendered)); digests[hex.EncodeToString(sum[:])] != nil {
			join(s.family, digests[hex.EncodeToString(sum[:])].family)
		}
	}
}

func tiesOf(all []*secret) (ties []tie) {
	byKey, byID := map[string]part{}, map[string]part{}
	for _, s := range slices.Backward(all) {
		for i, item := range s.items {
			byKey[item.PublicKey], byID[item.ID] = part{s, i}, part{s, i}
		}
	}
	for _, s := range all {
		for i, item := range s.items {
			ties = append(ties, tie{part: part{s, i}, other: byKey[item.PublicKey]})
			if issuer, ok := byID[item.IssuerID]; ok && item.IssuerID != "" {
				ties = append(ties, tie{part: part{s, i}, other: issuer, issued: true})
			}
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
	a.members, a.confidential, a.certified = append(a.members, b.members...), a.confidential || b.confidential, a.certified || b.certified
	for _, s := range b.members {
		s.family = a
	}
}

func (st *settler) families() (all []*family) {
	for _, s := range st.secrets {
		all = append(all, s.family)
	}
	return distinct(all)
}

func (f *family) waits() bool {
	return slices.ContainsFunc(f.members, func(s *secret) bool { return s.verdict.waits() })
}
