package password

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	placeholderStart = "$(preserve."

	filterBcrypt = "bcrypt"
)

var (
	placeholderPattern = regexp.MustCompile(regexp.QuoteMeta(placeholderStart) + `([^()\n]*)\)`)

	filters = map[string]encoding{"": raw, "url": urlEscaped, "json": jsonEscaped}
)

// A placeholder is $(preserve.NAME) or $(preserve.NAME|FILTER).
type placeholder struct {
	start, end   int
	name, filter string
}

// parsePlaceholders finds the placeholders in s. Each must have one of the names.
func parsePlaceholders(s string, names []string) ([]placeholder, error) {
	var found []placeholder
	for _, at := range placeholderPattern.FindAllStringSubmatchIndex(s, -1) {
		name, filter, filtered := strings.Cut(s[at[2]:at[3]], "|")
		if !slices.Contains(names, name) {
			return nil, errors.Errorf("the placeholder's name %.40q is not that of a generate entry", name)
		}
		if _, ok := filters[filter]; filtered && (filter == "" || !ok && filter != filterBcrypt) {
			return nil, errors.Errorf("the placeholder's filter %.40q is not url, json or bcrypt", filter)
		}
		found = append(found, placeholder{start: at[0], end: at[1], name: name, filter: filter})
	}
	return found, nil
}

// recall returns what the live string has in the place of a password's
// placeholder, if that place is beyond doubt.
func recall(rendered string, placeholders []placeholder, name, live string) string {
	if strings.Contains(live, placeholderStart) {
		return ""
	}
	password := cmp.Or(recallWhole(rendered, placeholders, name, live), recallFromURL(rendered, placeholders, name, live))
	if value.BlankText(password) || expression.MatchString(password) {
		return ""
	}
	return password
}

func recallFromURL(rendered string, placeholders []placeholder, name, live string) string {
	urls := urlPasswords(rendered, nil)
	for i, partner := range pairSpans(urls, urlPasswords(live, nil)) {
		for _, p := range placeholders {
			if p.name == name && p.filter != filterBcrypt && p.start == urls[i].start && p.end == urls[i].end {
				return filters[p.filter].decode(live[partner.start:partner.end])
			}
		}
	}
	return ""
}

// recallWhole needs the rest of the live string to be as rendered.
func recallWhole(rendered string, placeholders []placeholder, name, live string) string {
	pattern, at := "(?s)^", 0
	for _, p := range placeholders {
		pattern += regexp.QuoteMeta(rendered[at:p.start]) + "(.+?)"
		at = p.end
	}
	re, err := regexp.Compile(pattern + regexp.QuoteMeta(rendered[at:]) + "$")
	if err != nil {
		return "" // The string is binary.
	}
	if parts := re.FindStringSubmatch(live); parts != nil {
		for i, p := range placeholders {
			if p.name == name && p.filter != filterBcrypt {
				return filters[p.filter].decode(parts[i+1])
			}
		}
	}
	return ""
}
