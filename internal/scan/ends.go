package scan

import (
	"regexp"
	"strings"
	"sync"
)

// fitEnds makes sure that the spans of each pair have all of their values. A sign in a password
// can look like a quote or a separator, and the piece beyond it would pass for an edit of the rest.
// A pair whose ends cannot be told is parted. It reports whether some doubt remains.
func (sc Scanner) fitEnds(r, l *side, partners []int) (unclear bool) {
	inRendered := sync.OnceValue(func() vocabulary { return vocabularyOf(r.text) })
	inLive := sync.OnceValue(func() vocabulary { return vocabularyOf(l.text) })
	for i, j := range partners {
		sc.Call.Checkpoint()
		if j == none {
			continue
		}
		rendered, live := margins{side: r, i: i}, margins{side: l, i: j}
		if rendered.span().Value == live.span().Value || sameSurroundings(rendered, live) {
			continue
		}
		rendered.reach(inLive())
		live.reach(inRendered())
		dropCommonText(&rendered, &live)
		rendered.takeInQuotes()
		live.takeInQuotes()

		switch fit(rendered, live) {
		case doubtful:
			unclear = true
		case apart:
			partners[i] = none
		case sure:
		}
	}
	return unclear
}

// A verdict says how well the ends of two spans fit.
type verdict int

const (
	sure verdict = iota
	// doubtful takes the margins for an edit, which a second render must confirm.
	doubtful
	apart
)

func fit(a, b margins) verdict {
	bothQuoted := a.span().Quote != 0 && b.span().Quote != 0
	switch {
	case a.shrinkTo(b), b.shrinkTo(a):
		return sure
	case haveOneWidth(a, b) && !haveOneLength(a, b) && !a.span().exact && !b.span().exact:
		a.takeIn()
		b.takeIn()
		return sure
	case a.isCertain() && b.isCertain():
		return sure
	case a.hasOnlySigns() && b.hasOnlySigns() && sameBeyondMargins(a, b):
	case haveOneLength(a, b) && bothQuoted:
		return sure
	case haveOneLength(a, b):
		return doubtful
	case a.span().Value != "" && a.mayBeEdit() && b.mayBeEdit():
		return doubtful
	}
	takeInUncertain(a, b)
	switch {
	case sameSurroundings(a, b):
		return sure
	case haveOneLength(a, b):
		return doubtful
	}
	return apart
}

// margins are the texts beside a span that the other string does not have there. Each is an edit,
// or a piece of the value.
type margins struct {
	*side

	i                  int
	leading, following string
}

func (m margins) span() Span { return m.spans[m.i] }

func (m margins) cut(start, end int) {
	span := m.span()
	span.Start, span.End, span.exact = start, end, false
	if span.Quote != 0 && span.Encoding == JSONEscaped {
		span.Encoding = Raw
	}
	m.spans[m.i] = read(m.text, span)
}

func sameSurroundings(a, b margins) bool {
	inA, inB := a.span(), b.span()
	sameStart := bothNamed(inA, inB) || before(a.text, inA.Start) == before(b.text, inB.Start)
	return sameStart && after(a.text, inA.End) == after(b.text, inB.End)
}

func sameBeyondMargins(a, b margins) bool {
	return after(a.text, a.span().End+len(a.following)) == after(b.text, b.span().End+len(b.following))
}

// hasOnlySigns is true of margins that a value with no quotes has more likely lost than a document gained.
func (m margins) hasOnlySigns() bool {
	return m.span().Quote == 0 && alphanumerics(m.leading+m.following) == "" && !strings.Contains(m.following, " ")
}

func bothNamed(a, b Span) bool { return a.Syntax != NoSyntax && b.Syntax != NoSyntax }

// haveOneLength shows that neither value is cut short, since one generator gives one length.
func haveOneLength(a, b margins) bool { return len(a.span().Value) == len(b.span().Value) }

// haveOneWidth shows that the margins belong to the values, in the same way.
func haveOneWidth(a, b margins) bool {
	width := func(m margins) int { return len(m.leading) + m.span().length() + len(m.following) }
	// A host that changes with the password may make up for its length.
	return width(a) == width(b) && (a.following == "" || b.following == "" || !trailingWords.MatchString(a.following))
}

