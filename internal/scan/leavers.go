package scan

import (
	"slices"
	"strings"
)

// leavers reports, for each live span, whether it has gone because its user's entry has. The
// string must still have another credential, or else it may just have been rendered badly.
//
// An entry that only a section or a label names may also have been renamed, so it does not count
// while a new credential comes. A token with no user may be an encryption key, and never counts.
func (sc Scanner) leavers(r, l *side, partners []int, paired []bool) []bool {
	left := make([]bool, len(l.spans))
	if l.owners == nil || !slices.Contains(paired, false) {
		return left
	}
	remains, comes := false, false
	for i, span := range r.spans {
		if span.Kind != Copy || span.exact {
			remains = remains || partners[i] != none
			comes = comes || partners[i] == none
		}
	}
	words := map[string]bool{}
	for _, word := range Words(r.text) {
		words[word] = true
	}
	isGone := func(name string) bool {
		return slices.ContainsFunc(Words(name), func(word string) bool { return !words[word] })
	}
	lineIsEntry := l.eachLineHasASpan()
	for j, span := range l.spans {
		sc.Call.Checkpoint()
		switch {
		case paired[j], IsPasswordName(span.User), IsTokenName(span.User):
		case span.User != "":
			left[j] = isGone(span.User) && (remains || comes)
		case span.Kind == Token, comes, !remains:
		default:
			left[j] = isGone(l.owners[j].entry) || (lineIsEntry && isGone(Stem(span.Label)))
		}
	}
	return left
}

// eachLineHasASpan is true of a list of users, such as a pgpass file, and false of a file of settings.
func (s *side) eachLineHasASpan() bool {
	for line := range strings.Lines(Mask(s.text, s.spans)) {
		line = strings.TrimSpace(line)
		isHeading := line == "" || strings.IndexByte("#;[", line[0]) >= 0 || strings.HasSuffix(line, ":")
		if !isHeading && !strings.Contains(line, "\x00") {
			return false
		}
	}
	return true
}
