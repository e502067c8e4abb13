package guard

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// HeldMoves are the region changes that were held. Zones, names and endpoints
// that were rendered for the new region must wait with them.
type HeldMoves struct {
	// live maps a rendered region to the live ones that stay in its place.
	live map[string][]string
	// filled has the live regions that stay in the place of a blank.
	filled map[string]bool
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

// oldKeys returns the dropped keys that the render has replaced with one that has
// a held region, or a blank, in the place of the live region.
func (m *HeldMoves) oldKeys(set *resource.Set) map[string]bool {
	keys := map[string]bool{}
	replaced := func(key, live, rendered string) {
		if r := set.Get(strings.ReplaceAll(key, live, rendered)); r != nil && r.Key != key && r.Desired != nil {
			keys[key] = true
		}
	}
	for _, r := range set.Composed {
		if !r.Dropped() {
			continue
		}
		for rendered, regions := range m.live {
			for _, live := range regions {
				replaced(r.Key, live, rendered)
			}
		}
		for live := range m.filled {
			for _, blank := range splice.OrBlank(live, 0, len(live)).With {
				replaced(r.Key, live, blank)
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
	m.keepStrings(set, log, slices.Collect(maps.Keys(m.live)), func(regions *regexp.Regexp, t *resource.Text) bool {
		var edits []splice.Edit
		for _, at := range regions.FindAllStringIndex(t.Rendered, -1) {
			region := t.Rendered[at[0]:at[1]]
			edits = append(edits, splice.Edit{Start: at[0], End: at[1], With: append(slices.Clip(m.live[region]), region)})
		}
		return splice.Yields(t.Rendered, edits, t.Live)
	})
}

// Refill keeps each live string from which the rendered one differs only by a blank
// in the place of a filled region.
func (m *HeldMoves) Refill(set *resource.Set, log *finding.Log) {
	m.keepStrings(set, log, slices.Collect(maps.Keys(m.filled)), func(regions *regexp.Regexp, t *resource.Text) bool {
		var edits []splice.Edit
		for _, at := range regions.FindAllStringIndex(t.Live, -1) {
			edits = append(edits, splice.OrBlank(t.Live, at[0], at[1]))
		}
		return splice.Yields(t.Live, edits, t.Rendered) && !isRegion(t) && rules.Edits(t.Resource.Region) && !log.Allows(finding.Change{
			Resource: t.Resource.Key, Path: t.Path, Policy: t.Resource.Region, Rendered: structpb.NewStringValue(t.Rendered), Secret: t.InSecret,
		})
	})
}

// isRegion reports whether t is a region, on which its own policy has decided.
func isRegion(t *resource.Text) bool {
	return slices.Equal(t.Path, value.Keys("spec", "forProvider", t.Name)) && slices.Contains(regionFields(t.Resource.Rendered), t.Name)
}

func (m *HeldMoves) keepStrings(set *resource.Set, log *finding.Log, regions []string, stays func(*regexp.Regexp, *resource.Text) bool) {
	if len(regions) == 0 {
		return
	}
	for i, region := range regions {
		regions[i] = regexp.QuoteMeta(region)
	}
	pattern, err := regexp.Compile(strings.Join(regions, "|"))
	if err != nil {
		return // Only a "region" of many megabytes is too large to compile.
	}
	pattern.Longest()

	w := resource.Walker{Renamed: true, Visit: func(t *resource.Text) {
		if t.Rendered == t.Live || t.Live == "" || t.Absent || decidedName(t) || !stays(pattern, t) {
			return
		}
		t.Set(t.Live)
		log.Add(finding.Finding{
			Resource: t.Resource.Key, Guard: finding.Region, Outcome: finding.Kept,
			Path: value.Format(t.Path), Note: "it names the live region",
		})
	}}
	for _, r := range set.WithXR() {
		if !m.moving[r] && !r.PutBack && !r.Unchanged() {
			w.Walk(r)
		}
	}
}
