package soak

import (
	"fmt"
	"slices"
	"strings"
)

// waits reports whether ChangesAccepted is False, with a line that holds something of a resource.
func (w *world) waits(key string) bool {
	return slices.ContainsFunc(strings.Split(w.held, "\n"), func(line string) bool {
		resources, rest, _ := strings.Cut(line, ": ")
		return slices.Contains(strings.Split(resources, ", "), key) && strings.Contains(rest, "held")
	})
}

// mayWait reports whether an edit that has not arrived is rightly held, and notes that it needs a
// rotation token. Any edit may wait after a restore, since it may be made from the XR's UID.
func (w *world) mayWait(key string, needsToken bool) bool {
	if w.answered || !w.waits(key) {
		return false
	}
	w.waiting = append(w.waiting, key)
	return needsToken || w.restored
}

// answer gives a rotation token to each edit that waits for one. They must all arrive.
func (w *world) answer() {
	if len(w.waiting) == 0 {
		return
	}
	paths := map[string]string{"cache": "data.password", "mail": "data.password", "keys": "data.API_TOKEN"}
	var tokens []string
	for _, key := range w.waiting {
		tokens = append(tokens, fmt.Sprintf("%s:%s=%d", key, paths[key], len(w.story)))
	}
	w.tell("tokens %s", tokens)
	set(w.xr, strings.Join(tokens, ","), "metadata", "annotations", rotate)
	w.waiting, w.due, w.answered = nil, map[string]bool{}, true
	w.struggle()
	w.settle()
}
