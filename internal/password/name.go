// Package password keeps passwords from changing by accident, and changes them
// on purpose.
//
// [Freeze] surveys where passwords occur, groups the occurrences that were
// rendered with one value, settles on one value for each group, and carries that
// into every other copy. [Generate] makes passwords for Compositions that
// cannot. A [Rotation] tells both when to let a new value through.
package password

import (
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// isName reports whether a field with this name holds a password. It runs for
// every string, so it avoids regular expressions and allocation.
func isName(name string) bool {
	const separators = "-_. "
	name = strings.TrimRight(strings.TrimRight(name, "0123456789"), separators)
	if hasSuffixFold(name, "wo") {
		name = strings.TrimRight(name[:len(name)-2], separators+"0123456789")
	}
	for _, suffix := range [...]string{"password", "passwd", "passphrase", "pwd", "userpass"} {
		if hasSuffixFold(name, suffix) {
			return true
		}
	}
	if !hasSuffixFold(name, "pass") {
		return false
	}
	// It must be a word of its own: DB_PASS and dbPass, but not bypass.
	at := len(name) - len("pass")
	if at == 0 {
		return true
	}
	before := name[at-1]
	lower, upper := 'a' <= before && before <= 'z', 'A' <= before && before <= 'Z'
	return !lower && !upper || name[at] == 'P' && (lower || name[at+1] == 'a')
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// Covers reports whether a path lies in a Secret or is that of a password.
func Covers(r *resource.Resource, p value.Path) bool {
	return r.Rendered.IsSecret() ||
		r.Rendered.Secret().Exists() && value.Covers(value.Keys("spec", "forProvider", "manifest"), p) ||
		At(r, p)
}

// At reports whether a path is that of a password.
func At(r *resource.Resource, p value.Path) bool {
	return r.IsSecret(value.FoldStringData(p)) || isName(p[len(p)-1].Field)
}

var (
	reference  = regexp.MustCompile(`^(?:[a-z][a-z0-9+.-]+://\S+|arn:\S+|projects/\S+|@Microsoft\.\w+\(.+\))$`)
	expression = regexp.MustCompile(`^(?:\{\{.+\}\}|\$\{.+\}|\$\(.+\)|\$[A-Z][A-Z0-9_]+)$`)
	path       = regexp.MustCompile(`^(?:/[a-z]|/[A-Z][\w.-]*/|[a-z][a-z0-9_.:-]+/[a-z])[\w.@:#/-]*$`)
	letters    = regexp.MustCompile(`^[A-Za-z0-9/]*[A-Z][A-Za-z0-9/]*$`)
)

// isReference reports whether s says where a password is. A random base64 string
// can have slashes too, so a path of letters and digits must be in lower case.
func isReference(s string) bool {
	if !strings.ContainsAny(s, "/:{$@") {
		return false
	}
	return reference.MatchString(s) || expression.MatchString(s) || path.MatchString(s) && !letters.MatchString(s)
}

func isBoolean(s string) bool {
	return slices.ContainsFunc([]string{"true", "false", "yes", "no", "on", "off"}, func(b string) bool { return strings.EqualFold(s, b) })
}

// isSetting reports whether a field that is named like a password holds a switch
// or a reference, such as ALLOW_EMPTY_PASSWORD=yes.
func isSetting(t *resource.Text) bool {
	switch {
	case t.Live == "":
		return isBoolean(t.Rendered) || isReference(t.Rendered)
	case isBoolean(t.Live):
		return t.Rendered == "" || isBoolean(t.Rendered)
	}
	return isReference(t.Live) && (t.Absent || isReference(t.Rendered))
}
