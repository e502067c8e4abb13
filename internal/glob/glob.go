// Package glob matches names with the patterns of [path.Match], except that a
// slash is an ordinary character.
package glob

import (
	"path"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// Valid reports whether pattern is well formed.
func Valid(pattern string) bool {
	_, err := path.Match(pattern, "")
	return err == nil
}

// Match reports whether name matches pattern.
func Match(b *budget.Budget, pattern, name string) bool {
	tries := 1
	if strings.Contains(pattern, "*") {
		tries += len(name)
	}
	b.Spend(2*budget.Lookup + len(name) + 6*tries*len(pattern))
	ok, _ := path.Match(hideSlashes(pattern), hideSlashes(name)) // A malformed pattern matches nothing.
	return ok
}

func hideSlashes(s string) string {
	return strings.ReplaceAll(s, "/", "\x00")
}
