package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// maxSearch is how many of a call's hashes may go to finding the passwords of rendered
// ones. A remembered check counts too, so that a settled XR gets the same answer each time.
const maxSearch = 16

// findHashOwners checks which password each rendered hash was made from.
func (st *settler) findHashOwners() {
	open := slices.DeleteFunc(slices.Clone(st.hashes), func(h *hashSite) bool { return h.owner != nil })
	if len(open) == 0 {
		return
	}
	all := slices.DeleteFunc(slices.Clone(st.secrets), func(s *secret) bool { return s.positions[0].Kind == scan.Hash || s.verdict != password })
	// A token is seldom hashed, so it is tried last and never suspected.
	tokens := slices.DeleteFunc(slices.Clone(st.secrets), func(s *secret) bool { return s.verdict == password || scan.IsPEM(s.rendered) })
	changing := slices.DeleteFunc(slices.Clone(all), func(s *secret) bool { return !s.changes() })
	byUser, byResource := index(all)
	for _, password := range st.outside {
		all = append(all, &secret{rendered: password, value: password, lender: &site{}})
	}
	settled := map[*hashSite]bool{}
	for _, h := range open {
		h.text.Call().Checkpoint()
		h.tried, h.beside = map[*secret]bool{}, byResource[h.text.Resource]
		if words := wordsOf(h.Label); len(words) > 0 {
			h.likely = byUser[words[len(words)-1]]
		}
		settled[h] = h.live.Value != "" && !slices.ContainsFunc(h.likely, (*secret).changes)
	}
	// The urgent come first. The salt orders the rest, so that each gets its turn.
	slices.SortFunc(open, func(a, b *hashSite) int {
		return cmp.Or(cmp.Compare(boolInt(settled[a]), boolInt(settled[b])), cmp.Compare(a.Value, b.Value))
	})

	left := min(maxSearch*keys.UsualHashWork, st.hasher.WorkLeft()*7/8)
	for _, candidates := range []func(*hashSite) []*secret{
		func(h *hashSite) []*secret { return h.likely },
		func(*hashSite) []*secret { return changing },
		func(h *hashSite) []*secret { return h.beside },
		func(*hashSite) []*secret { return all },
		func(*hashSite) []*secret { return tokens },
	} {
		for _, h := range open {
			for _, s := range candidates(h) {
				cost := keys.HashWork(h.Value)
				if h.owner != nil || cost == 0 || cost > min(left, st.hasher.WorkLeft()) {
					break
				}
				if !h.tried[s] {
					left, h.tried[s] = left-cost, true
					if is, _ := st.hasher.Matches(h.Value, cmp.Or(s.rendered, s.value)); is {
						h.owner = s
						st.prepare(h)
					}
				}
			}
		}
	}
	for _, h := range open {
		h.suspect(all)
	}
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// suspect notes the secrets that a hash with no owner was not checked against: those
// named for its user, or else all. One that cannot be checked has only its neighbours.
func (h *hashSite) suspect(all []*secret) {
	h.text.Call().Checkpoint()
	if keys.HashWork(h.Value) == 0 {
		all = h.beside
	}
	for _, candidates := range [][]*secret{h.likely, all} {
		if h.owner == nil && len(h.suspects) == 0 {
			if h.suspects = candidates; len(h.tried) > 0 {
				h.suspects = slices.DeleteFunc(slices.Clone(candidates), func(s *secret) bool { return h.tried[s] })
			}
		}
	}
}

// index lists secrets by the words that may name their user, and by resource.
func index(secrets []*secret) (byUser map[string][]*secret, byResource map[*resource.Resource][]*secret) {
	byUser, byResource = map[string][]*secret{}, map[*resource.Resource][]*secret{}
	for _, s := range secrets {
		var words []string
		for _, at := range s.positions {
			if r := at.text.Resource; len(byResource[r]) == 0 || byResource[r][len(byResource[r])-1] != s {
				byResource[r] = append(byResource[r], s)
			}
			words = append(words, wordsOf(at.text.Resource.Key+" "+at.Label+" "+value.Format(at.text.Path()))...)
			for _, field := range []string{"name", "user", "username", "login"} {
				words = append(words, wordsOf(value.Text(value.Fields(at.text.Parent.Rendered)[field]))...)
			}
		}
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			if !scan.IsPasswordName(word) {
				byUser[word] = append(byUser[word], s)
			}
		}
	}
	return byUser, byResource
}

var hump = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(hump.ReplaceAllString(s, "$1 $2")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
