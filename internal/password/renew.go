package password

import (
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
)

// rotated notes that a password of r gives way to another.
func rotated(r *resource.Resource, from, to string) {
	if r.Rotated == nil {
		r.Rotated = map[string]string{}
	}
	r.Rotated[from] = to
}

// Renew puts r's rotated passwords into a copy of its live object, so that a guard
// that keeps live values does not undo the rotation.
func Renew(r *resource.Resource, live resource.Object) {
	if len(r.Rotated) == 0 {
		return
	}
	old := newMatcher(slices.Collect(maps.Keys(r.Rotated)))
	w := resource.Walker{Visit: func(t *resource.Text) {
		var edits []splice.Edit
		for _, at := range old.find(t.Rendered, "") {
			if len(at.decoded) >= distinctive || at.decoded == t.Rendered && isName(t.Name) {
				edits = append(edits, splice.Edit{Start: at.start, End: at.end, With: []string{at.encoding.encode(r.Rotated[at.decoded])}})
			}
		}
		if len(edits) > 0 {
			t.Set(splice.Apply(t.Rendered, edits))
		}
	}}
	w.Walk(&resource.Resource{Rendered: live})
}
