package secrets

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/seen"
)

// withoutCopies drops the candidates that are built from other secrets or from held names,
// and so must follow those.
func (st *settler) withoutCopies(found []*secret) []*secret {
	if len(found) == 0 {
		return nil
	}
	names, others := scan.NewMatcher(st.budget), parts{scan.NewMatcher(st.budget), map[string]*secret{}}
	for _, t := range st.texts {
		if t.isHeldName(st.edits) {
			names.Add(t.rendered)
		}
	}
	for _, s := range slices.Concat(found, st.secrets) {
		others.secrets[s.rendered] = s
		others.Add(s.rendered)
	}
	return slices.DeleteFunc(found, func(s *secret) bool {
		named := names.Find(s.rendered, func(scan.Span) bool { return true })
		return others.secrets[s.rendered] != s || scan.Align(s.rendered, named, s.positions[0].live.Value) != nil ||
			!scan.IsPEM(s.rendered) && others.build(st.budget, s)
	})
}

func (t *text) isHeldName(edits *edit.List) bool {
	return t.Name == meta.AnnotationKeyExternalName && edits.Edited(t.Place)
}

// parts finds the rendered values of secrets.
type parts struct {
	*scan.Matcher

	secrets map[string]*secret
}

// build reports whether a value has a password in it, or another candidate and nothing random
// of its own. One that is known to be generated does not give way to a new one.
func (p parts) build(b *budget.Budget, s *secret) bool {
	const byChance, random = 8, 16
	live, frozen := s.positions[0].live.Value, s.candidates[0].before.State == seen.Generated
	password, long := false, false
	find := func(text string) []scan.Span {
		return p.Find(text, func(m scan.Span) bool {
			part := p.secrets[m.Value]
			if b.Spend(len(part.positions)); part == s || len(m.Value) < distinctive && !scan.Whole(text, m) || frozen && !part.isLive() {
				return false
			}
			password, long = password || part.verdict == unasked, long || len(m.Value) >= byChance
			return true
		})
	}
	found := scan.Merge(find(s.rendered), slices.DeleteFunc(scan.Base64Texts(b, s.rendered), func(run scan.Span) bool { return find(run.Value) == nil }))
	switch {
	case len(found) == 0:
		return false
	case live == "" || scan.Align(s.rendered, found, live) != nil:
		return true
	case !long || password:
		return long
	}
	rest := strings.FieldsFunc(scan.Mask(s.rendered, found), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return !slices.ContainsFunc(rest, func(word string) bool {
		if b.Spend(budget.Lookup); len(word) < random {
			return false
		}
		b.Spend(len(live))
		return !strings.Contains(live, word) && scan.LooksGenerated(b, word, "")
	})
}
