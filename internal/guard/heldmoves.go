package guard

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// HeldMoves are the region changes that were held. Zones, names and endpoints
// that were rendered for the new region must wait with them.
type HeldMoves struct {
	// live maps a rendered region to the live ones that stay in its place.
	live map[string][]string
	// moving has the resources whose own region change passes. They move whole.
	moving map[*resource.Resource]bool
}

func (m *HeldMoves) hold(rendered, live string) {
	if m.live == nil {
		m.live = map[string][]string{}
	}
	for _, pair := range [][2]string{{rendered, live}, {normalRegion(rendered), normalRegion(live)}} {
		if pair[0] != "" && !slices.Contains(m.live[pair[0]], pair[1]) {
			m.live[pair[0]] = append(m.live[pair[0]], pair[1])
		}
	}
}

// oldKeys returns what each new key would be if it named the live region.
func (m *HeldMoves) oldKeys(set *resource.Set) map[string]bool {
	keys := map[string]bool{}
	for rendered, regions := range m.live {
		for _, r := range set.Composed {
			for _, live := range regions {
				if r.Observed == nil {
					keys[strings.ReplaceAll(r.Key, rendered, live)] = true
				}
			}
		}
	}
	return keys
}

// decidedName reports whether t is an external name that its guard let through.
func decidedName(t *resource.Text) bool {
	policy := t.Resource.ExternalName
	return slices.Equal(t.Path, externalNamePath) && (policy == v1beta1.PolicyHold || policy == v1beta1.PolicyReject)
}

// Follow keeps each live string from which the rendered one differs only by a
// held region.
func (m *HeldMoves) Follow(set *resource.Set, log *finding.Log) {
	if len(m.live) == 0 {
		return
	}
	regions := slices.Sorted(maps.Keys(m.live))
	for i, region := range regions {
		regions[i] = regexp.QuoteMeta(region)
	}
	pattern, err := regexp.Compile(strings.Join(regions, "|"))
	if err != nil {
		return // Only a "region" of many megabytes is too large to compile.
	}
	pattern.Longest()

	w := resource.Walker{Renamed: true, Visit: func(t *resource.Text) {
		if t.Rendered == t.Live || t.Live == "" || decidedName(t) {
			return
		}
		var edits []splice.Edit
		for _, at := range pattern.FindAllStringIndex(t.Rendered, -1) {
			region := t.Rendered[at[0]:at[1]]
			edits = append(edits, splice.Edit{Start: at[0], End: at[1], With: append(slices.Clip(m.live[region]), region)})
		}
		if splice.Yields(t.Rendered, edits, t.Live) {
			t.Set(t.Live)
			log.Add(finding.Finding{
				Resource: t.Resource.Key, Guard: finding.Region, Outcome: finding.Kept,
				Path: value.Format(t.Path), Note: "it names the held region",
			})
		}
	}}
	for _, r := range set.WithXR() {
		if !m.moving[r] && !r.PutBack {
			w.Walk(r)
		}
	}
}
