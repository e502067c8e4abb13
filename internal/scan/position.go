package scan

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Positions finds the salted hashes in s, and the passwords of its URLs, DSNs,
// flags and lines. Templates often fail to escape a password, so its end is
// ambiguous unless it is a known one.
func Positions(s string, known *Matcher) []Span {
	if known.budget.Spend(2 * len(s)); !MayHoldPassword(s) {
		return nil
	}
	known.budget.Spend(10 * len(s))
	return Merge(Merge(Hashes(known.budget, s), urlPasswords(s, known)), keyPasswords(s, known))
}

var saltedHash = regexp.MustCompile(`\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|\$(?:apr1|1|5|6)\$(?:rounds=\d+\$)?[./A-Za-z0-9]+\$[./A-Za-z0-9]+|\{SSHA\}[+/=A-Za-z0-9]+`)

// Hashes finds the salted hashes in s.
func Hashes(b *budget.Budget, s string) []Span {
	b.Spend(4 * len(s))
	candidates := 0
	for _, start := range [...]string{"$2$", "$2a$", "$2b$", "$2x$", "$2y$", "$apr1$", "$1$", "$5$", "$6$", "{SSHA}"} {
		candidates += strings.Count(s, start)
	}
	if candidates == 0 {
		return nil
	}
	b.Hold(candidates * spanSize)
	var spans []Span
	from := 0
	for _, at := range saltedHash.FindAllStringIndex(b.Scan(s), -1) {
		spans = append(spans, Span{Start: at[0], End: at[1], Kind: Hash, Label: lastLine(s[from:at[0]]), Value: s[at[0]:at[1]]})
		from = at[1]
	}
	return spans
}

// lastLine returns the label of a hash that follows s, which names its user.
func lastLine(s string) string {
	return strings.TrimLeft(s[strings.LastIndexByte(s, '\n')+1:], " \t,;")
}

func urlPasswords(s string, known *Matcher) []Span {
	if !strings.Contains(s, "@") {
		return nil
	}
	if m := mySQL(known.budget, s); m != nil {
		return []Span{{Start: m[4], End: m[5], Kind: Key, Label: s[m[2]:m[3]], Value: s[m[4]:m[5]]}}
	}
	var spans []Span
	for at := 0; ; {
		i := strings.Index(s[at:], "://")
		if i < 0 {
			return spans
		}
		at += i + len("://")
		rest, _, _ := strings.Cut(s[at:], "://")
		colon := strings.IndexAny(rest, ":/ \t\r\n\"")
		if colon < 0 || rest[colon] != ':' {
			continue
		}
		if found, ok := userinfoPassword(rest[colon+1:], known); ok {
			known.budget.Hold(spanSize)
			found.Kind, found.Label, found.Start = URL, rest[:colon], at+colon+1
			found.End += found.Start
			spans, at = append(spans, found), found.End
		}
	}
}

var (
	mySQLDSN = regexp.MustCompile(`^([\w.-]+):([^/].*)@(?:tcp|unix)\(`)
	port     = regexp.MustCompile(`^(?:[0-9]+[/?#,;]|[0-9a-f:]*\])`)
)

// mySQL matches the user:password@tcp(host) of Go's driver.
func mySQL(b *budget.Budget, s string) []int {
	if !strings.Contains(s, "@tcp(") && !strings.Contains(s, "@unix(") {
		return nil
	}
	return mySQLDSN.FindStringSubmatchIndex(b.Scan(s))
}

// maxEscaped is the length of the longest generated password, escaped.
const maxEscaped = 3*1024 + 1

// userinfoPassword reads what follows "scheme://user:".
func userinfoPassword(s string, known *Matcher) (Span, bool) {
	if strings.HasPrefix(s, "<no value>@") {
		return Span{End: len("<no value>"), Encoding: URLEscaped}, true
	}
	var decoded prefixDecoder
	end, open := -1, true
	for i := 0; i < min(len(s), maxEscaped) && s[i] != '\n'; i++ {
		switch s[i] {
		case '@':
			if password := decoded.of(s[:i]); known.Has(password) {
				return Span{End: i, Value: password, Encoding: urlEncodingOf(s[:i])}, true
			}
			if known.Has(s[:i]) {
				return Span{End: i, Value: s[:i]}, true
			}
			if open {
				end = i
			}
		case '/', '?', '#':
			// After the host, an @ belongs to the path or the query.
			open = open && end < 0
		case ' ', '\t', '"':
			open = false
		}
	}
	if end < 0 || find(known.budget, port, s[:end]) != nil {
		return Span{}, false
	}
	found := Span{End: end, Encoding: urlEncodingOf(s[:end])}
	found.Value = value.NonBlank(found.Encoding.Decode(s[:end]))
	return found, true
}

