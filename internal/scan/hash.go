package scan

import (
	"regexp"
	"slices"
	"strings"
)

var saltedHash = regexp.MustCompile(`\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|\$(?:apr1|1|5|6)\$(?:rounds=\d+\$)?[./A-Za-z0-9]+\$[./A-Za-z0-9]+|\{SSHA\}[+/=A-Za-z0-9]+`)

// hashStarts spare most strings the regular expression.
var hashStarts = []string{"$2$", "$2a$", "$2b$", "$2x$", "$2y$", "$apr1$", "$1$", "$5$", "$6$", "{SSHA}"}

// Hashes finds the salted hashes in s.
func Hashes(s string) []Span {
	hasSign := strings.Contains(s, "$") || strings.Contains(s, "{")
	if !hasSign || !slices.ContainsFunc(hashStarts, func(start string) bool { return strings.Contains(s, start) }) {
		return nil
	}
	var spans []Span
	for _, at := range saltedHash.FindAllStringIndex(s, -1) {
		spans = append(spans, asHash(s, Span{Start: at[0], End: at[1], Value: s[at[0]:at[1]]}))
	}
	return spans
}

// asHash labels a hash with the name before it, which in an htpasswd file is its user.
func asHash(s string, span Span) Span {
	const quotesAndSeparators = " \t:=\"'"
	line := strings.TrimRight(lineBefore(s, span.Start), quotesAndSeparators)
	span.Kind, span.Label = Hash, line[strings.LastIndexAny(line, quotesAndSeparators+",;{[")+1:]
	return span
}

// OnlyHashesOrBlocks reports whether s is PEM blocks, or lines that each have a salted hash.
func OnlyHashesOrBlocks(s string) bool {
	if blocks := PEMs(s); blocks != nil {
		return strings.TrimSpace(blankOut(s, blocks)) == ""
	}
	hashes := Hashes(s)
	return hashes != nil && len(hashes) == len(strings.Fields(s))
}
