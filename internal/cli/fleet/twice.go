package fleet

import (
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	sdk "github.com/crossplane/function-sdk-go/resource"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/pipeline"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A run is one call of the function.
type run struct {
	req      *fnv1.RunFunctionRequest
	rsp      *fnv1.RunFunctionResponse
	findings []finding.Finding
}

// resources pairs the live resources with those that the run leaves desired.
func (r run) resources(rs policy.Rules, call *limits.Call) *resource.Set {
	return resource.NewSet(&fnv1.RunFunctionRequest{Observed: r.req.GetObserved(), Desired: r.rsp.GetDesired()}, rs, call)
}

func (r run) rejected() bool {
	return slices.ContainsFunc(r.findings, func(f finding.Finding) bool { return f.Outcome == finding.Rejected })
}

// call runs the function, and adds what adoption requires to the request.
func (w *xrPlanner) call(ctx context.Context, req *fnv1.RunFunctionRequest) (r run, err error) {
	r.req = req
	r.rsp, err = pipeline.Settle(ctx, w, func(ctx context.Context, req *fnv1.RunFunctionRequest) (rsp *fnv1.RunFunctionResponse, err error) {
		rsp, r.findings, err = plan.Run(ctx, req)
		return rsp, err
	}, req)
	return r, errors.Wrap(err, "the preserve step stops the pipeline")
}

// callWith gives a request another input first.
func (w *xrPlanner) callWith(ctx context.Context, req *fnv1.RunFunctionRequest, in *v1beta1.Input) (r run, err error) {
	if req.Input, err = sdk.AsStruct(in); err != nil {
		return r, err
	}
	return w.call(ctx, req)
}

// runTwice runs the function on each render. The second run gets the records that the first
// would have written, so it tells an edit from a random value as it would in the cluster.
func (w *xrPlanner) runTwice(ctx context.Context, first, second *fnv1.RunFunctionRequest) (run, error) {
	before, err := w.call(ctx, first)
	if err != nil {
		return run{}, err
	}
	second = proto.CloneOf(second)
	if !before.rejected() {
		for key, live := range second.GetObserved().GetResources() {
			if record := (resource.Object{Body: before.rsp.GetDesired().GetResources()[key].GetResource()}).Annotation(resource.AnnotationSeen); record != "" {
				resource.Object{Body: live.GetResource()}.SetText(resource.AnnotationPath(resource.AnnotationSeen), record)
			}
		}
	}
	after, err := w.call(ctx, second)
	after.findings = combineRuns(before.findings, after.findings)
	return after, err
}

// combineRuns returns the findings of the second run, with what only both together show.
func combineRuns(before, after []finding.Finding) []finding.Finding {
	for _, old := range before {
		i := slices.IndexFunc(after, func(f finding.Finding) bool { return f.Site() == old.Site() && f.Guard == old.Guard })
		switch {
		case i < 0 && old.Outcome == finding.FirstSight:
			old.Outcome, old.Note = finding.Passed, "both renders have the same new value, so it is an edit. It arrives one reconcile late"
			after = append(after, old)
		case i >= 0 && after[i].Rendered != old.Rendered && after[i].Rendered.IsLiteral():
			after[i].Rendered, after[i].Allow = finding.Value{Form: finding.Random}, "" // No entry could match it.
		}
	}
	return after
}
