package password

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// word is the length from which a password is hidden inside a longer value too.
const word = 6

// inDSN matches password=..., and the user:password@tcp(host) of Go's MySQL driver.
var inDSN = regexp.MustCompile(`(?i)(pass(word|wd|phrase)?|pwd)["']?\s*[=:]|:.+@(tcp|unix)\(`)

// Leaks returns a test of whether a value, though it lies outside Secrets and
// password fields, holds a password. The search happens on the first call.
func Leaks(set *resource.Set, generated Generated) func(string) bool {
	return leaks(set, generated, nil, set.WithXR())
}

// leaks knows the uses that were found already, and surveys the rest.
func leaks(set *resource.Set, generated Generated, uses []*use, rest []*resource.Resource) func(string) bool {
	known := sync.OnceValue(func() *matcher {
		var passwords []string
		for _, u := range slices.Concat(uses, newSurvey(rest, generated).uses) {
			passwords = append(passwords, u.rendered, u.live)
		}
		for password := range generated {
			passwords = append(passwords, password)
		}
		for _, r := range set.Composed {
			for key, detail := range r.Observed.GetConnectionDetails() {
				if isName(key) {
					passwords = append(passwords, string(detail))
				}
			}
		}
		return newMatcher(slices.DeleteFunc(passwords, func(p string) bool { return p == "" }))
	})
	var test func(s string) bool
	test = func(s string) bool {
		return slices.ContainsFunc(known().find(s, ""), func(m span) bool { return len(m.decoded) >= word || m.end-m.start == len(s) }) ||
			len(urlPasswords(s, nil)) > 0 || len(hashes(s)) > 0 ||
			slices.ContainsFunc(base64Texts(s), func(run span) bool { return test(run.decoded) }) ||
			strings.ContainsAny(s, "=:") && inDSN.MatchString(s)
	}
	return test
}
