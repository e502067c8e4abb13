package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// remedies are the rules that may stop a value from changing, the better first.
var remedies = []struct{ note, rule string }{
	{"render a steady value, or freeze it until the next rotation with the rule", "{match: {names: [%q]}, secrets: [%q]}"},
	{"render a steady value, or hold each change with the rule", "{match: {names: [%q]}, fields: [{path: %q, policy: Hold}]}"},
}

const unsteadyKey = "A composition resource name differs on every render, so its resource is made again each time. Render a steady name"

// unsteady returns the values that differ between the renders, and that the function would
// write each time. Each such write brings another reconcile.
func (w *xrPlanner) unsteady(ctx context.Context, first, second *fnv1.RunFunctionRequest) (remarks []plan.Remark, err error) {
	var changes changeTest
	for _, key := range append(slices.Sorted(maps.Keys(first.GetDesired().GetResources())), resource.CompositeKey) {
		for _, path := range differences(written(first, first.GetDesired(), key), written(second, second.GetDesired(), key), nil) {
			if changes == nil {
				if changes, err = w.applyAndRunAgain(ctx, first, second, ""); err != nil {
					return nil, err
				}
			}
			if second.GetDesired().GetResources()[key] == nil && key != resource.CompositeKey {
				remarks = append(remarks, plan.Remark{Note: unsteadyKey})
			} else if changes(key, path) {
				remarks = append(remarks, w.remedy(ctx, first, second, key, path))
			}
		}
	}
	return slices.Compact(remarks), nil
}

// remedy offers a rule only after it has seen it work.
func (w *xrPlanner) remedy(ctx context.Context, first, second *fnv1.RunFunctionRequest, key string, path value.Path) plan.Remark {
	for _, r := range remedies {
		rule := fmt.Sprintf(r.rule, policy.EscapeGlob(key), value.Format(path))
		// A rule that is invalid for the path fails the run.
		if changes, err := w.applyAndRunAgain(ctx, first, second, rule); err == nil && !changes(key, path) {
			return plan.Remark{Resource: key, Path: value.Format(path), Note: r.note, Rule: rule}
		}
	}
	return plan.Remark{Resource: key, Path: value.Format(path), Note: "no rule can keep it, so render a steady value"}
}

// A changeTest reports whether the second reconcile writes another value than the first.
type changeTest func(key string, path value.Path) bool

// applyAndRunAgain plays two reconciles, with one more rule unless that is empty. It applies the
// first, because a password in a new resource is frozen only once it is live. It enforces, because
// Audit freezes nothing.
func (w *xrPlanner) applyAndRunAgain(ctx context.Context, first, second *fnv1.RunFunctionRequest, rule string) (changeTest, error) {
	in := w.input.DeepCopy()
	in.Mode = v1beta1.ModeEnforce
	if rule != "" {
		in.Rules = append(in.Rules, v1beta1.Rule{})
		if err := yaml.Unmarshal([]byte(rule), &in.Rules[len(in.Rules)-1]); err != nil {
			return nil, err
		}
	}
	before, err := w.callWith(ctx, proto.CloneOf(first), in)
	if err != nil {
		return nil, err
	}
	next := proto.CloneOf(second)
	observed := map[string]*fnv1.Resource{}
	for key, desired := range before.rsp.GetDesired().GetResources() {
		live := next.GetObserved().GetResources()[key]
		observed[key] = &fnv1.Resource{
			Resource:          applied(resource.Object{Body: live.GetResource()}, desired.GetResource()).Body,
			ConnectionDetails: live.GetConnectionDetails(),
		}
	}
	next.Observed.Resources = observed
	next.Observed.Composite.ConnectionDetails = before.rsp.GetDesired().GetComposite().GetConnectionDetails()
	after, err := w.callWith(ctx, next, in)
	return func(key string, path value.Path) bool {
		return !proto.Equal(value.Below(written(first, before.rsp.GetDesired(), key), path), value.Below(written(second, after.rsp.GetDesired(), key), path))
	}, err
}

// written returns the view of a desired resource, less what Crossplane does not write again.
func written(req *fnv1.RunFunctionRequest, desired *fnv1.State, key string) *structpb.Value {
	if key != resource.CompositeKey {
		v := view(desired.GetResources()[key])
		for _, ignored := range [][]string{{"metadata", "name"}, {"metadata", "generateName"}, {"metadata", "namespace"}, {"status"}, {"connectionDetails"}} {
			value.Delete(v.GetStructValue(), value.Keys(ignored...))
		}
		return v
	}
	v, xr := view(desired.GetComposite()), resource.Object{Body: req.GetObserved().GetComposite().GetResource()}
	maps.DeleteFunc(value.Fields(v), func(field string, _ *structpb.Value) bool {
		if field == "connectionDetails" {
			return xr.At("spec", "writeConnectionSecretToRef") == nil
		}
		return field != "status"
	})
	return v
}
