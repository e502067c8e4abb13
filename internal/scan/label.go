package scan

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A separator is what may stand between a name and its value.
type separator struct {
	syntax  Syntax
	pattern *regexp.Regexp
}

// separators are tried in order.
var separators = []separator{
	{Assignment, regexp.MustCompile(`^(?:\\?["']\]?)?(?:[ \t]+=>?[ \t]*|=>[ \t]+|=)`)},
	{JSON, regexp.MustCompile(`^"(?:,\s*"value")?[ \t]*:[ \t]*`)},
	{YAML, regexp.MustCompile(`^(?:\\?["'])?(?:,?\s+value)?[ \t]*:[ \t]+`)},
	{Assignment, regexp.MustCompile(`^(?:\\":|" value=| (?i:id)=)`)}, // Escaped JSON, an XML attribute, and User ID=.
	{XML, regexp.MustCompile(`^>`)},
	{Prose, regexp.MustCompile(`^[ \t]+`)},
}

var (
	// variable is a value that some program replaces.
	variable = regexp.MustCompile(`^(?:\$\([\w./ |-]+\)|\$\{[\w.: -]+\}|\{\{.+?\}\})`)
	// nextSetting starts another NAME=VALUE, or a comment, in the same line.
	nextSetting = regexp.MustCompile(`^(?:[ \t]+(?:-*[A-Za-z][\w.-]+[=:]|--[a-z]|# )|[;&,] ?[A-Za-z][A-Za-z_ ]{2,}(?:=|: ))`)
	// opensBlock is a YAML or JSON value that has parts.
	opensBlock = regexp.MustCompile(`^(?:[|>][+-]?\s*$|\[|\{(?:[^{]|$))`)
)

func inName(c byte) bool { return alphanumeric(c) || c == '_' || c == '-' || c == '.' }

// A labeller reads the values that follow names in one string.
type labeller struct {
	call *limits.Call
	// other is the string that shows where a value of s ends.
	s, other string
}

// credentials finds the passwords and the tokens. It includes those that are blank or weak.
func (l labeller) credentials() []Span {
	if !hasSeparator(l.s) && !MayContainPassword(l.s) {
		return nil // Most strings end here.
	}
	var passwords, tokens []Span
	for start, end := range runs(l.s, inName) {
		switch name := l.s[start:end]; {
		case IsPasswordName(name), IsPasswordFlag(name):
			passwords = l.appendValue(passwords, start, end, Password)
		case IsTokenName(name):
			tokens = l.appendValue(tokens, start, end, Token)
		}
	}
	return merge(merge(l.urlPasswords(), passwords), tokens)
}

func hasSeparator(s string) bool {
	return strings.Contains(s, "=") || strings.Contains(s, ":") || strings.Contains(s, ">")
}

// users finds the values that are named like a user.
func (l labeller) users() []Span {
	var spans []Span
	for start, end := range runs(l.s, inName) {
		if IsUserName(l.s[start:end]) {
			spans = l.appendValue(spans, start, end, Copy)
		}
	}
	return spans
}

// appendValue appends the value of the name at s[start:end], if it has one.
func (l labeller) appendValue(spans []Span, start, end int, kind Kind) []Span {
	l.call.Checkpoint()
	if len(spans) > 0 && start < spans[len(spans)-1].End {
		return spans // The name is a part of the last value.
	}
	span, ok := l.valueStart(start, end)
	if !ok {
		return spans
	}
	span.Kind, span.End = kind, span.Start+l.valueLength(span)
	span = read(l.s, span)
	if span.Syntax == Prose && !isNamedInProse(span) {
		return spans
	}
	return append(spans, span)
}

// isNamedInProse is true of a netrc file's "login ann password Lq8vN2xT" and of SQL's "PASSWORD 'a'".
// It is false of "the password is long", and of any key or token.
func isNamedInProse(span Span) bool {
	if span.Kind == Password {
		return span.Quote != 0 || LooksGenerated(span.Value, "")
	}
	return span.Kind != Token
}

