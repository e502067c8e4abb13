package scan

import (
	"cmp"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// An owner is the part of a document that a span is in.
type owner struct {
	// path leads to it through sections, keys and named list items.
	path string
	// entry is the name of the last of those, such as ann of [ann].
	entry string
	// neighbours are the words around the span.
	neighbours string
}

// findOwners also gives each credential the user that its part of the document names.
func (s *side) findOwners(call *limits.Call, other string) {
	s.owners = make([]owner, len(s.spans))
	for i := range s.spans {
		call.Checkpoint()
		leading, following := s.around(i)
		s.owners[i].neighbours = strings.Join(Words(leading), " ") + "|" + strings.Join(Words(following), " ")
	}
	if len(s.spans) > 0 && !s.readYAML(call) {
		s.readSections(labeller{call, s.text, other}.users())
	}
}

// around returns the text of a span's line on either side of it, as far as the next spans.
func (s *side) around(i int) (leading, following string) {
	leading, following = lineBefore(s.text, s.spans[i].Start), restOfLine(s.text, s.spans[i].End)
	if i > 0 {
		leading = leading[max(len(leading)-(s.spans[i].Start-s.spans[i-1].End), 0):]
	}
	if i+1 < len(s.spans) {
		following = following[:min(len(following), s.spans[i+1].Start-s.spans[i].End)]
	}
	return leading, following
}

// A marker stands for a span while a document is parsed, since a password's signs could break that.
var marker = regexp.MustCompile(`preserveSpan(\d+)x`)

// readYAML reports whether the text is a YAML or JSON document, and reads the owners if it is.
func (s *side) readYAML(call *limits.Call) bool {
	marked := Replace(s.text, s.spans, func(i int) string { return s.spans[i].Quoted("preserveSpan" + strconv.Itoa(i) + "x") })
	if strings.HasPrefix(marked, "[") && !IsJSON(marked) {
		return false // It starts with a [section].
	}
	var doc yaml.Node
	if err := yaml.NewDecoder(call.Reader(strings.NewReader(marked))).Decode(&doc); err != nil {
		return false
	}
	if len(doc.Content) == 0 || len(doc.Content[0].Content) == 0 {
		return false // Any other file reads as one long scalar.
	}
	yamlReader{s, call}.walk(doc.Content[0], owner{}, "")
	return true
}

type yamlReader struct {
	*side

	call *limits.Call
}

func (y yamlReader) walk(n *yaml.Node, o owner, user string) {
	y.call.Checkpoint()
	switch n.Kind {
	case yaml.MappingNode:
		y.walkMapping(n, o, user)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			name := y.itemName(item)
			y.walk(item, owner{path: o.path + "[" + name + "]", entry: name}, name)
		}
	default:
		for _, i := range y.spansIn(n.Value) {
			o.neighbours += y.owners[i].neighbours
			y.owners[i] = o
			y.spans[i].User = cmp.Or(y.spans[i].User, user)
			o.neighbours = ""
		}
	}
}

func (y yamlReader) walkMapping(n *yaml.Node, o owner, user string) {
	users := map[string]string{}
	var scalars []string
	for i := 0; i+1 < len(n.Content); i += 2 {
		name, text := n.Content[i].Value, n.Content[i+1].Value
		if IsUserName(name) && text != "" {
			users[Stem(name)] = y.unmarked(text)
		}
		scalars = append(scalars, marker.ReplaceAllString(text, ""))
	}
	siblings := strings.Join(scalars, "\x00")
	for i := 0; i+1 < len(n.Content); i += 2 {
		name, child := n.Content[i].Value, n.Content[i+1]
		below := owner{path: o.path + "." + name, entry: name}
		if child.Kind == yaml.ScalarNode {
			below.entry = o.entry
			if o.entry == "" && strings.HasSuffix(o.path, "[]") {
				below.neighbours = siblings // Nothing else tells this list item from the others.
			}
		}
		y.walk(child, below, cmp.Or(users[Stem(name)], users[""], user))
	}
}

// itemName returns the name of a list's item, or its user. A variable's name is neither.
func (y yamlReader) itemName(item *yaml.Node) string {
	for i := 0; item.Kind == yaml.MappingNode && i+1 < len(item.Content); i += 2 {
		if key := item.Content[i].Value; key == "name" || IsUserName(key) {
			return y.unmarked(item.Content[i+1].Value)
		}
	}
	return ""
}

func (y yamlReader) spansIn(text string) (positions []int) {
	for _, match := range marker.FindAllStringSubmatch(text, -1) {
		if i, err := strconv.Atoi(match[1]); err == nil && i < len(y.spans) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (y yamlReader) unmarked(text string) string {
	if in := y.spansIn(text); len(in) > 0 {
		return y.spans[in[0]].Value
	}
	return text
}

var sectionHeader = regexp.MustCompile(`(?m)^\[(.*)\]`)

// readSections is for any other file. In each [section], the passwords and the users with one stem
// belong together in order, as DB_USER and DB_PASSWORD do, if there are as many of each.
func (s *side) readSections(users []Span) {
	headers := sectionHeader.FindAllStringSubmatchIndex(s.text, -1)
	sectionAt := func(at int) string {
		next := sort.Search(len(headers), func(i int) bool { return headers[i][0] > at })
		if next == 0 {
			return ""
		}
		return s.text[headers[next-1][2]:headers[next-1][3]]
	}
	type group struct{ section, stem string }
	names, passwords := map[group][]string{}, map[group][]int{}
	for _, user := range users {
		g := group{sectionAt(user.Start), Stem(user.Label)}
		names[g] = append(names[g], user.Value)
	}
	for i, span := range s.spans {
		section := sectionAt(span.Start)
		s.owners[i].path, s.owners[i].entry = section, section
		if span.Kind == Password && span.User == "" {
			g := group{section, Stem(span.Label)}
			passwords[g] = append(passwords[g], i)
		}
	}
	for g, positions := range passwords {
		if len(positions) != len(names[g]) {
			continue
		}
		for n, i := range positions {
			s.spans[i].User = names[g][n]
		}
	}
}
