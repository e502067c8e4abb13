package secrets

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A secret is one password, token, key or certificate, with all the sites that have it.
type secret struct {
	// rendered is its value in the render, unless it comes from a generate entry.
	rendered string
	entry    *v1beta1.Password
	// source names where the render copied it from, if it did.
	source string
	// positions has those in Secrets first, and those in the XR last.
	positions, copies []*site
	// holders are the composed resources that record its rotations.
	holders []*resource.Resource
	// inXR is true if the XR has the rendered value, so that a tenant may have chosen
	// where it stands.
	inXR bool
	// turn is the rotation that governs it, or nil.
	turn *turn

	// verdict is password for one that is known by its name. Any other secret has a candidate for each position.
	verdict    verdict
	candidates []*candidate
	// rest is the rendered value without the other secrets in it, if it has any.
	rest string
	// items are the certificates and keys in the rendered value.
	items  []keys.Block
	family *family
	// due says why it is about to be renewed, and renewed is true once it is.
	due     string
	renewed bool

	// value is what it settles on, and lender is the position that has it live, if any.
	value  string
	lender *site
	// differs is true if a frozen password settles on another value than was rendered. It is
	// stored, because comparing long values for each hash would be costly.
	differs bool
}

func (s *secret) sites() []*site { return slices.Concat(s.positions, s.copies) }

// isLive reports whether some position has a live value.
func (s *secret) isLive() bool {
	return slices.ContainsFunc(s.positions, func(at *site) bool { return at.live.Value != "" })
}

// changes reports whether the secret gets a value that no position had.
func (s *secret) changes() bool { return s.lender == nil }

// replaced reports whether a live value takes the place of the rendered one.
func (s *secret) replaced() bool { return s.differs }

// converges reports whether every site must end with the one value. Otherwise live
// copies that disagree each keep their own.
func (s *secret) converges() bool { return s.turn != nil || s.passes() }

// passes reports whether the rendered value is right, whatever is live.
func (s *secret) passes() bool { return s.source != "" || s.verdict == meant || s.renewed }

// rotates reports whether a new value is this function's doing, and so no change to a rule.
func (s *secret) rotates() bool { return s.turn != nil && s.verdict != meant || s.renewed }

// A settler is the work of one call.
type settler struct {
	*Index

	policy   *policy.Policy
	edits    *edit.List
	rotation *rotation
	seed     []byte

	secrets []*secret
	hashes  []*hashSite
	hasher  *keys.Hasher
	// held has the live passwords of the resources that are put back.
	held map[string]bool
	// results has the decided sites.
	results  map[*site]result
	records  map[*resource.Resource]string
	memories map[*resource.Resource]*memory
	// pemPasswords has the rendered passwords that may have a PEM block, and parsed each block that was read.
	pemPasswords map[string]bool
	parsed       map[string]keys.Block
	// asked are the candidates whose records will say so, unless their values arrive.
	asked []*candidate
	ties  []tie
	// stays has one entry for each password in staying.
	stays   []edit.Stay
	staying map[string]bool
}

// Settled is what is left to do once each secret has its value.
type Settled struct {
	// Stays are the passwords that were rendered blank, whose copies must stay with them.
	Stays []edit.Stay

	settler *settler
}

// Settle decides on every secret.
func (x *Index) Settle(pol *policy.Policy, edits *edit.List) (*Settled, error) {
	st := &settler{
		Index: x, policy: pol, edits: edits, rotation: newRotation(x.diff.Set, edits),
		results: map[*site]result{}, staying: map[string]bool{}, memories: map[*resource.Resource]*memory{},
		pemPasswords: map[string]bool{}, parsed: map[string]keys.Block{},
	}
	st.carryRecords()
	if err := st.group(pol.Input.Generate); err != nil {
		return nil, errors.Wrap(err, "cannot generate passwords")
	}
	for _, s := range st.secrets {
		s.turn = st.rotation.turnOf(s)
	}
	for _, f := range st.families() {
		f.shareTurn()
		f.deferTurn()
	}
	for _, s := range st.secrets {
		if err := st.settle(s); err != nil {
			return nil, err
		}
	}
	st.startHashing()
	st.findHashOwners()
	for _, s := range st.heldBack() {
		s.turn, s.source = nil, ""
		if err := st.settle(s); err != nil {
			return nil, err
		}
	}
	for _, s := range st.toRenew() {
		s.renewed = true
		if err := st.settle(s); err != nil {
			return nil, err
		}
	}
	for _, s := range st.secrets {
		st.write(s)
	}
	if err := st.writeHashes(); err != nil {
		return nil, errors.Wrap(err, "cannot generate passwords")
	}
	st.keepLost()
	st.rotation.reportUnused(x.diff.Set, edits)
	st.reportDoubts()
	for _, e := range slices.Concat(st.rotateLive(), st.substitutions()) {
		edits.Add(e)
	}
	return &Settled{Stays: st.stays, settler: st}, nil
}

// settle gives a secret the live value of its best position, or else a new one. In
// a rotation, only the positions that it has reached count.
func (st *settler) settle(s *secret) (err error) {
	s.value, s.lender = s.rendered, nil
	i := slices.IndexFunc(s.positions, func(at *site) bool {
		return at.live.Value != "" && !s.passes() && (s.turn == nil || s.turn.done(at.text.Resource))
	})
	switch {
	case i >= 0:
		s.value, s.lender = s.positions[i].live.Value, s.positions[i]
	case s.entry != nil:
		if s.value, err = st.newPassword(s); err != nil {
			return errors.Wrapf(err, "cannot generate password %q", s.entry.Name)
		}
	}
	if s.differs = s.entry == nil && s.value != s.rendered; s.entry != nil {
		st.known.Add(s.value)
		clear(st.holds)
	}
	return nil
}

// applied reports whether a place is part of what Crossplane will apply.
func (st *settler) applied(node *diff.Node) bool {
	return node.Resource.Desired != nil && !node.Displaced && !st.edits.StaysAsLive(node.Resource)
}