// valueStart returns the start and the syntax of a name's value.
func (l labeller) valueStart(start, end int) (Span, bool) {
	name, leading, following := l.s[start:end], l.s[:start], l.s[end:min(end+nearby, len(l.s))]
	span := Span{Label: strings.ToLower(strings.TrimLeft(name, "-"))}
	if isFlag := IsPasswordFlag(name) || strings.HasPrefix(name, "--"); isFlag && strings.HasPrefix(following, " ") {
		// The value may start with any sign.
		span.Syntax, span.Start = Flag, end+len(following)-len(strings.TrimLeft(following, " "))
		return span, !nextSetting.MatchString(following)
	}
	for _, sep := range separators {
		if text := sep.pattern.FindString(following); text != "" {
			span.Syntax, span.Start = sep.syntax, end+len(text)
			break
		}
	}
	switch span.Syntax {
	case NoSyntax:
		return span, false
	case XML:
		span.Encoding = XMLEscaped
		return span, strings.HasSuffix(leading, "<")
	case YAML, JSON:
		return span, !opensBlock.MatchString(restOfLine(l.s, span.Start))
	default:
		if strings.HasSuffix(leading, "?") || strings.HasSuffix(leading, "&") {
			span.Syntax, span.Encoding = Query, URLEscaped
		}
		return span, true
	}
}

// valueLength returns how much of a line is the value that starts at a span.
func (l labeller) valueLength(span Span) int {
	if n := quotedLength(l.s[span.Start:]); n > 0 {
		return n
	}
	rest := restOfLine(l.s, span.Start)
	if n := len(variable.FindString(rest)); n > 0 {
		return n
	}
	for _, blank := range value.Blanks {
		if i := strings.Index(rest[:min(len(rest), len(blank)+1)], blank); blank != "" && i >= 0 {
			return i + len(blank) // It may be in braces.
		}
	}
	ends := ""
	switch span.Syntax {
	case XML:
		ends = "<"
	case JSON:
		ends = ",}] "
	case Prose:
		ends = " \t"
	default:
	}
	if i := strings.IndexAny(rest, ends); i >= 0 {
		return i
	}
	return l.bareLength(rest)
}

// bareLength is for a value with no quotes. A password may have any sign in it, so a sign ends it
// only if another setting follows, or if the other string goes on in the same way.
func (l labeller) bareLength(rest string) int {
	for i := range len(rest) {
		if strings.IndexByte(" \t;&,)]}|<\"'\\", rest[i]) < 0 {
			continue
		}
		l.call.Checkpoint()
		// A password may well start with signs, and then look like a blank before a setting.
		endsValue := rest[i] == ' ' || alphanumerics(rest[:min(i, shortestRandom)]) != ""
		if (endsValue && nextSetting.MatchString(rest[i:])) || l.otherGoesOnWith(after(rest, i)) {
			return i
		}
	}
	return len(strings.TrimRight(rest, " \t"))
}

func (l labeller) otherGoesOnWith(follower string) bool {
	if alphanumerics(follower) == "" {
		// These signs close the line.
		return strings.HasSuffix(l.other, follower) || strings.Contains(l.other, follower+"\n")
	}
	return len(follower) >= 3 && strings.Contains(l.other, follower)
}

// quoted are the ways to put a text in quotes: as JSON does, as XML does, as YAML, SQL and the shell do, and as libpq does.
var quoted = []*regexp.Regexp{
	regexp.MustCompile(`^"(?:[^"\\\n]|\\.)*"`),
	regexp.MustCompile(`^"[^"\n]*"`),
	regexp.MustCompile(`^'(?:[^'\n]|''|'\\''|'"'"')*'`),
	regexp.MustCompile(`^'(?:[^'\\\n]|\\.)*'`),
}

var singleQuotes = strings.NewReplacer(`'\''`, "'", `'"'"'`, "'", "''", "'", `\'`, "'")

// quotedLength returns the length of the quoted text that s starts with, or 0.
func quotedLength(s string) int {
	if !strings.HasPrefix(s, `"`) && !strings.HasPrefix(s, "'") {
		return 0
	}
	for _, pattern := range quoted {
		n := len(pattern.FindString(s[:min(len(s), 16*nearby)]))
		// Otherwise the quotes are a part of the value.
		if n > 0 && (n == len(s) || strings.IndexByte(" \t\r\n,;)]}/>&|", s[n]) >= 0) {
			return n
		}
	}
	return 0
}

// read gives a span the value that s has there.
func read(s string, span Span) Span {
	text := span.In(s)
	span.Quote = 0
	if text != "" && quotedLength(text) == len(text) {
		span.Quote, text = text[0], text[1:len(text)-1]
	}
	switch {
	case span.Quote == '"' && span.Encoding == Raw:
		span.Encoding = JSONEscaped
	case span.Quote == '\'':
		text = singleQuotes.Replace(text)
	case span.Quote == 0 && text == "null", value.BlankText(strings.Trim(text, "{}")): // ODBC has braces for quotes.
		text = ""
	}
	text = NonBlank(text)
	span.Value = NonBlank(cmp.Or(span.Encoding.Decode(text), text))
	return span
}
