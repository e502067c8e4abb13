package secrets

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// withoutCopies drops the candidates that are built from other secrets or from held names,
// and so must follow those.
func (st *settler) withoutCopies(found []*secret) []*secret {
	if len(found) == 0 {
		return nil
	}
	names, others := scan.NewMatcher(st.call), parts{scan.NewMatcher(st.call), map[string]*secret{}}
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
		if password := others.secrets[s.rendered]; password != s {
			st.lendTo(password, s)
			return true
		}
		named := names.Find(s.rendered, func(scan.Span) bool { return true })
		return scan.Align(s.rendered, named, s.positions[0].live.Value) != nil || !scan.IsPEM(s.rendered) && others.build(s)
	})
}

// lendTo makes the places of a generated value positions of a password, once the template
// renders both from one value. The password can then learn the live value from them.
func (st *settler) lendTo(password, s *secret) {
	for _, c := range s.candidates {
		if c.before.WasGenerated() && c.live.Value != "" {
			password.positions, c.text.sites = append(password.positions, c.site), append(c.text.sites, c.site)
			c.text.sortSites()
			st.known.Add(c.live.Value)
		}
	}
	password.holders = holders(password.positions)
}

func (t *text) isHeldName(edits *edit.List) bool {
	return t.Name == meta.AnnotationKeyExternalName && edits.Edited(t.Node)
}

// parts finds the rendered values of secrets.
type parts struct {
	*scan.Matcher

	secrets map[string]*secret
}

// build reports whether a value is only built from other secrets. If it has one in it and the
// rest may be generated too, the renders are asked about that rest.
func (p parts) build(s *secret) bool {
	live, before, hasPassword := s.positions[0].live.Value, s.candidates[0].before, false
	find := func(text string) []scan.Span {
		return p.Find(text, func(m scan.Span) bool {
			part := p.secrets[m.Value]
			// A value that is known to be generated does not give way to a new one.
			if part == s || len(m.Value) < distinctive && !scan.Whole(text, m) || before.WasGenerated() && !part.isLive() {
				return false
			}
			hasPassword = hasPassword || part.verdict == password
			return true
		})
	}
	var mask func(text string) string
	mask = func(text string) string {
		masked, from := "", 0
		text = scan.Mask(text, find(text))
		for _, run := range scan.Base64Texts(text) {
			if inside := mask(run.Value); inside != run.Value {
				masked, from = masked+text[from:run.Start]+inside, run.End
			}
		}
		return masked + text[from:]
	}
	rest := mask(s.rendered)
	if rest == s.rendered {
		return false
	}
	s.rest = rest
	return live == "" || scan.Align(s.rendered, find(s.rendered), live) != nil ||
		before.State == "" && (hasPassword || !scan.MayBeGenerated(strings.ReplaceAll(rest, "\x00", "-"), decodedToo(live)))
}

// decodedToo returns a text, followed by what its runs of base64 have in them.
func decodedToo(text string) string {
	all := []string{text}
	for _, run := range scan.Base64Texts(text) {
		all = append(all, decodedToo(run.Value))
	}
	return strings.Join(all, " ")
}
