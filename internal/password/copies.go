package password

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/splice"
)

// findCopies notes where a string contains a password outside its uses.
func (f *freezer) findCopies(t *text) {
	if t.Rendered == t.Live || t.Resource.Passwords != v1beta1.PolicyHold || len(f.groups) == 0 || f.explained(t) {
		return
	}
	taken := make([]bool, len(t.Rendered))
	claim := func(start, end int) bool {
		if slices.Contains(taken[start:end], true) {
			return false
		}
		for i := start; i < end; i++ {
			taken[i] = true
		}
		return true
	}
	for _, u := range t.uses {
		// A new password field passes, but what it is built from may not.
		if !t.named || u.live != "" || u.rendered != t.Rendered || len(f.matcher.find(u.rendered, u.rendered)) == 0 {
			claim(u.start, u.end)
		}
	}
	except := ""
	if t.named {
		except = t.Rendered
	}
	for _, match := range f.matcher.find(t.Rendered, except) {
		g := f.byValue[match.decoded]
		if g == nil || !claim(match.start, match.end) {
			continue
		}
		t.copies, g.copies = append(t.copies, match), append(g.copies, t)
		live := match.encoding.decode(splice.Between(t.Rendered, match.start, match.end, t.Live))
		if g.guess == "" && len(live) == len(g.rendered) && len(live) >= distinctive {
			g.guess = live
		}
	}

	runs := base64Texts(t.Rendered)
	for i, live := range pairSpans(runs, base64Texts(t.Live)) {
		inner := &text{Text: t.Text, within: runs[i]}
		inner.Rendered, inner.Live = runs[i].decoded, live.decoded
		if claim(runs[i].start, runs[i].end) {
			f.findCopies(inner)
			t.inner = append(t.inner, inner)
		}
	}
}

// explained reports whether a string differs from the live one only in its uses.
func (f *freezer) explained(t *text) bool {
	if t.Live == "" || len(t.uses) == 0 {
		return false
	}
	edits := make([]splice.Edit, len(t.uses))
	for i, u := range t.uses {
		edits[i] = splice.Edit{Start: u.start, End: u.end, With: []string{u.liveSpelling, u.encoding.encode(u.live)}}
	}
	return splice.Yields(t.Rendered, edits, t.Live)
}

// replaceCopies puts the settled passwords in the place of their copies, as far
// as that shows them to nobody new.
func (f *freezer) replaceCopies(t *text) {
	for _, inner := range t.inner {
		if f.replaceCopies(inner); len(inner.edits) > 0 {
			encoded := base64Encoded.encode(splice.Apply(inner.Rendered, inner.edits))
			t.edits = append(t.edits, splice.Edit{Start: inner.within.start, End: inner.within.end, With: []string{encoded}})
		}
	}
	copies := slices.DeleteFunc(slices.Clone(t.copies), func(c span) bool { return f.byValue[c.decoded].outcome == c.decoded })
	if len(copies) == 0 {
		return
	}

	// Whatever the live string is, keeping it publishes nothing.
	options := slices.Clone(t.edits)
	for _, c := range copies {
		options = append(options, splice.Edit{Start: c.start, End: c.end, With: f.options(t, c)})
	}
	if splice.Yields(t.Rendered, options, t.Live) {
		t.edits = []splice.Edit{{End: len(t.Rendered), With: []string{t.Live}}}
		f.note(t, finding.Kept, "a copy of a frozen password")
		return
	}

	inJSON := isJSON(t.Rendered)
	for _, c := range copies {
		g := f.byValue[c.decoded]
		spelling, held := respell(t, c, g.outcome, inJSON)
		long := len(g.rendered) >= distinctive
		switch {
		case long && (t.InSecret || t.named || held), t.InSecret && assigned(t.Rendered, c):
		case long && g.rotating && sameAround(t, copies):
			// It has an earlier value from this rotation, which nothing else has now.
			t.Resource.Pin()
		case long:
			f.note(t, finding.Risk, "it has a newly rendered value in the place of a frozen password, which was not put there because that would publish it. Move it into a Secret")
			continue
		default:
			continue
		}
		t.edits = append(t.edits, splice.Edit{Start: c.start, End: c.end, With: []string{spelling}})
		f.note(t, finding.Kept, "a copy of a frozen password")
	}
}

// options returns what the live string may have in the place of a copy.
func (f *freezer) options(t *text, c span) []string {
	g := f.byValue[c.decoded]
	all := spellings(g.outcome)
	options := all[:]
	for _, u := range g.uses {
		if u.outcome != g.outcome && len(options) < 64 {
			all := spellings(u.outcome)
			options = append(options, all[:]...)
		}
	}
	return append(options, t.Rendered[c.start:c.end])
}

// respell encodes password as the copy is encoded, and reports whether the live
// string holds it already. A rendered value with no special characters does not
// show its encoding, so the live string or the context must.
func respell(t *text, c span, password string, inJSON bool) (spelling string, held bool) {
	all := spellings(password)
	for e, rendered := range spellings(c.decoded) {
		if rendered == t.Rendered[c.start:c.end] && strings.Contains(t.Live, all[e]) {
			return all[e], true
		}
	}
	held = slices.ContainsFunc(all[:], func(s string) bool { return strings.Contains(t.Live, s) })
	if c.encoding == raw && inJSON {
		return all[jsonEscaped], held
	}
	return all[c.encoding], held
}

// assigned reports whether a copy is the whole value of a DSN's password key.
func assigned(s string, c span) bool {
	before, ok := strings.CutSuffix(s[:c.start], "=")
	return ok && isName(before) && (c.end == len(s) || strings.ContainsRune("; &\r\n", rune(s[c.end])))
}

// sameAround reports whether the live string is the rendered one up to the first
// copy and from the last.
func sameAround(t *text, copies []span) bool {
	return splice.Between(t.Rendered, copies[0].start, copies[len(copies)-1].end, t.Live) != ""
}
