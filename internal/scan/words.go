package scan

import (
	"iter"
	"strings"
)

// nearby is as far as the surroundings of a span are read, so that a long line costs no more than a short one.
const nearby = 4096

func lower(c byte) bool        { return 'a' <= c && c <= 'z' }
func upper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func digit(c byte) bool        { return '0' <= c && c <= '9' }
func alphanumeric(c byte) bool { return lower(c) || upper(c) || digit(c) }
func isDigits(s string) bool   { return strings.Trim(s, "0123456789") == "" }

// runs yields the start and the end of each run of wanted bytes.
func runs(s string, wanted func(byte) bool) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(s); start++ {
			end := start
			for end < len(s) && wanted(s[end]) {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// Words returns the runs of letters and digits in s, in lower case.
func Words(s string) []string {
	var words []string
	for start, end := range runs(s, alphanumeric) {
		words = append(words, strings.ToLower(s[start:end]))
	}
	return words
}

// alphanumerics returns s without its signs.
func alphanumerics(s string) string {
	var b strings.Builder
	for start, end := range runs(s, alphanumeric) {
		b.WriteString(s[start:end])
	}
	return b.String()
}

// Whole reports whether a span begins and ends where a word does.
func Whole(s string, span Span) bool {
	begins := span.Start == 0 || !alphanumeric(s[span.Start-1])
	ends := span.End == len(s) || !alphanumeric(s[span.End])
	return begins && ends
}

// restOfLine returns what follows s[:at] in its line.
func restOfLine(s string, at int) string {
	line, _, _ := strings.Cut(s[at:min(len(s), at+nearby)], "\n")
	return strings.TrimSuffix(line, "\r")
}

// lineBefore returns what precedes s[at:] in its line.
func lineBefore(s string, at int) string {
	s = s[max(at-nearby, 0):at]
	return s[strings.LastIndexByte(s, '\n')+1:]
}

// before returns the word that precedes s[at:] in its line, with the signs after it. That is
// `key="` for the value of `a key="b"`.
func before(s string, at int) string {
	from, limit := at, max(at-nearby, 0)
	for from > limit && s[from-1] != '\n' && !alphanumeric(s[from-1]) {
		from--
	}
	for from > limit && alphanumeric(s[from-1]) {
		from--
	}
	return s[from:at]
}

// after returns the signs that follow s[:at] in its line, with the next word. That is `;Port`
// for the first value of `Pwd=a;Port=1`.
func after(s string, at int) string {
	to, limit := at, min(at+nearby, len(s))
	for to < limit && s[to] != '\n' && !alphanumeric(s[to]) {
		to++
	}
	for to < limit && alphanumeric(s[to]) {
		to++
	}
	return strings.TrimSuffix(s[at:to], "\r")
}

// wordBefore is the label of a span that has no name.
func wordBefore(s string, at int) string { return strings.ToLower(alphanumerics(before(s, at))) }
