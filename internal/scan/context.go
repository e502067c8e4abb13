package scan

import (
	"regexp"
	"strconv"
	"strings"
)

// A context describes where a span stands, in less and less detail.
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
func (e *entry) describe(content bool) (path string) {
	for ; e != nil && len(path) < maxEntry; e = e.parent {
		if path += e.name + "\n"; content && e.name == "" {
			path += e.content
		}
	}
	return path
}

// entriesOf returns the entry that each span is in.
func entriesOf(s string, spans []Span) []*entry {
	entries, in, end := make([]*entry, 0, len(spans)), &entry{indent: -1}, 0
	for line := range strings.Lines(s) {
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
		switch name := itemName.FindStringSubmatch(text); {
		case section.MatchString(text):
			in = &entry{indent: -1, name: text}
		case parentKey.MatchString(text):
			in = &entry{parent: in, indent: indent, name: text}
		case in.item && plain && name != nil && in.name == "":
			in.name = name[1]
		case in.item && plain && len(in.content) < maxEntry:
			in.content += text
		}
		for len(entries) < len(spans) && (spans[len(entries)].Start < end || end == len(s)) {
			entries = append(entries, in)
		}
	}
	return entries
}

func contextsOf(s string, spans []Span) []context {
	entries := entriesOf(s, spans)
	contexts, from := make([]context, len(spans)), 0
	for i, span := range spans {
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
