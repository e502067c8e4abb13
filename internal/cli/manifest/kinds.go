package manifest

import (
	"io"
	"regexp"
	"slices"
)

// A wanted is the kinds of object to read. Nil is every kind, and then anything else is an error.
type wanted []string

// ReadKinds is Read for a folder that has much else, such as Helm's values and templates. It returns
// the objects of some kinds, and does not parse a document that names none of them.
func ReadKinds(path string, stdin io.Reader, kinds []string) ([]Document, error) {
	return append(wanted{}, kinds...).read(path, stdin)
}

var kindLine = regexp.MustCompile(`kind["']?\s*:\s*["']?(\w+)`)

func (w wanted) has(kind string) bool { return w == nil || slices.Contains(w, kind) }

// mayBeIn reports whether a document could have a wanted object, even if it is broken.
func (w wanted) mayBeIn(text string) bool {
	return w == nil || slices.ContainsFunc(kindLine.FindAllStringSubmatch(text, -1), func(m []string) bool { return w.has(m[1]) })
}
