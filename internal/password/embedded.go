package password

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A span is a part of a string that holds a password or a hash.
type span struct {
	start, end int
	// label tells the span from the others in its string: a user name, say.
	label string

	decoded  string
	encoding encoding
}

// pairSpans returns each rendered span's live one, or the zero span. Spans pair
// up by label, or else by position if both strings have as many.
func pairSpans(rendered, live []span) []span {
	byLabel := map[string][]int{}
	for j, s := range live {
		byLabel[s.label] = append(byLabel[s.label], j)
	}
	pairs, taken := make([]span, len(rendered)), make([]bool, len(live))
	var rest []int
	for i, s := range rendered {
		if free := byLabel[s.label]; len(free) > 0 {
			pairs[i], taken[free[0]], byLabel[s.label] = live[free[0]], true, free[1:]
		} else {
			rest = append(rest, i)
		}
	}
	for _, i := range rest {
		if len(rendered) == len(live) && !taken[i] {
			pairs[i] = live[i]
		}
	}
	return pairs
}

// urlPasswords finds the password of each URL in s. Templates often fail to
// escape a password, so its end is ambiguous unless it is a known one.
func urlPasswords(s string, known map[string]bool) []span {
	var spans []span
	for at := 0; ; {
		i := strings.Index(s[at:], "://")
		if i < 0 {
			return spans
		}
		at += i + len("://")
		rest := s[at:]
		if next := strings.Index(rest, "://"); next >= 0 {
			rest = rest[:next]
		}
		colon := strings.IndexAny(rest, ":/ \t\r\n\"")
		if colon < 0 || rest[colon] != ':' {
			continue
		}
		if found, ok := userinfoPassword(rest[colon+1:], known); ok {
			found.label, found.start = rest[:colon], at+colon+1
			found.end += found.start
			spans, at = append(spans, found), found.end
		}
	}
}

// maxEscaped is the length of the longest generated password, escaped.
const maxEscaped = 3*1024 + 1

var port = regexp.MustCompile(`^(?:[0-9]+[/?#,;]|[0-9a-f:]*\])`)

// userinfoPassword reads what follows "scheme://user:".
func userinfoPassword(s string, known map[string]bool) (span, bool) {
	if strings.HasPrefix(s, "<no value>@") {
		return span{end: len("<no value>"), encoding: urlEscaped}, true
	}
	end, open := -1, true
	for i := 0; i < min(len(s), maxEscaped) && s[i] != '\n'; i++ {
		switch s[i] {
		case '@':
			if decoded := urlEscaped.decode(s[:i]); known[decoded] {
				return span{end: i, decoded: decoded, encoding: urlEncodingOf(s[:i])}, true
			}
			if known[s[:i]] {
				return span{end: i, decoded: s[:i]}, true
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
	if end < 0 || port.MatchString(s[:end]) {
		return span{}, false
	}
	found := span{end: end, encoding: urlEncodingOf(s[:end])}
	found.decoded = value.NonBlank(found.encoding.decode(s[:end]))
	return found, true
}

// urlEncodingOf assumes that a URL's password is escaped unless it shows that it
// is not.
func urlEncodingOf(s string) encoding {
	if s != "" && (urlEscaped.decode(s) == "" || !strings.Contains(s, "%") && urlEscaped.encode(s) != s) {
		return raw
	}
	return urlEscaped
}

func isJSON(s string) bool {
	s = strings.TrimSpace(s)
	return (strings.HasPrefix(s, "{") || strings.HasPrefix(s, "[")) && json.Valid([]byte(s))
}

// jsonPasswords finds the password keys of a rendered JSON document, and returns
// them with the values that the live document has there.
func jsonPasswords(rendered, live string) (spans, partners []span) {
	if !isJSON(rendered) {
		return nil, nil
	}
	var places map[string]span
	w := resource.Walker{Visit: func(t *resource.Text) {
		if t.Absent || !isName(t.Name) || isSetting(t) {
			return
		}
		if places == nil {
			places = jsonStrings(rendered)
		}
		if s, ok := places[value.Format(t.Path[1:])]; ok {
			s.decoded = t.Rendered
			spans, partners = append(spans, s), append(partners, span{decoded: t.Live})
		}
	}}
	w.Walk(&resource.Resource{Rendered: document(rendered), Live: document(live)})
	return spans, partners
}

// document wraps a JSON document as an object's one field, so that its lists
// pair up as those of a resource do.
func document(text string) resource.Object {
	v := &structpb.Value{}
	if err := v.UnmarshalJSON([]byte(text)); err != nil {
		return resource.Object{}
	}
	return resource.Object{Body: &structpb.Struct{Fields: map[string]*structpb.Value{"document": v}}}
}

// jsonStrings returns the inside of each string in a document, by path.
func jsonStrings(doc string) map[string]span {
	places := map[string]span{}
	value.ScanJSON(doc, func(p value.Path, start, end int) {
		if doc[start] == '"' {
			places[value.Format(p)] = span{start: start + 1, end: end - 1, encoding: jsonEscaped}
		}
	})
	return places
}

// base64Texts finds the runs of s that are base64 of readable text, such as the
// auth of a Docker config or a whole user-data script.
func base64Texts(s string) []span {
	var spans []span
	for start := 0; start < len(s); start++ {
		end := start
		for end < len(s) && isBase64(s[end]) {
			end++
		}
		for (end-start)%4 != 0 && end < len(s) && s[end] == '=' {
			end++
		}
		if end-start >= distinctive*4/3 {
			if decoded := base64Encoded.decode(s[start:end]); readable(decoded) {
				spans = append(spans, span{start: start, end: end, decoded: decoded, encoding: base64Encoded})
			}
		}
		start = end
	}
	return spans
}

func isBase64(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '+' || c == '/'
}

func readable(s string) bool {
	return s != "" && utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) })
}
