package fleet

import (
	"context"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/cli/apply"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// changedNestedXRs returns the live XRs to which a desired state gives another spec, or other labels
// or annotations. A composed claim stands for its XR. A new one has nothing to lose.
func (w *xrPlanner) changedNestedXRs(ctx context.Context, observed, desired *fnv1.State) (nested []subject, err error) {
	type change struct{ before, after resource.Object }
	var changes []change
	err = limits.Within(ctx, func(call *limits.Call) error {
		for _, r := range resource.NewSet(&fnv1.RunFunctionRequest{Observed: observed, Desired: desired}, nil, call).Composed {
			if r.Rendered.Exists() && !r.Live.Deleting() && w.definitionOf(r.Live.GroupKind()).Exists() {
				changes = append(changes, change{r.Live, apply.Over(r.Live, r.LastApplied(), r.Rendered)})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, c := range changes {
		if !apply.Changes(c.before, c.after) {
			continue
		}
		s, err := w.subjectOf(ctx, c.before, c.after)
		if err != nil {
			summary, _ := w.explain(ctx, err)
			w.cannotCheck("It changes a claim, whose XR was not planned: " + summary)
		} else if s.live.Exists() && apply.Changes(s.live, s.xr) {
			s.parentsSecrets = slices.DeleteFunc(slices.Collect(maps.Keys(w.read)), func(o resource.Object) bool { return !o.Secret().Exists() })
			nested = append(nested, s)
		}
	}
	return nested, nil
}
