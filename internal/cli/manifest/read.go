// Package manifest reads Kubernetes objects from the files that people give to a command.
package manifest

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	yamltree "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Document is one object, and where it was read.
type Document struct {
	resource.Object

	// Location is FILE:LINE.
	Location string
}

// Read returns the objects of a file, of a directory's files or of stdin.
func Read(path string, stdin io.Reader) ([]Document, error) { return wanted(nil).read(path, stdin) }

func (w wanted) read(path string, stdin io.Reader) ([]Document, error) {
	if path == Stdin {
		data, err := io.ReadAll(stdin)
		if err != nil {
			return nil, errors.Wrap(err, "cannot read standard input")
		}
		return w.parseNamed("standard input", data)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return readFile(path, w.parseNamed)
	}
	var docs []Document
	// The trailing separator makes the walk follow a link to the directory.
	err := filepath.WalkDir(path+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") ||
			!slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))) {
			return err
		}
		more, err := readFile(name, w.parse)
		docs = append(docs, more...)
		return err
	})
	return docs, err
}

func readFile(path string, parse func(file string, data []byte) ([]Document, error)) ([]Document, error) {
	data, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

// parseNamed parses a file that the user has named. A caller that wants only some objects cannot
// tell an empty one from one that has others.
func (w wanted) parseNamed(file string, data []byte) ([]Document, error) {
	if w != nil && strings.TrimSpace(string(data)) == "" {
		return nil, errors.Errorf("%s: is empty; did the command that wrote it fail?", file)
	}
	return w.parse(file, data)
}

// parse reads YAML or JSON as people save it.
func (w wanted) parse(file string, data []byte) ([]Document, error) {
	// Without its zero bytes, UTF-16 reads as ASCII too. The encoding of an unwanted file does not matter.
	if !w.mayBeIn(strings.ReplaceAll(string(data), "\x00", "")) {
		return nil, nil
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, errors.Errorf("%s:%s", file, err)
	}
	var docs []Document
	for _, c := range split(text) {
		if !w.mayBeIn(c.text) {
			continue
		}
		values, err := c.decode()
		if err != nil {
			return nil, errors.Errorf("%s:%s", file, err)
		}
		for _, v := range values {
			if docs, err = w.appendObjects(docs, v, fmt.Sprintf("%s:%d", file, c.firstLine())); err != nil {
				return nil, err
			}
		}
	}
	return docs, nil
}

// decodeText returns UTF-8 with plain line ends.
func decodeText(data []byte) (string, error) {
	fallback := transform.Transformer(transform.Nop)
	// With no byte-order mark, UTF-16 shows in the zero byte of an ASCII letter.
	if len(data) >= 2 && data[0] == 0 {
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	} else if len(data) >= 2 && data[1] == 0 {
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil {
		return "", errors.New("1: the text is not UTF-8 or UTF-16")
	}
	// Files that were joined keep their marks, and DOS ends a file with Ctrl-Z.
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(string(data), "\x1a\x00"))
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\n\ufeff", "\n")
	for i, line := range strings.Split(text, "\n") {
		if strings.ToValidUTF8(line, "") != line {
			return "", errors.Errorf("%d: the text is not UTF-8 or UTF-16", i+1)
		}
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' }) {
			return "", errors.Errorf("%d: the text has a control character", i+1)
		}
	}
	return text, nil
}

// A chunk is one YAML document, after as many lines of the file as skipped says.
type chunk struct {
	text    string
	skipped int
}

var (
	separator = regexp.MustCompile(`(?m)^(?:---|\.\.\.)(?:[ \t]|$)|^%YAML .*`)
	preamble  = regexp.MustCompile(`^(?:[ \t]*(?:#.*)?\n)*`)
	// The parser's other messages quote the file, which may have secrets.
	yamlProblem = regexp.MustCompile(`line (\d+): ((?:[a-z<>%!,. -]|'.')+)(?:$|\n)`)
)

func split(text string) []chunk {
	var chunks []chunk
	skipped := 0
	for _, part := range separator.Split(text, -1) {
		chunks = append(chunks, chunk{part, skipped})
		skipped += strings.Count(part, "\n")
	}
	return chunks
}

func (c chunk) firstLine() int {
	return c.skipped + strings.Count(preamble.FindString(c.text), "\n") + 1
}

