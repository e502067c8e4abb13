package preserve

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Wrap returns a function that runs next, and then the guards on what it rendered. The guards take
// in as their input, and nil means the defaults. The step's own input goes to next.
//
// No later step may render a resource, or the guards would take that for a dropped one. The
// function-preserve step may follow. It then takes over, and decides with both inputs.
//
// The response is that of next with the corrected desired state, the guards' conditions, results
// and requirements, and a TTL of zero. If next fails, the guards do not run.
func Wrap(next fnv1.FunctionRunnerServiceServer, in *v1beta1.Input) fnv1.FunctionRunnerServiceServer {
	w := &wrapper{next: next}
	if in != nil {
		w.input, w.inputError = asStruct(in)
	}
	return w
}

// asStruct leaves out the fields that are not set, where the SDK's AsStruct does not. A step of an
// earlier release would refuse a newer field, even one that is not used.
func asStruct(in *v1beta1.Input) (*structpb.Struct, error) {
	data, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	s := &structpb.Struct{}
	return s, s.UnmarshalJSON(data)
}

type wrapper struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	next       fnv1.FunctionRunnerServiceServer
	input      *structpb.Struct
	inputError error
}

func (w *wrapper) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if w.inputError != nil {
		return report.Failure(req, errors.Wrap(w.inputError, "invalid input")), nil //nolint:nilerr // A bad input is a Fatal result.
	}
	rendered, err := w.next.RunFunction(ctx, withoutAdoptionAnswers(req))
	if err != nil || slices.ContainsFunc(rendered.GetResults(), report.IsFatal) {
		return rendered, err
	}

	forGuards := value.CopyMessage(req)
	forGuards.Input = w.input
	forGuards.Desired = rendered.GetDesired()
	// When Crossplane calls again with what was required, the context has this function's own last record.
	forGuards.Context = withoutRecord(rendered.GetContext())
	result, err := Run(ctx, forGuards)
	if err != nil {
		return nil, err
	}

	guarded, rsp := result.Response, value.CopyMessage(rendered)
	rsp.Meta = guarded.GetMeta()
	rsp.Desired = guarded.GetDesired()
	rsp.Context = withRecord(forGuards, guarded.GetDesired())
	rsp.Conditions = slices.Concat(rendered.GetConditions(), guarded.GetConditions())
	rsp.Results = slices.Concat(rendered.GetResults(), resultsToAdd(req, rendered, guarded))
	if required := guarded.GetRequirements(); required != nil {
		rsp.Requirements = proto.CloneOf(required)
		proto.Merge(rsp.GetRequirements(), rendered.GetRequirements())
	}
	return rsp, nil
}

// withoutAdoptionAnswers keeps from next the objects that adoption reads, which a tenant chooses.
func withoutAdoptionAnswers(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionRequest {
	without := func(required map[string]*fnv1.Resources) map[string]*fnv1.Resources {
		required = maps.Clone(required)
		maps.DeleteFunc(required, func(name string, _ *fnv1.Resources) bool { return resource.IsForAdoption(name) })
		return required
	}
	forNext := value.CopyMessage(req)
	forNext.RequiredResources = without(req.GetRequiredResources())
	forNext.ExtraResources = without(req.GetExtraResources()) //nolint:staticcheck // Crossplane 1.x sends these.
	return forNext
}

// resultsToAdd returns those of the guards' results that a wrapped function passes on.
func resultsToAdd(req *fnv1.RunFunctionRequest, rendered, guarded *fnv1.RunFunctionResponse) []*fnv1.Result {
	if report.FailureOf(guarded) != nil {
		return guarded.GetResults()
	}
	// A function often renders nothing until it has what it requires. To reject that would stop
	// the pipeline before Crossplane has fetched it.
	if resource.LacksRequired(req, rendered) {
		return nil
	}
	// A step that follows may add lines of its own, so the XR's message need not equal ours.
	xr := resource.ObservedXR(req)
	said := slices.Concat(finding.Lines(xr.Condition(finding.ChangesAccepted).Message), finding.Lines(xr.Condition(finding.ResourcesSafe).Message))
	isNew := func(line finding.Line) bool { return !slices.Contains(said, line) }
	return slices.DeleteFunc(guarded.GetResults(), func(r *fnv1.Result) bool {
		return !report.IsFatal(r) && !slices.ContainsFunc(finding.Lines(r.GetMessage()), isNew)
	})
}
