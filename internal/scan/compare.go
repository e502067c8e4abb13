package scan

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Comparison is a rendered string and its live one, taken apart.
type Comparison struct {
	// Parts has one for each span of the rendered string, in order. Gone has the other live spans.
	Parts, Gone []Part
	// Rest and LiveRest are the two strings without their spans, if they differ.
	Rest, LiveRest string
	// Unclear is true if the rest differs, and that may be by a part of a credential.
	Unclear bool
}

// A Part is a rendered span beside its live partner. Either may be the zero Span.
type Part struct {
	Rendered, Live Span
	// Inside compares the two texts, if the part is base64.
	Inside *Comparison
	// WithItsUser is true of a part that has gone because its user's entry has.
	WithItsUser bool
}

// A side is one of the two strings, with its spans.
type side struct {
	text  string
	spans []Span
	// owners has one for each span, once it is needed.
	owners []owner
}

// Compare finds the spans of both strings, and pairs them.
func (sc Scanner) Compare(rendered, live string) *Comparison {
	r := &side{text: rendered, spans: sc.find(rendered, live, sc.Placeholders)}
	l := &side{text: live, spans: r.spans}
	if rendered != live || len(sc.Placeholders) > 0 {
		l.spans = sc.find(live, rendered, nil)
		sc.addDifferences(r, l)
	}
	c := &Comparison{}
	if len(r.spans)+len(l.spans) == 0 && !sc.InSecret {
		return c
	}

	partners := sc.pair(r, l)
	if sc.addCounterparts(r, l, partners) {
		partners = sc.pair(r, l)
	}
	c.Unclear = sc.fitEnds(r, l, partners)

	for i, span := range r.spans {
		part := Part{Rendered: span}
		if j := partners[i]; j != none {
			part.Live = l.spans[j]
		}
		c.Parts = append(c.Parts, sc.complete(part))
	}
	paired := pairedLive(l, partners)
	left := sc.leavers(r, l, partners, paired)
	for j, span := range l.spans {
		if !paired[j] {
			c.Gone = append(c.Gone, sc.complete(Part{Live: span, WithItsUser: left[j]}))
		}
	}

	if rendered != live && rendered != "" && live != "" {
		c.Rest, c.LiveRest = Mask(rendered, r.spans), Mask(live, l.spans)
		if sc.InSecret && c.Rest != c.LiveRest && hasRandomDifference(sc.Call, c.Rest, c.LiveRest) {
			c.Unclear = true
		}
	}
	return c
}

func (sc Scanner) addDifferences(r, l *side) {
	if !sc.InSecret {
		return
	}
	if len(r.spans) == len(l.spans) && Mask(r.text, r.spans) == Mask(l.text, l.spans) {
		return
	}
	inRendered, inLive := sc.differences(blankOut(r.text, r.spans), blankOut(l.text, l.spans))
	r.addApart(inRendered)
	l.addApart(inLive)
}

// addApart leaves out a span that only signs part from a labelled one. That is rather a piece of it.
func (s *side) addApart(spans []Span) {
	all := merge(s.spans, spans)
	s.spans = all[:0:0]
	for i, span := range all {
		if _, isNew := startingAt(spans, span.Start); isNew && i > 0 {
			previous := all[i-1]
			between := s.text[previous.End:span.Start]
			if previous.Syntax != NoSyntax && !previous.exact && alphanumerics(between) == "" && !strings.ContainsAny(between, " \n") {
				continue
			}
		}
		s.spans = append(s.spans, span)
	}
}

// addCounterparts gives each side a span where only the other has one, so that a blank, a fallback
// or a stale value needs no rule of its own. It reports whether it has added any.
func (sc Scanner) addCounterparts(r, l *side, partners []int) bool {
	var aloneInRendered, aloneInLive []Span
	for i, j := range partners {
		if j == none {
			aloneInRendered = append(aloneInRendered, r.spans[i])
		}
	}
	for j, paired := range pairedLive(l, partners) {
		if !paired {
			aloneInLive = append(aloneInLive, l.spans[j])
		}
	}
	before := len(r.spans) + len(l.spans)
	l.spans = merge(l.spans, sc.counterparts(r.text, aloneInRendered, l.text))
	r.spans = merge(r.spans, sc.counterparts(l.text, aloneInLive, r.text))
	return len(r.spans)+len(l.spans) > before
}

// pairedLive reports, for each live span, whether it has a partner.
func pairedLive(l *side, partners []int) []bool {
	paired := make([]bool, len(l.spans))
	for _, j := range partners {
		if j != none {
			paired[j] = true
		}
	}
	return paired
}

func (sc Scanner) counterparts(from string, spans []Span, to string) (found []Span) {
	for _, span := range spans {
		sc.Call.Checkpoint()
		if span.Kind == Hash || IsPEM(span.Value) {
			continue
		}
		if other, ok := counterpart(from, span, to); ok {
			found = append(found, other)
		}
	}
	slices.SortFunc(found, byStart)
	return found
}

// complete reads what is inside a part.
func (sc Scanner) complete(part Part) Part {
	sc.Call.Checkpoint()
	switch {
	case part.Rendered.Kind == Wrapped:
		part.Inside = sc.inside(part.Rendered).Compare(part.Rendered.Value, part.Live.Value)
	case part.Live.Kind == Wrapped:
		part.Inside = sc.inside(part.Live).Compare("", part.Live.Value)
	default:
		part.Rendered, part.Live = sc.recognise(part.Rendered), sc.recognise(part.Live)
	}
	return part
}

// recognise gives a span the known value that it spells with other signs, as a\:b does a:b in a pgpass file.
func (sc Scanner) recognise(span Span) Span {
	if span.exact || span.Kind == Hash || IsPEM(span.Value) {
		return span
	}
	if like := sc.Known.withSameAlphanumerics(span.Value); like != "" && like != span.Value {
		span.Value, span.Encoding = like, OddlyEscaped
	}
	return span
}

// UserChanges reports whether the two spans name different users. A blank live name is no user.
func (p Part) UserChanges() bool {
	// A URL always has a place for the name, so there an empty one is a change too.
	saysWhose := p.Rendered.User != "" || p.Rendered.Syntax == URL
	return saysWhose && !value.BlankText(p.Live.User) && p.Rendered.User != p.Live.User
}

// Respelled reports whether the live text would be wrong in the rendered place, whose own text is given.
// Quotes alone do not show that, because toYaml sets them only where a value needs them.
func (p Part) Respelled(renderedText string) bool {
	r, l := p.Rendered, p.Live
	switch {
	case r.Newline != l.Newline:
		return true
	case r.Syntax != l.Syntax && r.Syntax != NoSyntax && l.Syntax != NoSyntax:
		return true
	case r.Value == "", r.Quote != 0, l.Quote != 0:
		return false
	case r.Encoding == l.Encoding, r.Encoding.usesBackslashes(), l.Encoding.usesBackslashes():
		return false
	case r.Encoding == Raw && l.Encoding == URLEscaped:
		return false // The template may escape only signs that this value lacks.
	}
	// A value with no special characters fits several encodings.
	return l.Encoding.Encode(r.Value) != renderedText
}
