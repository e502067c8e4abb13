package password

import (
	"cmp"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A group is the places where one value was rendered.
type group struct {
	rendered string
	// uses has those in Secrets first, and those in the XR last.
	uses []*use
	// copies are the other strings that contain the value.
	copies []*text
	// guess is the live value, as far as such a string shows it.
	guess string

	// outcome is what a copy with no live value of its own gets.
	outcome string
	// spelled caches spellings.
	spelled []string
	// turn is the rotation that governs the password, or nil.
	turn *turn
}

// holders returns the composed resources that hold the password.
func (g *group) holders() []*resource.Resource {
	holders := make([]*resource.Resource, 0, len(g.uses))
	for _, u := range g.uses {
		if r := u.resource(); !r.Composite && (len(holders) == 0 || holders[len(holders)-1] != r) {
			holders = append(holders, r)
		}
	}
	return holders
}

// all returns the holders and the resources that have copies.
func (g *group) all() []*resource.Resource {
	all := g.holders()
	for _, t := range g.copies {
		if !t.Resource.Composite {
			all = append(all, t.Resource)
		}
	}
	return all
}

// neverOne reports whether a rotated resource has two live values for the
// password. An unfinished rotation cannot cause that, so it must not mend it.
func (g *group) neverOne() bool {
	seen := map[*resource.Resource]string{}
	for _, u := range g.uses {
		r := u.resource()
		if u.live == "" || r.Composite || !g.turn.done(r) {
			continue
		}
		if seen[r] = cmp.Or(seen[r], u.live); seen[r] != u.live {
			return true
		}
	}
	return false
}

// rank orders uses by how far their live value is trusted.
func rank(u *use) int {
	switch {
	case u.resource().Composite:
		return 3
	case !u.text.InSecret:
		return 2
	case !u.text.named:
		return 1
	}
	return 0
}
