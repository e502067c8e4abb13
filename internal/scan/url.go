package scan

import (
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/value"
)

var (
	// port is what follows the colon of a URL that has no password, also that of an IPv6 address.
	port = regexp.MustCompile(`^(?:[0-9]+[/?#,;]|[0-9a-f:]*\])`)
	// mySQLLogin is the start of a DSN of Go's MySQL driver, up to its @. It may be a string in JSON.
	mySQLLogin = regexp.MustCompile(`(?:^|[\s=])["']?([\w.-]+):(<no value>|\S*)$|"([\w.-]+):(<no value>|[^\s"]*)$`)
)

// urlPasswords finds the passwords of pg://app:HERE@db and of app:HERE@tcp(db).
func (l labeller) urlPasswords() []Span {
	if !strings.Contains(l.s, "@") {
		return nil
	}
	var inURLs, inDSNs []Span
	for _, at := range l.indexes("://") {
		if span, ok := urlPassword(l.s, at+len("://")); ok {
			inURLs = append(inURLs, span)
		}
	}
	for _, at := range l.indexes("@tcp(") {
		line := lineBefore(l.s, at)
		if m := mySQLLogin.FindStringSubmatch(line); m != nil {
			user, password := m[1]+m[3], m[2]+m[4]
			inDSNs = append(inDSNs, Span{Start: at - len(password), End: at, Kind: Password, Syntax: Login, Label: "@", User: user, Value: NonBlank(password)})
		}
	}
	return merge(merge(nil, inURLs), inDSNs)
}

func (l labeller) indexes(text string) (all []int) {
	for from := 0; ; {
		l.call.Checkpoint()
		i := strings.Index(l.s[from:], text)
		if i < 0 {
			return all
		}
		all, from = append(all, from+i), from+i+len(text)
	}
}

// urlPassword reads the URL whose user would start at an offset.
func urlPassword(s string, at int) (Span, bool) {
	rest := s[at:min(len(s), at+nearby)]
	// A blank user has a space in it.
	skipped := len(rest) - len(strings.TrimPrefix(rest, value.Blanks[0]))
	colon := skipped + strings.IndexAny(rest[skipped:], ":/\" \t\r\n")
	if colon < skipped || rest[colon] != ':' {
		return Span{}, false
	}
	length := urlPasswordLength(rest[colon+1:])
	if length < 0 {
		return Span{}, false
	}
	start := at + colon + 1
	return read(s, Span{Start: start, End: start + length, Kind: Password, Syntax: URL, Encoding: URLEscaped, Label: "@", User: rest[:colon]}), true
}

// urlPasswordLength reads what follows "scheme://user:", and returns -1 if that is no password.
// Templates often fail to escape one, so it runs to the last @ before the path.
func urlPasswordLength(s string) int {
	for _, blank := range value.Blanks {
		if blank != "" && strings.HasPrefix(s, blank+"@") {
			return len(blank)
		}
	}
	s = untilEndOfURL(s)
	first := strings.IndexByte(s, '@')
	if first < 0 || port.MatchString(s[:first]) {
		return -1
	}
	if i := strings.IndexAny(s[first:], "/?#"); i >= 0 {
		s = s[:first+i]
	}
	return strings.LastIndexByte(s, '@')
}

func untilEndOfURL(s string) string {
	if i := strings.IndexAny(s, "\" \t\r\n"); i >= 0 {
		return s[:i]
	}
	return s
}

// login reads all of s as USER:PASSWORD.
func login(s string) []Span {
	user, password, ok := strings.Cut(s, ":")
	if !ok {
		return nil
	}
	return []Span{{Start: len(user) + 1, End: len(s), Kind: Password, Syntax: Login, Label: "@", User: user, Value: NonBlank(password)}}
}
