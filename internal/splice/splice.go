// Package splice replaces parts of a string, and tells whether some choice of
// replacements turns it into another string.
package splice

import (
	"slices"
	"strings"
)

// An Edit replaces text[Start:End]. Edits of one text must not overlap.
type Edit struct {
	Start, End int

	// With lists the possible replacements, the preferred one first.
	With []string
}

// OrBlank returns an edit that keeps a part of text, or else leaves there what a
// template prints for a missing value.
func OrBlank(text string, start, end int) Edit {
	return Edit{Start: start, End: end, With: []string{text[start:end], "<no value>", "<nil>", "%!s(<nil>)", ""}}
}

// Apply returns text with the preferred replacement of each edit.
func Apply(text string, edits []Edit) string {
	if len(edits) == 0 {
		return text
	}
	var b strings.Builder
	at := 0
	for _, e := range sorted(edits) {
		b.WriteString(text[at:e.Start])
		b.WriteString(e.With[0])
		at = e.End
	}
	b.WriteString(text[at:])
	return b.String()
}

// Yields reports whether the edits can turn text into want. It does not
// backtrack, so that its cost stays linear: each edit takes the first
// replacement that fits up to the next edit.
func Yields(text string, edits []Edit, want string) bool {
	if len(edits) == 0 {
		return text == want
	}
	edits = sorted(edits)
	want, ok := strings.CutPrefix(want, text[:edits[0].Start])
	if !ok {
		return false
	}
	for i, e := range edits[:len(edits)-1] {
		between := text[e.End:edits[i+1].Start]
		fit := slices.IndexFunc(e.With, func(s string) bool {
			return strings.HasPrefix(want, s) && strings.HasPrefix(want[len(s):], between)
		})
		if fit < 0 {
			return false
		}
		want = want[len(e.With[fit])+len(between):]
	}
	last := edits[len(edits)-1]
	want, ok = strings.CutSuffix(want, text[last.End:])
	return ok && slices.Contains(last.With, want)
}

// Between returns the part of other that stands where text[start:end] does, if
// the two strings are the same around it, and "" otherwise.
func Between(text string, start, end int, other string) string {
	rest, before := strings.CutPrefix(other, text[:start])
	middle, after := strings.CutSuffix(rest, text[end:])
	if !before || !after {
		return ""
	}
	return middle
}

func sorted(edits []Edit) []Edit {
	if len(edits) == 1 {
		return edits
	}
	return slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return a.Start - b.Start })
}
