package scan

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// shortestRandom is the least that can be told from a word.
const shortestRandom = 8

// IsDocument reports whether a field's two values have parts, and are not one value each. It is
// true of a URL, a file and "Bearer Lq8vN2xTz5Rk", and false of "Lq8v;pwd=N2xT" beside "Hd4s;B9cYf6Jp".
func IsDocument(call *limits.Call, rendered, live string) bool {
	if !utf8.ValidString(rendered) || !utf8.ValidString(live) {
		return false
	}
	if rendered == live {
		return hasStructure(live) || len(Credentials(call, live)) > 0
	}
	if hasStructure(rendered) || hasStructure(live) {
		return true
	}
	hasCredential := len(Credentials(call, rendered))+len(Credentials(call, live)) > 0
	switch {
	case rendered == "":
		return hasCredential || strings.Contains(live, " ")
	case strings.ContainsAny(rendered, " :;,=&|<") && shareAWord(rendered, live):
		return true
	}
	// Random signs can spell a label, but then both values have the generator's length.
	return hasCredential && len(rendered) != len(live)
}

func hasStructure(s string) bool {
	s = strings.TrimSpace(s)
	return strings.Contains(s, "\n") || strings.Contains(s, "://") || MayContainPEM(s) || IsJSON(s) || Hashes(s) != nil
}

func shareAWord(a, b string) bool {
	theirs := vocabularyOf(b)
	for start, end := range runs(a, alphanumeric) {
		if end-start >= 3 && theirs[a[start:end]] {
			return true
		}
	}
	return false
}

// A vocabulary has the words of a string, to tell which of another's it shares.
type vocabulary map[string]bool

func vocabularyOf(s string) vocabulary {
	words := vocabulary{}
	for start, end := range runs(s, alphanumeric) {
		words[entry(s, start, end)] = true
	}
	return words
}

func (v vocabulary) has(s string, start, end int) bool { return v[entry(s, start, end)] }

// entry takes a short word with the signs beside it, since two random values may have it by chance.
func entry(s string, start, end int) string {
	if end-start >= 3 {
		return s[start:end]
	}
	return strings.Trim(s[max(start-1, 0):min(end+1, len(s))], "\r\n\x00")
}

// differences finds what looks generated in each of two strings, where the other has something else.
func (sc Scanner) differences(rendered, live string) (inRendered, inLive []Span) {
	inRendered, inLive = sc.gaps(rendered, live), sc.gaps(live, rendered)
	if len(inRendered) != len(inLive) {
		return sc.generatedGaps(rendered, inRendered), sc.generatedGaps(live, inLive)
	}
	// The gaps probably belong together, and each tells something of the other.
	var keptRendered, keptLive []Span
	for i := range inRendered {
		r, l := inRendered[i], inLive[i]
		if narrowR, narrowL := withoutWords(r), withoutWords(l); narrowR != r && narrowL != l {
			r, l = narrowR, narrowL
		}
		if LooksGenerated(r.Value, l.Value) {
			keptRendered = appendUnnamed(keptRendered, rendered, r)
		}
		if LooksGenerated(l.Value, r.Value) {
			keptLive = appendUnnamed(keptLive, live, l)
		}
	}
	return keptRendered, keptLive
}

func (sc Scanner) generatedGaps(s string, gaps []Span) (spans []Span) {
	for _, gap := range gaps {
		if sc.Known.withSameAlphanumerics(gap.Value) == "" {
			gap = withoutWords(gap)
		}
		if LooksGenerated(gap.Value, "") {
			spans = appendUnnamed(spans, s, gap)
		}
	}
	return spans
}

// appendUnnamed leaves out a user's name, which must show as a change however it looks.
func appendUnnamed(spans []Span, s string, gap Span) []Span {
	isURLUser := strings.HasSuffix(s[:gap.Start], "://") && strings.HasPrefix(s[gap.End:], ":")
	gap.Kind, gap.Label = Unnamed, wordBefore(s, gap.Start)
	if isURLUser || IsUserName(gap.Label) {
		return spans
	}
	takeQuotes(s, &gap)
	return append(spans, read(s, gap))
}

// gaps returns what s has in each line between the words that the other string has too.
func (sc Scanner) gaps(s, other string) []Span {
	shared := vocabularyOf(other)
	other = "\n" + strings.ReplaceAll(other, "\r", "") + "\n"
	var gaps []Span
	for lineStart, lineEnd := range runs(s, func(c byte) bool { return c != '\n' && c != '\r' }) {
		line, from := s[lineStart:lineEnd], lineStart
		for start, end := range runs(line, alphanumeric) {
			sc.Call.Checkpoint()
			if shared.has(s, lineStart+start, lineStart+end) {
				gaps = sc.appendGap(gaps, s, other, from, lineStart+start)
				from = lineStart + end
			}
		}
		gaps = sc.appendGap(gaps, s, other, from, lineEnd)
	}
	return gaps
}

