package scan

import (
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/value"
)

var (
	assignment = regexp.MustCompile(`^["']?(?:[ \t]+=[ \t]*|=|:[ \t]*|[ \t]+:[ \t]+)["']?`)
	argument   = regexp.MustCompile(`^[ \t]+["']?`)
	bareEnd    = regexp.MustCompile(`\s|[;&,](?:\w+|[A-Z]\w*(?: \w+)+)=|;$|"[,}]`)
	// flowValue matches a bare value of a YAML mapping in braces, before the next key or the brace.
	flowValue = regexp.MustCompile(`^[^\s,{}[\]]+(?:,\s*["']?[\w.-]+["']?:\s|,?\s*\}(?:[\s,}\]]|$))`)
	// jsonSyntax matches a JSON value that is no password, and jsonNumber one that may be.
	jsonSyntax = regexp.MustCompile(`^(?:(?:null|true|false|-?[\d.]+)\s*[,}]|\{["}]|\[[]["{\d])`)
	jsonNumber = regexp.MustCompile(`^\d{3,}\s*[,}]`)
	// A bare value is sure to end where its line does, or before another key or flag.
	sureEnd   = regexp.MustCompile(`^(?:[ \t;]*(?:[\r\n]|$)|"[,}]|[ \t;&,]+(?:--?[a-z]|\w+(?: \w+)*=))`)
	quotedEnd = map[byte]*regexp.Regexp{'"': regexp.MustCompile(`^(?:\\.|[^"\\\n])*`), '\'': regexp.MustCompile(`^[^'\n]*`)}
)

// keyPasswords finds what follows password=, password: and --password, and where that is blank.
func keyPasswords(s string, known *Matcher) (spans, blanks []Span) {
	for at := 0; ; {
		i := nextPassword(s[at:])
		if i < 0 {
			return spans, blanks
		}
		known.call.Checkpoint()
		start, end := nameAround(s, at, at+i)
		name, sign := s[start:end], []int(nil)
		if IsPasswordName(name) || IsPasswordFlag(name) {
			sign = assignment.FindStringIndex(s[end:])
		}
		if sign == nil && IsPasswordFlag(name) {
			sign = argument.FindStringIndex(s[end:])
		}
		if at = end; sign == nil {
			continue
		}
		at += sign[1]
		// JSON needs no space after a value, so one without quotes would run on into the next.
		if s[end] == '"' && strings.Trim(s[end+1:at], " \t") == ":" {
			if number := jsonNumber.FindStringIndex(s[at:]); number != nil {
				// Its label is its own, because a string cannot take its place without quotes.
				digits := strings.TrimSpace(s[at : at+number[1]-1])
				spans = append(spans, Span{Start: at, End: at + len(digits), Kind: Key, Label: name + ":", Value: digits})
				continue
			}
			if jsonSyntax.FindStringIndex(s[at:]) != nil {
				continue
			}
		}
		found := keyValue(s, start, at, known)
		found.Kind, found.Label = Key, name
		switch blank := blankAt(s[at:]); {
		case blank != "" || found.End == at && !found.Unsure && isEmpty(s[end:at], s[at:]):
			found.End, found.Value, found.Unsure = at+len(blank), "", false
			blanks = append(blanks, found)
		// What is shorter is the syntax of a document, such as | or {{.
		case len(found.Value) > 2 && found.Value != "null" && !strings.HasPrefix(found.Value, "--"):
			spans, at = append(spans, found), found.End
		}
	}
}

// nameAround returns the bounds of the name that s[at] is in. It starts no earlier than from.
func nameAround(s string, from, at int) (start, end int) {
	inName := func(c byte) bool { return alphanumeric(c) || c == '_' || c == '-' || c == '.' }
	start, end = at, at
	for start > from && inName(s[start-1]) {
		start--
	}
	for end < len(s) && inName(s[end]) {
		end++
	}
	return start, end
}

// blankAt returns the blank that s starts with, or "".
func blankAt(s string) string {
	for _, blank := range value.Blanks {
		if blank != "" && strings.HasPrefix(s, blank) {
			return blank
		}
	}
	return ""
}

// isEmpty reports whether a key with nothing between its sign and the rest has an empty
// value. After a bare colon, the value may be on the lines below.
func isEmpty(sign, rest string) bool {
	if last := sign[len(sign)-1]; quotedEnd[last] != nil {
		return rest != "" && rest[0] == last
	}
	return strings.Contains(sign, "=")
}

// inFlow reports whether the value at s[at:], whose key starts at key, is a bare one of a YAML
// mapping in braces.
func inFlow(s string, key, at int) bool {
	before := strings.TrimRight(s[:key], " \t\r\n\"'")
	return (strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")) && strings.Contains(s[key:at], ": ") && flowValue.FindStringIndex(s[at:]) != nil
}

// keyValue reads the value at s[at:], whose key starts at key.
func keyValue(s string, key, at int, known *Matcher) Span {
	found, quoted := Span{Start: at, End: len(s)}, quotedEnd[s[at-1]]
	inQuery := key > 0 && (s[key-1] == '?' || s[key-1] == '&')
	if quoted != nil {
		found.End = at + quoted.FindStringIndex(s[at:])[1]
	} else if inFlow(s, key, at) {
		found.End = at + strings.IndexAny(s[at:], ",} \t\n\f\r")
	} else if end := bareEnd.FindStringIndex(s[at:]); end != nil {
		found.End, found.Unsure = at+end[0], sureEnd.FindStringIndex(s[at+end[0]:]) == nil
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
	found.Value, found.InURL = found.Encoding.Decode(s[at:found.End]), inQuery
	return found
}