// decode returns the chunk's values. An error starts with its line.
func (c chunk) decode() ([]*structpb.Value, error) {
	values, jsonErr := c.decodeJSON()
	if values != nil {
		return values, nil
	}
	data, err := yaml.YAMLToJSON([]byte(c.text))
	v, repeated := &structpb.Value{}, c.repeatedKey()
	// {"kind": A} starts like JSON, but is YAML in flow style.
	isFlowYAML := err == nil && repeated == nil && strings.HasSuffix(strings.TrimSpace(c.text), "}")
	switch {
	case jsonErr != nil && !isFlowYAML:
		return nil, jsonErr
	case repeated != nil:
		return nil, errors.Errorf("%d: invalid YAML: a key is repeated", c.skipped+repeated.Line)
	case err == nil && v.UnmarshalJSON(data) == nil:
		return []*structpb.Value{v}, nil
	}
	// Parse it again in its place, so that the parser counts the file's lines.
	_, err = yaml.YAMLToJSON([]byte(strings.Repeat("\n", c.skipped) + c.text))
	if m := yamlProblem.FindStringSubmatch(fmt.Sprint(err)); m != nil {
		return nil, errors.Errorf("%s: invalid YAML: %s", m[1], m[2])
	}
	return nil, errors.Errorf("%d: the document that starts here is invalid YAML; check its anchors, tags and keys", c.firstLine())
}

// repeatedKey returns a key that is written twice in one map, or nil. The strict parser
// would also refuse a key that overrides a merged one.
func (c chunk) repeatedKey() *yamltree.Node {
	var root yamltree.Node
	_ = yamltree.Unmarshal([]byte(c.text), &root) // The other parser reports the syntax.
	for queue := []*yamltree.Node{&root}; len(queue) > 0; queue = append(queue[1:], queue[0].Content...) {
		met := map[string]bool{}
		for i, key := range queue[0].Content {
			if queue[0].Kind != yamltree.MappingNode || i%2 == 1 || key.Tag == "!!merge" {
				continue
			}
			if met[key.Value] {
				return key
			}
			met[key.Value] = true
		}
	}
	return nil
}

// decodeJSON reads one JSON value after another, as jq prints them. It returns
// nothing at all for a chunk that does not start like JSON.
func (c chunk) decodeJSON() ([]*structpb.Value, error) {
	start := len(preamble.FindString(c.text))
	text := c.text[start:]
	if !startsLikeJSON.MatchString(text) {
		return nil, nil
	}
	var values []*structpb.Value
	for dec := json.NewDecoder(strings.NewReader(text)); ; {
		var raw json.RawMessage
		err := dec.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		v, at, problem := &structpb.Value{}, int(dec.InputOffset())-len(raw), "invalid JSON: a key is repeated, or a value is out of range"
		var syntax *json.SyntaxError
		switch {
		case errors.As(err, &syntax):
			at, problem = min(int(syntax.Offset), len(text)), "invalid JSON"
		case err != nil:
			at, problem = len(strings.TrimRight(text, " \t\n")), "the JSON ends too early"
		case v.UnmarshalJSON(raw) == nil:
			values = append(values, v)
			continue
		}
		return nil, errors.Errorf("%d: %s", c.skipped+strings.Count(c.text[:start+at], "\n")+1, problem)
	}
}

var startsLikeJSON = regexp.MustCompile(`^\s*(?:\[\s*)?\{\s*"`)

// appendObjects adds v or, if it is a List or an array, its items.
func (w wanted) appendObjects(docs []Document, v *structpb.Value, location string) ([]Document, error) {
	o := resource.Object{Body: v.GetStructValue()}
	items := value.Items(v)
	switch _, isList := o.Body.GetFields()["items"]; {
	case value.Blank(v):
		return docs, nil
	case isList && strings.HasSuffix(o.Text("kind"), "List"):
		items = value.Items(o.At("items"))
	case o.Exists() && !w.has(o):
		return docs, nil
	case o.Text("apiVersion") != "" && o.Text("kind") != "":
		return append(docs, Document{o, location}), nil
	case items == nil:
		return nil, errors.Errorf("%s: not a Kubernetes object: it must have an apiVersion and a kind", location)
	}
	for i, item := range items {
		var err error
		if docs, err = w.appendObjects(docs, item, fmt.Sprintf("%s, item %d", location, i+1)); err != nil {
			return nil, err
		}
	}
	return docs, nil
}