// appendGap takes the signs at either end for syntax, if the other string has them there too.
func (sc Scanner) appendGap(gaps []Span, s, other string, start, end int) []Span {
	if end-start < shortestRandom {
		return gaps
	}
	isSyntax := func(sign byte, withItsWord string) bool {
		sc.Call.Checkpoint()
		return !alphanumeric(sign) && strings.Contains(other, withItsWord)
	}
	for start < end && isSyntax(s[start], orLineStart(before(s, start+1))) {
		start++
	}
	for start < end && isSyntax(s[end-1], orLineEnd(after(s, end-1))) {
		end--
	}
	if end-start < shortestRandom || shortWords.MatchString(s[start:min(end, start+nearby)]) {
		return gaps
	}
	return append(gaps, Span{Start: start, End: end, Value: s[start:end]})
}

// orLineStart and orLineEnd give signs that have no word beside them the end of their line instead.
func orLineStart(signs string) string {
	if alphanumerics(signs) == "" {
		return "\n" + signs
	}
	return signs
}

func orLineEnd(signs string) string {
	if alphanumerics(signs) == "" {
		return signs + "\n"
	}
	return signs
}

var (
	// shortWords is an edit such as pg://app: or host=db, which has too many signs to read as words.
	shortWords    = regexp.MustCompile(`^[^A-Za-z0-9]*(?:[a-z]{1,7}[ _.:/=?&@-]+)+[a-z]{0,7}$`)
	leadingWords  = regexp.MustCompile(`^(?:["'<]?[a-z][a-z0-9_.@-]{2,}["']?[:=,;|> \t]+["']?)+`)
	trailingWords = regexp.MustCompile(`(?:["']?[@:;,/& \t]+[a-z][a-z0-9.-]{2,})+$`)
)

// withoutWords takes from a gap the words that were edited right beside a value: bob:VALUE@host.
func withoutWords(gap Span) Span {
	if len(gap.Value) > nearby {
		return gap
	}
	leading := len(leadingWords.FindString(gap.Value))
	trailing := len(trailingWords.FindString(gap.Value[leading:]))
	return Span{Start: gap.Start + leading, End: gap.End - trailing, Value: gap.Value[leading : len(gap.Value)-trailing]}
}

// hasRandomDifference reports whether two masked strings still differ in something that looks generated.
func hasRandomDifference(call *limits.Call, rendered, live string) bool {
	// A short suffix, as in app-x7k2p, shows only beside a value of the same length.
	if len(rendered) == len(live) && !mostlyDiffer(rendered, live) && MayBeGenerated(rendered, live) {
		return true
	}
	shared := vocabularyOf(live)
	for from, to := range runs(rendered, func(c byte) bool { return c > ' ' }) {
		call.Checkpoint()
		var unshared strings.Builder
		for start, end := range runs(rendered[from:to], alphanumeric) {
			if !shared.has(rendered, from+start, from+end) {
				unshared.WriteString(rendered[from+start : from+end])
			}
		}
		if LooksGenerated(unshared.String(), "") {
			return true
		}
	}
	return false
}

// counterpart returns what the string to has in the place of a span of from: the text between the
// same two words. It gives up if what precedes the span is there twice.
func counterpart(from string, span Span, to string) (Span, bool) {
	start, ok := samePlace(from, span.Start, to)
	if !ok {
		return Span{}, false
	}
	rest := restOfLine(to, start)
	length := len(rest)
	if follower := after(from, span.End); follower != "" {
		length = indexOfFollower(rest, follower)
	}
	if length < 0 {
		return Span{}, false
	}
	found := Span{Start: start, End: start + length, Label: span.Label, Syntax: span.Syntax, Encoding: span.Encoding}
	if span.Kind == Wrapped {
		found.Kind, found.Value = Wrapped, Base64.Decode(rest[:length])
		return found, readable(found.Value)
	}
	if span.Encoding == JSONEscaped || span.Encoding == OddlyEscaped {
		found.Encoding = Raw // Its own quotes decide.
	}
	found = read(to, found)
	return found, !IsSetting(found.Value)
}

func indexOfFollower(rest, follower string) int {
	if alphanumerics(follower) != "" {
		return strings.Index(rest, follower)
	}
	// These signs close the line.
	if !strings.HasSuffix(rest, follower) {
		return -1
	}
	return len(rest) - len(follower)
}

// samePlace returns the offset of to that follows the same text as an offset of from. It takes as
// many words of the line as are needed to tell the place from others.
func samePlace(from string, at int, to string) (int, bool) {
	if at == 0 {
		return 0, true
	}
	const mostWords = 8
	start := at
	for range mostWords {
		start -= len(before(from, start))
		anchor := from[start:at]
		if anchor != "" && occursOnce(from, anchor) && occursOnce(to, anchor) {
			return strings.Index(to, anchor) + len(anchor), true
		}
	}
	return 0, false
}

// occursOnce stops at the second match, where strings.Count would read all of a repetitive file.
func occursOnce(s, text string) bool {
	_, rest, found := strings.Cut(s, text)
	return found && !strings.Contains(rest, text)
}
