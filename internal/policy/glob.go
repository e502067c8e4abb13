package policy

import (
	"path"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// validGlob reports whether pattern is well formed, and within the limit of length.
func validGlob(pattern string) bool {
	if strings.Contains(pattern, "*") && len(pattern) > limits.GlobBytes {
		return false
	}
	_, err := path.Match(pattern, "")
	return err == nil
}

// matchGlob reports whether name matches a pattern of [path.Match], except that a slash is an
// ordinary character.
func matchGlob(call *limits.Call, pattern, name string) bool {
	call.Checkpoint()
	if len(name) > limits.KeyBytes {
		return false // No key or API group is that long.
	}
	ok, _ := path.Match(hideSlashes(pattern), hideSlashes(name)) // A malformed pattern matches nothing.
	return ok
}

func hideSlashes(s string) string {
	return strings.ReplaceAll(s, "/", "\x00")
}
