package password

import (
	"maps"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A text is a string that holds a password or may hold a copy of one.
type text struct {
	resource.Text

	// named is true if the whole string is a password.
	named bool
	uses  []*use
	// copies are the passwords that it contains outside its uses.
	copies []span
	// inner are its runs of base64, decoded; within is where one of those stands.
	inner  []*text
	within span

	edits []splice.Edit
}

// A use is one place where a password stands.
type use struct {
	text       *text
	start, end int
	encoding   encoding

	// rendered and live are decoded, and empty if they are blank.
	rendered, live string
	// liveSpelling is how the live string spells live, if that is known.
	liveSpelling string
	// outcome is the value that will be applied.
	outcome string

	// weak is true of a URL's password outside a Secret. It counts only as a copy.
	weak bool
}

func (u *use) resource() *resource.Resource { return u.text.Resource }

// settle gives the use its value.
func (u *use) settle(password string) {
	if u.outcome = password; password == u.rendered {
		return
	}
	spelling := u.liveSpelling
	if password != u.live || spelling == "" {
		spelling = u.encoding.encode(password)
	}
	u.text.edits = append(u.text.edits, splice.Edit{Start: u.start, End: u.end, With: []string{spelling}})
}

// A survey is what one walk over the resources found.
type survey struct {
	texts []*text
	uses  []*use
	// known has the values of the fields that are named like passwords.
	known map[string]bool
}

func newSurvey(resources []*resource.Resource, generated Generated) *survey {
	s := &survey{known: map[string]bool{}}
	maps.Copy(s.known, generated)
	w := resource.Walker{Visit: s.visit}
	for _, r := range resources {
		from := len(s.texts)
		w.Walk(r)
		slices.SortFunc(s.texts[from:], func(a, b *text) int { return comparePaths(a.Path, b.Path) })
	}
	for _, t := range s.texts {
		s.findUses(t)
	}
	return s
}

func comparePaths(a, b value.Path) int {
	for i := range min(len(a), len(b)) {
		if c := strings.Compare(a[i].Field, b[i].Field); c != 0 {
			return c
		}
		if c := value.Position(a[i]) - value.Position(b[i]); c != 0 {
			return c
		}
	}
	return len(a) - len(b)
}

func (s *survey) visit(t *resource.Text) {
	named := !t.Descriptive && isName(t.Name) && !isSetting(t) ||
		len(t.Resource.Secrets) > 0 && t.Resource.IsSecret(t.Path)
	switch {
	case t.Rendered == "" && t.Live == "":
		return
	case named:
		s.known[t.Rendered], s.known[t.Live] = true, true
		delete(s.known, "")
	case t.InSecret:
	case t.Absent || t.Rendered == t.Live && !strings.Contains(t.Live, "@"):
		// Most strings end here: they are as they were, and hold no URL's password.
		return
	}
	s.texts = append(s.texts, &text{Text: t.Keep(), named: named})
}

func (s *survey) findUses(t *text) {
	if t.named {
		s.add(&use{text: t, end: len(t.Rendered), rendered: t.Rendered, live: t.Live})
		return
	}
	spans, partners := s.embedded(t.Rendered, t.Live, t.InSecret)
	if len(spans) == 0 && t.InSecret && t.Rendered != t.Live && s.onlyIn(t.Live) {
		// Losing the one place that has a password is losing the password.
		s.add(&use{text: t, end: len(t.Rendered), live: t.Live})
	}
	for i, p := range spans {
		live := partners[i]
		if expression.MatchString(live.decoded) {
			live = span{}
		}
		if live.decoded == "" && (p.decoded == "" || expression.MatchString(p.decoded)) || p.decoded == "" && !t.InSecret {
			continue
		}
		s.add(&use{
			text: t, start: p.start, end: p.end, encoding: p.encoding, weak: !t.InSecret,
			rendered: p.decoded, live: live.decoded, liveSpelling: t.Live[live.start:live.end],
		})
	}
}

// onlyIn reports whether a string has a password inside it that no field has.
func (s *survey) onlyIn(text string) bool {
	inside, _ := s.embedded(text, "", true)
	return slices.ContainsFunc(inside, func(p span) bool { return p.decoded != "" && !expression.MatchString(p.decoded) && !s.known[p.decoded] })
}

// embedded returns the passwords inside a string, and their live partners.
func (s *survey) embedded(rendered, live string, inSecret bool) (spans, partners []span) {
	if inSecret {
		spans, partners = jsonPasswords(rendered, live)
	}
	urls := urlPasswords(rendered, s.known)
	if len(urls) == 0 {
		return spans, partners
	}
	keys := spans
	for i, partner := range pairSpans(urls, urlPasswords(live, s.known)) {
		if !slices.ContainsFunc(keys, func(key span) bool { return key.start < urls[i].end && urls[i].start < key.end }) {
			spans, partners = append(spans, urls[i]), append(partners, partner)
		}
	}
	return spans, partners
}

func (s *survey) add(u *use) {
	u.outcome = u.rendered
	u.text.uses, s.uses = append(u.text.uses, u), append(s.uses, u)
}

// matcher returns a matcher of the rendered passwords.
func (s *survey) matcher() *matcher {
	var passwords []string
	for _, u := range s.uses {
		if u.rendered != "" && !u.weak {
			passwords = append(passwords, u.rendered)
		}
	}
	return newMatcher(passwords)
}

// narrow makes a password field that wraps another password, such as its base64
// or "user:password", a use of that one. The two then never part.
func (s *survey) narrow(m *matcher) {
	for _, u := range s.uses {
		if !u.text.named {
			continue
		}
		matches := m.find(u.rendered, u.rendered)
		if len(matches) != 1 {
			continue
		}
		inner := matches[0]
		spelling := splice.Between(u.rendered, inner.start, inner.end, u.live)
		live := inner.encoding.decode(spelling)
		if (len(inner.decoded) >= distinctive || inner.end-inner.start == len(u.rendered)) && (live != "" || u.live == "") {
			*u = use{
				text: u.text, start: inner.start, end: inner.end, encoding: inner.encoding,
				rendered: inner.decoded, outcome: inner.decoded, live: live, liveSpelling: spelling,
			}
		}
	}
}
