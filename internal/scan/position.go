package scan

import (
	"regexp"
	"slices"
	"strings"
)

// Positions finds the salted hashes in s, and the passwords of its URLs, DSNs,
// flags and lines. Templates often fail to escape a password, so its end is
// ambiguous unless it is a known one.
func Positions(s string, known *Matcher) []Span {
	if !MayContainPassword(s) {
		return nil
	}
	keys, _ := keyPasswords(s, known)
	return Merge(Merge(Hashes(s), urlPasswords(s, known)), keys)
}

// BlankKeys finds the passwords of DSNs, flags and lines that are blank. Those are no positions
// by themselves, since a file may have keys that nobody uses.
func BlankKeys(s string, known *Matcher) []Span {
	_, blanks := keyPasswords(s, known)
	return blanks
}

var saltedHash = regexp.MustCompile(`\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|\$(?:apr1|1|5|6)\$(?:rounds=\d+\$)?[./A-Za-z0-9]+\$[./A-Za-z0-9]+|\{SSHA\}[+/=A-Za-z0-9]+`)

// hashStarts spare most strings the regular expression.
var hashStarts = []string{"$2$", "$2a$", "$2b$", "$2x$", "$2y$", "$apr1$", "$1$", "$5$", "$6$", "{SSHA}"}

// Hashes finds the salted hashes in s.
func Hashes(s string) []Span {
	if !slices.ContainsFunc(hashStarts, func(start string) bool { return strings.Contains(s, start) }) {
		return nil
	}
	var spans []Span
	from := 0
	for _, at := range saltedHash.FindAllStringIndex(s, -1) {
		spans = append(spans, Span{Start: at[0], End: at[1], Kind: Hash, Label: lastLine(s[from:at[0]]), Value: s[at[0]:at[1]]})
		from = at[1]
	}
	return spans
}

// lastLine returns the label of a hash that follows s, which names its user.
func lastLine(s string) string {
	return strings.TrimLeft(s[strings.LastIndexByte(s, '\n')+1:], " \t,;")
}
