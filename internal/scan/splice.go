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
