package scan

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A Splice replaces text[Start:End]. The splices of a text are in its order, and do
// not overlap.
type Splice struct {
	Start, End int

	// With lists the possible replacements, the preferred one first.
	With []string
}

// ApplySplices returns text with the preferred replacement of each edit.
func ApplySplices(text string, edits []Splice) string {
	if len(edits) == 0 {
		return text
	}
	var b strings.Builder
	at := 0
	for _, e := range edits {
		b.WriteString(text[at:e.Start])
		b.WriteString(e.With[0])
		at = e.End
	}
	b.WriteString(text[at:])
	return b.String()
}

// SplicesYield reports whether the edits can turn text into want. It does not
// backtrack, so that its cost stays linear: each edit takes the first
// replacement that fits up to the next edit.
func SplicesYield(call *limits.Call, text string, edits []Splice, want string) bool {
	if len(edits) == 0 {
		return text == want
	}
	want, ok := strings.CutPrefix(want, text[:edits[0].Start])
	if !ok {
		return false
	}
	for i, e := range edits[:len(edits)-1] {
		call.Checkpoint()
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

// AtSplices returns the range of other that stands in the place of each edit, or nil
// if the two strings are not the same around the edits. It does not backtrack either.
func AtSplices(text string, edits []Splice, other string) []Splice {
	if len(edits) == 0 {
		return nil
	}
	at := edits[0].Start
	other, ok := strings.CutSuffix(other, text[edits[len(edits)-1].End:])
	if !ok || !strings.HasPrefix(other, text[:at]) {
		return nil
	}
	ranges := make([]Splice, 0, len(edits))
	for i, e := range edits[:len(edits)-1] {
		between := text[e.End:edits[i+1].Start]
		// Searching for all of a long, repetitive text would take quadratic time.
		n := strings.Index(other[at:], between[:min(len(between), 64)])
		if n < 0 || between == "" || !strings.HasPrefix(other[at+n:], between) {
			return nil
		}
		ranges, at = append(ranges, Splice{Start: at, End: at + n}), at+n+len(between)
	}
	return append(ranges, Splice{Start: at, End: len(other)})
}
