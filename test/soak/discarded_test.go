package soak

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// A drawOracle knows which random values the function has turned down. Such a value logs in
// nowhere, so no copy may get it.
type drawOracle struct {
	// drawn has the random values of the latest render, each with the key of its home: the
	// resource that decides whether it counts.
	drawn map[string]string
	// discarded has those that the function kept out of their homes since the world last settled.
	discarded []string
	// connection is the plain copy in the ConfigMap, as it was last written.
	connection string
	// worked has each value that the function has ever sent to its home.
	worked map[string]bool
	// ignored is true while a rule asks for the ConfigMap to be applied as it is rendered.
	ignored bool
}

// draw returns a random value that belongs in the resource home, and may be copied to others.
func (w *world) draw(home string) string {
	value := w.random()
	w.drawn[value] = home
	return value
}

func (w *world) noteDiscarded(desired map[string]*fnv1.Resource) {
	for value, home := range w.drawn {
		if mentions(textOf(desired[home].GetResource().AsMap()), value) {
			w.worked[value] = true
		} else if !w.ignored {
			w.discarded = append(w.discarded, value)
		}
	}
}

func (w *world) checkNotDiscarded(key string) {
	text := textOf(w.api.latest(key).body)
	if slices.ContainsFunc(w.discarded, func(value string) bool { return mentions(text, value) }) {
		damaged("a discarded value is written to %s", key)
	}
}

// checkConnection looks at a new value of the plain copy in the ConfigMap. It must be the
// password that goes to the Secret. One from an earlier render may only replace a password that
// once worked, since anyone can read it there.
func (w *world) checkConnection(desired map[string]*fnv1.Resource) {
	was := w.connection
	w.connection = strings.TrimPrefix(get(w.api.latest("config").body, "data", "connection"), "auth=")
	if w.connection == was || w.connection == "" || w.generated || w.password != nil || w.ignored {
		return
	}
	if !mentions(textOf(desired["credentials"].GetResource().AsMap()), w.connection) {
		damaged("the ConfigMap gets another password than the Secret")
	}
	if w.drawn[w.connection] == "" && !w.worked[was] {
		damaged("the ConfigMap gets a password that it was not rendered with")
	}
}

// textOf returns all the strings in an object, and what those in base64 stand for.
func textOf(o any) string {
	var parts []string
	switch o := o.(type) {
	case string:
		decoded, _ := base64.StdEncoding.DecodeString(o) // Other text needs no decoding.
		parts = []string{o, string(decoded)}
	case object:
		for _, field := range o {
			parts = append(parts, textOf(field))
		}
	case []any:
		for _, item := range o {
			parts = append(parts, textOf(item))
		}
	}
	return strings.Join(parts, "\n")
}

func jsonEscape(value string) string { return strings.Trim(string(must(json.Marshal(value))), `"`) }

// mentions reports whether text has a value in one of the template's encodings.
func mentions(text, value string) bool {
	return strings.Contains(text, value) || strings.Contains(text, url.QueryEscape(value)) || strings.Contains(text, jsonEscape(value))
}
