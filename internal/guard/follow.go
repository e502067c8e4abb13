package guard

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rewrite"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// WithoutRegions returns a function that takes out of a text the regions that stay,
// and what is rendered in their place. It leaves those of a resource that may move.
func WithoutRegions(set *resource.Set, edits *edit.List) func(*resource.Resource, string) string {
	moving := map[*resource.Resource]bool{}
	longest := 0
	replacer := sync.OnceValue(func() *strings.Replacer {
		regions := map[string]bool{}
		for _, r := range set.Composed {
			for _, field := range regionFields(r.Rendered) {
				c := regionChange(r)
				c.Resource, c.Rendered, c.Live = r.Key, r.Rendered.At("spec", "forProvider", field), r.Live.At("spec", "forProvider", field)
				to, live := c.Rendered.GetStringValue(), value.Text(c.Live)
				if c.Harmless = r.Retargetable(); live == "" || to == live {
					continue
				}
				if moving[r] = !edits.Decide(c).Outcome.Keeps(); !moving[r] {
					regions[to], regions[live], regions[normalRegion(r.Budget(), to)], regions[normalRegion(r.Budget(), live)] = true, true, true, true
				}
			}
		}
		delete(regions, "")
		var pairs []string
		for _, region := range slices.Backward(slices.Sorted(maps.Keys(regions))) {
			edits.Budget.Hold(4096) // A Replacer has a table for each fork.
			pairs, longest = append(pairs, region, ""), max(longest, len(region))
		}
		return strings.NewReplacer(pairs...)
	})
	return func(r *resource.Resource, text string) string {
		regions := replacer()
		if moving[r] {
			return text
		}
		r.Budget().Spend(len(text) * (8 + longest))
		return regions.Replace(text)
	}
}

// Moves are the decisions on regions. Zones, names and endpoints that were rendered
// for a region that waits, or for a blank one, must wait with it.
type Moves struct {
	edits *edit.List
	// instead maps a live region that stays to what was rendered in its place.
	instead map[string][]string
	// held has the resources whose move waits, and moving those that move whole.
	held, moving map[*resource.Resource]bool
}

func (m *Moves) stay(live string, instead ...string) {
	for _, text := range instead {
		m.edits.Budget.Spend(len(m.instead[live]) * (4 + len(text)/8))
		if live != "" && !slices.Contains(m.instead[live], text) {
			m.instead[live] = append(m.instead[live], text)
		}
	}
}

// renames reports whether a dropped key is rendered with something else in the
// place of a region that stays.
func (m *Moves) renames(set *resource.Set, key string) (renamed bool) {
	for live, instead := range m.instead {
		m.edits.Budget.Spend(budget.Lookup + len(key)*(1+len(live)/64))
		n := strings.Count(key, live)
		if n == 0 {
			continue
		}
		for _, text := range instead {
			m.edits.Budget.Spend(4*budget.Lookup + len(key)*(16+len(live)/64) + 16*n*len(text))
			r := set.Get(strings.ReplaceAll(key, live, text))
			renamed = renamed || r != nil && r.Key != key && r.Desired != nil
		}
	}
	return renamed
}

// Stays returns the live regions that stay.
func (m *Moves) Stays() (stays []rewrite.Stay) {
	for _, live := range slices.Sorted(maps.Keys(m.instead)) {
		stays = append(stays, rewrite.Stay{Live: live, Instead: m.instead[live], Guard: finding.Region, Note: "it names the live region", Reaches: m.reaches})
	}
	return stays
}

// reaches reports whether a string follows a region. It does not if a policy or an
// entry lets it go, or if its own guard has decided on it.
func (m *Moves) reaches(p *diff.Place) bool {
	r, path := p.Resource, p.Path()
	switch {
	case m.moving[r] || p.Rule != nil && p.Rule.Policy == v1beta1.PolicyIgnore:
		return false
	case slices.Equal(path, externalNamePath) && (rules.Waits(r.ExternalName) || r.ExternalName == v1beta1.PolicyIgnore):
		return false
	case slices.Contains(regionNames, p.Name) && slices.Equal(path, value.Keys("spec", "forProvider", p.Name)) && slices.Contains(regionFields(r.Rendered), p.Name):
		return false
	}
	return rules.Edits(r.Region) && m.edits.Judge(p, finding.Change{Policy: r.Region}).Outcome != finding.Allowed
}
