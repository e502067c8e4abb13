package password

import (
	"maps"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/splice"
)

const aCopy = "a copy of a frozen password"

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
		// A new password field passes, but the passwords that it is built from may not.
		if isNew := t.named && u.live == "" && u.rendered == t.Rendered; !isNew {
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
		if g.guess == "" && len(g.rendered) >= distinctive {
			g.guess = guess(t, match)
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

// guess returns what the live string has in the place of a copy, if that is as
// long and nothing else differs.
func guess(t *text, c span) string {
	spelling := splice.Between(t.Rendered, c.start, c.end, t.Live)
	if len(t.Live) == len(t.Rendered) && t.Live[:c.start] == t.Rendered[:c.start] &&
		strings.ReplaceAll(t.Rendered, t.Rendered[c.start:c.end], t.Live[c.start:c.end]) == t.Live {
		spelling = t.Live[c.start:c.end]
	}
	if live := c.encoding.decode(spelling); len(live) == len(c.decoded) {
		return live
	}
	return ""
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
	if t.named && len(t.edits) > 0 {
		return // It has been replaced whole.
	}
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
		options = append(options, splice.Edit{Start: c.start, End: c.end, With: alternatives(t, c, f.byValue[c.decoded])})
	}
	if splice.Yields(t.Rendered, options, t.Live) {
		t.edits = []splice.Edit{{End: len(t.Rendered), With: []string{t.Live}}}
		f.note(t, finding.Kept, aCopy)
		return
	}

	inJSON := isJSON(t.Rendered)
	for _, c := range copies {
		g := f.byValue[c.decoded]
		spelling, held := respell(t, c, g, inJSON)
		switch long := len(g.rendered) >= distinctive; {
		case long && (t.InSecret || t.named || held), t.InSecret && assigned(t.Rendered, c):
		case long && lags(t, copies, g.turn):
			t.Resource.Pin()
		case long || held && len(g.outcome) >= word:
			f.note(t, finding.Risk, "it has a newly rendered value in the place of a frozen password, which cannot safely be put there. Use a Secret, and a password of 12 characters or more")
			if g.turn != nil && !t.Descriptive {
				// Otherwise the value that stays would look as if it lagged.
				g.turn.record(t.Resource)
			}
			continue
		default:
			continue
		}
		t.edits = append(t.edits, splice.Edit{Start: c.start, End: c.end, With: []string{spelling}})
		f.note(t, finding.Kept, aCopy)
	}
}

// spellings returns how a live string may have the password: as any of the
// group's values, in any encoding.
func (g *group) spellings() []string {
	if g.spelled == nil {
		values := map[string]bool{g.outcome: true}
		for _, u := range g.uses {
			values[u.outcome], values[u.live] = true, true
		}
		delete(values, "")
		for _, v := range slices.Sorted(maps.Keys(values)) {
			all := spellings(v)
			g.spelled = append(g.spelled, all[:]...)
		}
		g.spelled = slices.Compact(g.spelled)
	}
	return g.spelled
}

// alternatives returns what may stand in the place of a copy, in a string that stays.
func alternatives(t *text, c span, g *group) []string {
	all := spellings(g.outcome)
	options := append(all[:], t.Rendered[c.start:c.end])
	if g.turn == nil {
		// Copies that disagree each keep their own.
		options = append(options, g.spellings()...)
	}
	return options
}

// respell encodes the password as the copy is encoded, and reports whether the live
// string holds it already. A rendered value with no special characters does not
// show its encoding, so the live string or the context must.
func respell(t *text, c span, g *group, inJSON bool) (spelling string, held bool) {
	all := spellings(g.outcome)
	for e, rendered := range spellings(c.decoded) {
		if rendered == t.Rendered[c.start:c.end] && strings.Contains(t.Live, all[e]) {
			return all[e], true
		}
	}
	held = slices.ContainsFunc(g.spellings(), func(s string) bool { return strings.Contains(t.Live, s) })
	if c.encoding == raw && inJSON {
		return all[jsonEscaped], held
	}
	return all[c.encoding], held
}

// assigned reports whether a copy is the whole value of a password key, in a DSN
// or a configuration file.
func assigned(s string, c span) bool {
	const quotes = `"' `
	key := strings.TrimRight(s[:c.start], quotes)
	return (strings.HasSuffix(key, "=") || strings.HasSuffix(key, ":")) && isName(strings.TrimRight(key[:len(key)-1], quotes)) &&
		(c.end == len(s) || strings.ContainsRune(quotes+";&,\r\n", rune(s[c.end])))
}

// lags reports whether a string missed a rotation. It then has a password that no
// other copy has any more, and is as rendered all around it.
func lags(t *text, copies []span, turn *turn) bool {
	live := splice.Between(t.Rendered, copies[0].start, copies[len(copies)-1].end, t.Live)
	return turn != nil && !t.Descriptive && !turn.done(t.Resource) && len(live) >= distinctive && (len(copies) > 1 || !strings.Contains(live, " "))
}
