package scan

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A Scanner finds the parts of strings that may be credentials.
type Scanner struct {
	Call *limits.Call
	// Known has the values whose copies are sought. It may be nil.
	Known *Matcher
	// Whole has those of them that are all of some field. The others may have been cut wrongly.
	Whole map[string]bool
	// InSecret asks also for what looks generated and has no telling name.
	InSecret bool
	// Placeholders are those of the rendered string that stand for a password.
	Placeholders []Span
	// NamesIn returns the names of a certificate, by which it pairs in a bundle. It may be nil.
	NamesIn func(block string) string

	// isLogin is true if all of the string is USER:PASSWORD.
	isLogin bool
}

// Credentials finds the passwords, tokens and salted hashes that a string shows by itself.
func Credentials(call *limits.Call, s string) []Span {
	labelled := slices.DeleteFunc(labeller{call, s, s}.credentials(), func(span Span) bool {
		isPlainToken := span.Kind == Token && !LooksGenerated(span.Value, "")
		return span.Value == "" || isPlainToken || !mayBeCredential(span)
	})
	return merge(Hashes(s), labelled)
}

// Positions returns the offsets at which a password or a token is expected, whatever stands there.
func Positions(call *limits.Call, s string) map[int]bool {
	starts := map[int]bool{}
	for _, span := range (labeller{call, s, s}).credentials() {
		starts[span.Start] = true
	}
	return starts
}

// mayBeCredential is false of password=${DB_PASSWORD}, of usePassword: true and of key: name.
func mayBeCredential(labelled Span) bool {
	switch {
	case labelled.Kind == Token:
		return len(labelled.Value) >= shortestRandom && !strings.Contains(labelled.Value, " ") && !IsExpression(labelled.Value)
	case labelled.Syntax == URL:
		return !IsExpression(labelled.Value)
	}
	return !IsSetting(labelled.Value)
}

// find returns the spans of one string. Where two overlap, the surer one counts.
func (sc Scanner) find(s, other string, placeholders []Span) []Span {
	if s == "" {
		return nil
	}
	spans := PEMs(s)
	rest := blankOut(s, spans)
	labelled := labeller{sc.Call, rest, cmp.Or(other, s)}.credentials()
	if sc.isLogin {
		labelled = login(s)
	}
	spans = merge(spans, Hashes(rest))
	spans = merge(spans, sc.inContext(s, placeholders, labelled))
	copies := sc.copies(rest, labelled)
	spans = merge(spans, sc.wrapped(rest, copies))
	spans = merge(spans, copies)
	return merge(spans, slices.DeleteFunc(labelled, func(span Span) bool { return !mayBeCredential(span) }))
}

// HasCopyInside reports whether s is more than a known value, and has one in it, also in base64.
// A weak one may be there by chance, unless it was drawn.
func (sc Scanner) HasCopyInside(s string, isDrawn func(string) bool) bool {
	isPart := func(match Span) bool {
		return match.Value != s && isCopy(s, match) && (!IsWeak(match.Value) || isDrawn(match.Value))
	}
	if len(sc.Known.Find(s, isPart)) > 0 {
		return true
	}
	return slices.ContainsFunc(Base64Texts(s), func(run Span) bool { return sc.HasCopyInside(run.Value, isDrawn) })
}

// wrapped finds the runs of base64 that have a span inside. A part of a known value is no such run,
// although it may read as one by chance.
func (sc Scanner) wrapped(s string, copies []Span) []Span {
	var spans []Span
	for _, run := range Base64Texts(s) {
		sc.Call.Checkpoint()
		run.Label = wordBefore(s, run.Start)
		isOnlyEncoded := sc.Known.Has(run.Value)
		around, isInCopy := covering(copies, run)
		if isOnlyEncoded || (isInCopy && around.exact) {
			continue
		}
		if len(sc.inside(run).find(run.Value, "", nil)) > 0 {
			spans = append(spans, run)
		}
	}
	return spans
}

// inside returns the Scanner for the text in a run of base64.
func (sc Scanner) inside(run Span) Scanner {
	sc.Placeholders = nil
	sc.isLogin = run.Label == "auth" || run.Label == "basic"
	return sc
}

// copies finds the known values.
func (sc Scanner) copies(s string, labelled []Span) []Span {
	matches := sc.inContext(s, sc.Known.Find(s, func(match Span) bool { return isCopy(s, match) }), labelled)
	matches = slices.DeleteFunc(matches, func(match Span) bool { return isEscapedIn(s, match, labelled) })
	inJSON := len(matches) > 0 && IsJSON(s)
	for i := range matches {
		match := &matches[i]
		if sc.InSecret && match.Kind == Copy && !match.Encoding.IsDigest() && !IsWeak(match.Value) {
			match.Kind = Unnamed
		}
		// A value with no special characters does not show its encoding, but its place may.
		for _, e := range match.expectedEncodings(inJSON) {
			if match.Encoding == Raw && e.Encode(match.Value) == match.Value {
				match.Encoding = e
			}
		}
	}
	return matches
}

// isEscapedIn reports whether a labelled span is a match with more quotes and escapes, as ”'a' is of 'a.
// That span then has the right ends.
func isEscapedIn(s string, match Span, labelled []Span) bool {
	around, ok := covering(labelled, match)
	if !ok || around.length() == match.length() {
		return false
	}
	return strings.Trim(s[around.Start:match.Start]+s[match.End:around.End], quotesAndEscapes) == ""
}

const quotesAndEscapes = `'"\`

func (s Span) expectedEncodings(inJSON bool) []Encoding {
	switch {
	case s.Syntax == URL, s.Syntax == Query:
		return []Encoding{URLEscaped}
	case s.Syntax == XML:
		return []Encoding{XMLEscaped}
	case inJSON, s.Quote == '"':
		return []Encoding{JSONEscaped}
	}
	return nil
}

// isCopy leaves out a short value inside a string, since that may be chance.
func isCopy(s string, match Span) bool {
	const inAWord, betweenWords = 12, 6
	switch {
	case match.length() == len(s), len(match.Value) >= inAWord:
		return true
	case len(match.Value) >= betweenWords:
		return Whole(s, match)
	}
	return false
}

// inContext gives the spans that were found by their text the quotes and the labels that they have.
func (sc Scanner) inContext(s string, spans, labelled []Span) []Span {
	spans = slices.Clone(spans)
	for i := range spans {
		span := &spans[i]
		if span.Kind == Hash {
			continue
		}
		span.exact = sc.Whole[span.Value] || strings.HasPrefix(span.Value, PlaceholderStart)
		takeQuotes(s, span)
		span.Label = wordBefore(s, span.Start)
		label, ok := startingAt(labelled, span.Start)
		if !ok {
			continue
		}
		span.Label, span.User, span.Syntax = label.Label, label.User, label.Syntax
		// Nothing can be learnt from a digest.
		if !span.Encoding.IsDigest() {
			span.Kind = label.Kind
		}
	}
	return merge(nil, spans) // Two may have taken the same quote.
}

func takeQuotes(s string, span *Span) {
	if span.Start == 0 || span.End == len(s) {
		return
	}
	if quote := s[span.End]; quote == s[span.Start-1] && strings.IndexByte(`"'`, quote) >= 0 {
		span.Start, span.End, span.Quote = span.Start-1, span.End+1, quote
	}
}

// IsJSON reports whether s is a JSON object or list.
func IsJSON(s string) bool {
	s = strings.TrimSpace(s)
	return strings.IndexAny(s, "{[") == 0 && json.Valid([]byte(s))
}