// reach sets the margins to all of the line as far as the next span, or the next word that the other string has.
func (m *margins) reach(shared vocabulary) {
	m.leading, m.following = m.around(m.i)
	at := m.span().End
	for start, end := range runs(m.following, alphanumeric) {
		if shared.has(m.text, at+start, at+end) {
			m.following = m.following[:start]
			break
		}
	}
	from, at := 0, m.span().Start-len(m.leading)
	for start, end := range runs(m.leading, alphanumeric) {
		if shared.has(m.text, at+start, at+end) {
			from = end
		}
	}
	m.leading = m.leading[from:]
}

func dropCommonText(a, b *margins) {
	if bothNamed(a.span(), b.span()) {
		a.leading, b.leading = "", ""
	}
	for a.leading != "" && b.leading != "" && a.leading[0] == b.leading[0] {
		a.leading, b.leading = a.leading[1:], b.leading[1:]
	}
	for a.following != "" && b.following != "" && a.following[len(a.following)-1] == b.following[len(b.following)-1] {
		a.following, b.following = a.following[:len(a.following)-1], b.following[:len(b.following)-1]
	}
}

// takeInQuotes adds the margins that are only quotes and escapes, which are no edit. A value that
// starts with a quote is found one sign too early or too late.
func (m *margins) takeInQuotes() {
	start, end := m.span().Start, m.span().End
	if strings.Trim(m.leading, quotesAndEscapes) == "" {
		start, m.leading = start-len(m.leading), ""
	}
	if strings.Trim(m.following, quotesAndEscapes) == "" {
		end, m.following = end+len(m.following), ""
	}
	if end-start > m.span().length() {
		m.cut(start, end)
	}
}

// afterQuotes is what a document may gain or lose after a quoted value.
var afterQuotes = regexp.MustCompile(`^(?:[ \t]|[,;}\])]+(?:[ \t"{]|$))`)

// isCertain reports whether the margins are no part of the value.
func (m margins) isCertain() bool {
	span := m.span()
	switch {
	case span.exact, span.Value == "", span.Kind >= Hash, IsPEM(span.Value):
		return true
	case m.leading != "":
		return false
	case span.Syntax == URL:
		return !strings.Contains(untilEndOfURL(strings.TrimPrefix(restOfLine(m.text, span.End), "@")), "@")
	}
	return span.Syntax == Login || m.following == ""
}

// mayBeEdit reports whether what follows a span is what a document may well gain or lose.
func (m margins) mayBeEdit() bool {
	span := m.span()
	switch {
	case m.isCertain():
		return true
	case m.leading != "":
		return false
	case span.Quote != 0, span.Syntax == JSON:
		return afterQuotes.MatchString(m.following)
	}
	return nextSetting.MatchString(restOfLine(m.text, span.End))
}

// shrinkTo takes from a span the signs that an exact partner has around it, as in Pwd={VALUE}.
func (m margins) shrinkTo(partner margins) bool {
	span := m.span()
	inside, hasLeading := strings.CutPrefix(span.In(m.text), partner.leading)
	inside, hasFollowing := strings.CutSuffix(inside, partner.following)
	if span.exact || !partner.span().exact || partner.leading+partner.following == "" || !hasLeading || !hasFollowing {
		return false
	}
	start := span.Start + len(partner.leading)
	m.cut(start, start+len(inside))
	return true
}

func (m margins) takeIn() { m.cut(m.span().Start-len(m.leading), m.span().End+len(m.following)) }

// takeInUncertain adds the margins to the spans that are not certain, less the plain words that
// both have at their far ends.
func takeInUncertain(a, b margins) {
	aIsCertain, bIsCertain := a.isCertain(), b.isCertain()
	if leadingWords.MatchString(a.leading) && leadingWords.MatchString(b.leading) {
		a.leading, b.leading = leadingWords.ReplaceAllString(a.leading, ""), leadingWords.ReplaceAllString(b.leading, "")
	}
	if trailingWords.MatchString(a.following) && trailingWords.MatchString(b.following) {
		a.following, b.following = trailingWords.ReplaceAllString(a.following, ""), trailingWords.ReplaceAllString(b.following, "")
	}
	if !aIsCertain {
		a.takeIn()
	}
	if !bIsCertain {
		b.takeIn()
	}
}