// A prefixDecoder unescapes longer and longer parts of a URL, each byte once.
type prefixDecoder struct {
	decoded strings.Builder
	read    int
	broken  bool
}

// of returns "" if the prefix is not escaped. No escape may span two calls.
func (d *prefixDecoder) of(prefix string) string {
	more, err := url.PathUnescape(prefix[d.read:])
	d.decoded.WriteString(more)
	if d.read, d.broken = len(prefix), d.broken || err != nil; d.broken {
		return ""
	}
	return d.decoded.String()
}

// urlEncodingOf assumes that a URL's password is escaped unless it shows that it
// is not.
func urlEncodingOf(s string) Encoding {
	if s != "" && (URLEscaped.Decode(s) == "" || !strings.Contains(s, "%") && URLEscaped.Encode(s) != s) {
		return Raw
	}
	return URLEscaped
}

var (
	assignment = regexp.MustCompile(`^["']?(?:[ \t]+=[ \t]*|=|:[ \t]*)["']?`)
	argument   = regexp.MustCompile(`^[ \t]+["']?`)
	bareEnd    = regexp.MustCompile(`\s|[;&,](?:\w+|[A-Z]\w*(?: \w+)+)=|;$|"[,}]`)
	// A bare value is sure to end where its line does, or before another key or flag.
	sureEnd   = regexp.MustCompile(`^(?:[ \t;]*(?:[\r\n]|$)|"[,}]|[ \t;&,]+(?:--?[a-z]|\w+(?: \w+)*=))`)
	quotedEnd = map[byte]*regexp.Regexp{'"': regexp.MustCompile(`^(?:\\.|[^"\\\n])*`), '\'': regexp.MustCompile(`^[^'\n]*`)}
)

// keyPasswords finds what follows password=, password: and --password.
func keyPasswords(s string, known *Matcher) []Span {
	var spans []Span
	inName := func(c byte) bool { return alphanumeric(c) || c == '_' || c == '-' || c == '.' }
	for at := 0; ; {
		i := nextPassword(s[at:])
		if i < 0 {
			return spans
		}
		start, end := at+i, at+i
		for start > at && inName(s[start-1]) {
			start--
		}
		for end < len(s) && inName(s[end]) {
			end++
		}
		known.budget.Spend(4 * budget.Lookup)
		name, sign := s[start:end], []int(nil)
		if IsPasswordName(name) || IsPasswordFlag(name) {
			sign = find(known.budget, assignment, s[end:])
		}
		if sign == nil && IsPasswordFlag(name) {
			sign = find(known.budget, argument, s[end:])
		}
		if at = end; sign == nil {
			continue
		}
		at += sign[1]
		found := keyValue(s, at, start > 0 && (s[start-1] == '?' || s[start-1] == '&'), known)
		// What is shorter is the syntax of a document, such as | or {{.
		if len(found.Value) > 2 && found.Value != "null" && !strings.HasPrefix(found.Value, "--") && !blankAt(s[at:]) {
			known.budget.Hold(spanSize)
			found.Kind, found.Label = Key, name
			spans, at = append(spans, found), found.End
		}
	}
}

func blankAt(s string) bool {
	for _, blank := range value.Blanks {
		if blank != "" && strings.HasPrefix(s, blank) {
			return true
		}
	}
	return false
}

func keyValue(s string, at int, inQuery bool, known *Matcher) Span {
	found, quoted := Span{Start: at, End: len(s)}, quotedEnd[s[at-1]]
	if quoted != nil {
		found.End = at + find(known.budget, quoted, s[at:])[1]
	} else if end := find(known.budget, bareEnd, s[at:]); end != nil {
		found.End, found.Unsure = at+end[0], find(known.budget, sureEnd, s[at+end[0]:]) == nil
	}
	ends := func(m Span) bool {
		return m.Encoding != Base64 && (m.End == found.End || len(m.Value) >= 8 && Whole(s, m))
	}
	if match, ok := known.at(s, at, ends); ok {
		found = match
	}
	switch text := s[at:found.End]; {
	case found.Encoding != Raw:
	case s[at-1] == '"' && JSONEscaped.Decode(text) != "" && (found.Value == "" || JSONEscaped.Encode(text) == text):
		found.Encoding = JSONEscaped
	case inQuery && (found.Value == "" || !strings.Contains(text, "%")):
		found.Encoding = urlEncodingOf(text)
	}
	found.Value = found.Encoding.Decode(s[at:found.End])
	return found
}
