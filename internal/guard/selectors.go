package guard

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// selectors has the new managed resources by the fields with which they select another, such as
// bucketSelector. A provider resolves one once, to whatever matches at that time. If the bucket that
// it was meant for is not created, that may be the very one which is held.
type selectors map[string][]*resource.Resource

func findSelectors(set *resource.Set) selectors {
	all := selectors{}
	for _, r := range set.Composed {
		if !isCreated(r) {
			continue
		}
		value.EachScalar(nil, r.Rendered.At("spec", "forProvider"), func(path value.Path, _ string) {
			if field := selectorIn(path); field != "" {
				all[field] = append(all[field], r)
			}
		})
	}
	return all
}

// selectorIn returns the selector that a path leads through, or "". One in an Object or in a chart's
// values selects pods or nodes.
func selectorIn(path value.Path) string {
	for _, step := range path {
		if step.Field == "manifest" || step.Field == "values" {
			return ""
		}
		if strings.HasSuffix(step.Field, "Selector") {
			return step.Field
		}
	}
	return ""
}

// A field has only the last word of a kind: serverIdSelector is for a FlexibleServer, and vpcIdSelector for a DefaultVPC.
var lastWord = regexp.MustCompile(`[A-Z][a-z0-9]+$|[A-Z0-9]+$`)

// takeThoseOf returns the resources that may select a resource, and forgets them.
func (all selectors) takeThoseOf(r *resource.Resource) (selecting []*resource.Resource) {
	word := lastWord.FindString(r.Rendered.Text("kind"))
	if word == "" || !r.Rendered.HasForProvider() {
		return nil
	}
	for _, field := range slices.Sorted(maps.Keys(all)) {
		r.Call().Checkpoint()
		if hasKind(field, word) {
			selecting = append(selecting, all[field]...)
			delete(all, field)
		}
	}
	return selecting
}
