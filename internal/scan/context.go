package scan

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A context describes where a span stands, in less and less detail: by its entry and its whole
// line, by its entry and the line up to it, and by its entry's name. The last is only its
// label if that names a user, and else the third again.
type context [4]string

// An entry is a section, a key with others below it, or a list item.
type entry struct {
	parent *entry
	indent int
	item   bool
	// name is the key or the item's user, and content the other lines of an item.
	name, content string
}

var (
	section   = regexp.MustCompile(`^\[[^]]*\]$`)
	parentKey = regexp.MustCompile(`^[\w.-]+:$`)
	// noUser matches what stands before a hash without being the name of its user.
	noUser   = regexp.MustCompile(`(?i)^\W*$|hash|pass|pwd|value|secret|digest`)
	itemName = regexp.MustCompile(`(?i)^(?:name|user|username|login): *["']?([^"']*)`)
)

// maxEntry bounds the description of an entry.
const maxEntry = 512

// describe returns the names down to an entry. With content, that stands in for the
// name of an item that has none.
func (e *entry) describe(content bool) string {
	var path strings.Builder
	for ; e != nil && path.Len() < maxEntry; e = e.parent {
		path.WriteString(e.name)
		path.WriteByte('\n')
		if content && e.name == "" {
			path.WriteString(e.content)
		}
	}
	return path.String()
}

// add takes a line of an item for its name, or else for its content.
func (e *entry) add(text string) {
	if e.name == "" {
		if name := itemName.FindStringSubmatch(text); name != nil {
			e.name = name[1]
			return
		}
	}
	if len(e.content) < maxEntry {
		e.content += text
	}
}

// entriesOf returns the entry that each span is in.
func entriesOf(call *limits.Call, s string, spans []Span) []*entry {
	entries, in, end := make([]*entry, 0, len(spans)), &entry{indent: -1}, 0
	for line := range strings.Lines(s) {
		call.Checkpoint()
		text, item := strings.CutPrefix(strings.TrimSpace(line), "- ")
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		for text != "" && text[0] != '#' && (indent < in.indent || indent == in.indent && (in.item || !item)) {
			in = in.parent
		}
		if item {
			in, indent = &entry{parent: in, indent: indent, item: true}, indent+len("- ")
		}
		end += len(line)
		plain := len(entries) == len(spans) || spans[len(entries)].Start >= end
		switch {
		case strings.HasPrefix(text, "[") && section.MatchString(text):
			in = &entry{indent: -1, name: text}
		case strings.HasSuffix(text, ":") && parentKey.MatchString(text):
			in = &entry{parent: in, indent: indent, name: text}
		case in.item && plain:
			in.add(text)
		}
		for len(entries) < len(spans) && (spans[len(entries)].Start < end || end == len(s)) {
			entries = append(entries, in)
		}
	}
	return entries
}

func contextsOf(call *limits.Call, s string, spans []Span) []context {
	entries := entriesOf(call, s, spans)
	contexts, from := make([]context, len(spans)), 0
	for i, span := range spans {
		call.Checkpoint()
		to := len(s)
		if i+1 < len(spans) {
			to = spans[i+1].Start
		}
		after, _, _ := strings.Cut(s[span.End:to], "\n")
		label := strconv.Itoa(int(span.Kind)) + span.Label + "\n"
		line, named := label+entries[i].describe(true)+lastLine(s[from:span.Start]), label+entries[i].describe(false)
		contexts[i], from = context{line + "\n" + after, line, named, named}, span.End
		if span.Kind == URL || span.Kind == Hash && !noUser.MatchString(span.Label) {
			contexts[i][3] = label
		}
	}
	return contexts
}
