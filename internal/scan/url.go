package scan

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/value"
)

func urlPasswords(s string, known *Matcher) []Span {
	if !strings.Contains(s, "@") {
		return nil
	}
	if m := mySQL(s); m != nil {
		return []Span{{Start: m[4], End: m[5], Kind: Key, Label: s[m[2]:m[3]], Value: value.NonBlank(s[m[4]:m[5]])}}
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
			found.Kind, found.Label, found.Start = URL, rest[:colon], at+colon+1
			found.End, found.InURL = found.Start+found.End, true
			spans, at = append(spans, found), found.End
		}
	}
}

var (
	mySQLDSN = regexp.MustCompile(`^([\w.-]+):([^/].*)@(?:tcp|unix)\(`)
	port     = regexp.MustCompile(`^(?:[0-9]+[/?#,;]|[0-9a-f:]*\])`)
)

// mySQL matches the user:password@tcp(host) of Go's driver.
func mySQL(s string) []int {
	if !strings.Contains(s, "@tcp(") && !strings.Contains(s, "@unix(") {
		return nil
	}
	return mySQLDSN.FindStringSubmatchIndex(s)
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
	if end < 0 || port.FindStringIndex(s[:end]) != nil {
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
