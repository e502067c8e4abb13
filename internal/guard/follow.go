package guard

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// WithoutHeldAddresses returns the function by which the diff pairs list items that are named for a
// region or an external name that stays, such as subnet-us-east-1 and subnet-eu-west-1. It takes
// both regions out of a text, and puts the live name for the rendered one. It leaves the texts
// of a resource that may move to another region, since its items are new ones.
func WithoutHeldAddresses(pol *policy.Policy, set *resource.Set) func(*resource.Resource, string) string {
	moving := map[*resource.Resource]bool{}
	with := map[string]string{}
	staying := sync.OnceValue(func() *scan.Matcher {
		for _, r := range set.Composed {
			for _, field := range r.Rendered.RegionFields() {
				rendered, live := regionValues(r, field)
				switch to := rendered.GetStringValue(); {
				case live == "" || to == live:
				case willStay(pol, r, regionChange(r), value.Keys("spec", "forProvider", field), live):
					with[to], with[live], with[normalRegion(to)], with[normalRegion(live)] = "", "", "", ""
				default:
					moving[r] = true
				}
			}
			to, live := r.Rendered.Annotation(externalNameKey), r.Live.Annotation(externalNameKey)
			if to != "" && live != "" && to != live && willStay(pol, r, nameChange(r), externalNamePath, live) {
				with[to], with[live] = live, live
			}
		}
		delete(with, "")
		m := scan.NewMatcher(set.Call())
		for text := range with {
			m.AddRaw(text)
		}
		return m
	})
	return func(r *resource.Resource, text string) string {
		m := staying()
		if moving[r] {
			return text
		}
		return replaceAll(r.Call(), text, m, with)
	}
}

// replaceAll is a strings.Replacer that can stop.
func replaceAll(call *limits.Call, text string, olds *scan.Matcher, with map[string]string) string {
	matches := olds.Find(text, func(scan.Span) bool { return true })
	edits, added := make([]scan.Splice, len(matches)), 0
	for i, old := range matches {
		added += len(with[old.Value])
		if added > limits.StringBytes {
			call.Stop(errors.Errorf("%s: a list item would have a string of more than %d MiB with the live external names in it. Make it smaller", call.Subject(), limits.StringBytes>>20))
		}
		edits[i] = scan.Splice{Start: old.Start, End: old.End, With: []string{with[old.Value]}}
	}
	return scan.ApplySplices(text, edits)
}

// willStay foretells whether a guard keeps the live value at a path, before there is a diff.
func willStay(pol *policy.Policy, r *resource.Resource, c policy.Change, path value.Path, live string) bool {
	c.Resource, c.Path, c.Harmless = r.Key, path, r.Retargetable()
	c.Rendered, c.Live = value.Get(r.Rendered.Body, path), structpb.NewStringValue(live)
	return pol.Judge(c).Outcome.Keeps()
}

// AddressChanges are the decisions on regions, external names or the places of a profile. Zones, policies
// and endpoints that were rendered for a value that waits, or for a blank one, must wait with it.
type AddressChanges struct {
	guards *Guards
	guard  finding.Guard
	// instead maps a live value that stays to what was rendered in its place.
	instead map[string][]string
	// held has the resources whose move waits, and moving those that move whole.
	held, moving map[*resource.Resource]bool
	// leaving maps a live name that goes to the rendered one.
	leaving map[string]string
}

func (g *Guards) newAddressChanges(guard finding.Guard) *AddressChanges {
	return &AddressChanges{guards: g, guard: guard, instead: map[string][]string{}, leaving: map[string]string{}, held: map[*resource.Resource]bool{}, moving: map[*resource.Resource]bool{}}
}

func (m *AddressChanges) stay(live string, instead ...string) {
	for _, text := range instead {
		if live != "" && !slices.Contains(m.instead[live], text) {
			m.instead[live] = append(m.instead[live], text)
		}
	}
}

// renames reports whether a dropped key is rendered with something else in the
// place of a region that stays.
func (m *AddressChanges) renames(set *resource.Set, key string) (renamed bool) {
	for live, instead := range m.instead {
		set.Call().Checkpoint()
		n := strings.Count(key, live)
		if n == 0 {
			continue
		}
		for _, text := range instead {
			if n*len(text) > limits.KeyBytes {
				continue // No key is that long.
			}
			r := set.Get(strings.ReplaceAll(key, live, text))
			renamed = renamed || r != nil && r.Key != key && r.Desired != nil
		}
	}
	return renamed
}

// Stays returns the live values that stay.
func (m *AddressChanges) Stays() (stays []edit.Stay) {
	stay := edit.Stay{Guard: m.guard, Note: "it names the live region", AppliesAt: m.reaches}
	if m.guard == finding.Profile {
		stay.Note = "it names a project, group, namespace or object whose change waits"
	}
	if m.guard == finding.ExternalName {
		stay.Note = "it names the live external name"
		stay.StrayWarning = "it names an external resource by a rendered name that is not applied, and it is new or changes in another way too. Render the live name there"
	}
	for _, stay.Live = range slices.Sorted(maps.Keys(m.instead)) {
		stay.RenderedInstead = m.instead[stay.Live]
		stays = append(stays, stay)
	}
	if stays == nil {
		return nil
	}
	// Register allowed renames too, so that a held db-1 does not match inside db-10.
	for _, live := range slices.Sorted(maps.Keys(m.leaving)) {
		stays = append(stays, edit.Stay{Live: live, RenderedInstead: []string{m.leaving[live]}, StrayWarning: stay.StrayWarning, AppliesAt: func(*diff.Node) bool { return false }})
	}
	return stays
}

// reaches reports whether a string follows a value that stays. It does not if a policy or an
// entry lets it go, or if its own guard has decided on it.
func (m *AddressChanges) reaches(node *diff.Node) bool {
	r, path := node.Resource, node.Path()
	switch {
	case m.moving[r] || node.Rule != nil && node.Rule.Policy == v1beta1.PolicyIgnore:
		return false
	case slices.Equal(path, externalNamePath) && (policy.MayWait(r.ExternalName) || r.ExternalName == v1beta1.PolicyIgnore):
		return false
	case slices.Contains(resource.RegionNames, node.Name) && slices.Equal(path, value.Keys("spec", "forProvider", node.Name)) && slices.Contains(r.Rendered.RegionFields(), node.Name):
		return false
	}
	setting := v1beta1.PolicyHold
	switch m.guard {
	case finding.Region:
		setting = r.Region
	case finding.ExternalName:
		setting = r.ExternalName
	default:
	}
	return policy.MayEdit(setting) && m.guards.judge(node, policy.Change{Policy: setting}).Outcome != finding.Allowed
}
