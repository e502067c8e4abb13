package secrets

import (
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
)

// tokens are the value of the rotate or the rotated annotation.
//
// On the XR they are TOKEN, or NAME=TOKEN,... and a NAME may be NAME:PATH. On a composed resource they are a
// stored format: the resource's own last token, then NAME=TOKEN for each other
// resource whose rotation reached a copy in this one.
type tokens struct {
	own   string
	named map[string]string
}

func parseTokens(text string) (tokens, error) {
	t := tokens{named: map[string]string{}}
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		name, token, named := strings.Cut(entry, "=")
		name, token = strings.TrimSpace(name), strings.TrimSpace(token)
		switch {
		case !named && name == "":
		case !named && t.own == "":
			t.own = name
		case name == "" || token == "" || t.named[name] != "":
			return tokens{}, errors.New("it must be TOKEN, or NAME=TOKEN,... with each name once")
		default:
			t.named[name] = token
		}
	}
	return t, nil
}

func (t tokens) empty() bool { return t.own == "" && len(t.named) == 0 }

func (t tokens) String() string {
	var entries []string
	if t.own != "" {
		entries = append(entries, t.own)
	}
	for _, name := range slices.Sorted(maps.Keys(t.named)) {
		entries = append(entries, name+"="+t.named[name])
	}
	return strings.Join(entries, ",")
}
