package guard

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// selectors has the new managed resources by the fields with which they select another, such as
// bucketSelector. A provider resolves one once, to whatever matches at that time. If the bucket that
// it was meant for is not created, that may be the very one which is held.
type selectors map[selector][]*resource.Resource

// A selector is a field, with the API group of the resources that have it.
type selector struct{ group, field string }

func findSelectors(set *resource.Set) selectors {
	all := selectors{}
	for _, r := range set.Composed {
		if !isCreated(r) {
			continue
		}
		value.EachScalar(nil, r.Rendered.At("spec", "forProvider"), func(path value.Path, _ string) {
			if field := selectorIn(path); field != "" {
				at := selector{apiGroupOf(r.Rendered), field}
				all[at] = append(all[at], r)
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

// takeThoseOf returns the resources that may select a resource, and forgets them.
func (all selectors) takeThoseOf(r *resource.Resource) (selecting []*resource.Resource) {
	if !r.Rendered.HasForProvider() {
		return nil
	}
	group, kind, noun := apiGroupOf(r.Rendered), r.Rendered.Text("kind"), nounOf(r.Rendered)
	for at, resources := range all {
		r.Call().Checkpoint()
		// From another API group only the whole kind counts: securityGroupIdSelector is for no log Group.
		startsWithKind := len(at.field) > len(kind) && strings.EqualFold(at.field[:len(kind)], kind)
		if startsWithKind || (at.group == group && hasKind(at.field, noun)) {
			selecting = append(selecting, resources...)
			delete(all, at)
		}
	}
	slices.SortFunc(selecting, resource.ByKey)
	return selecting
}
