package preserve

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Wrap returns a function that runs next, and then the guards on what it rendered. The guards take
// in as their input, and nil means the defaults. The step's own input goes to next.
//
// No later step may render a resource or change a guarded field: the guards see only the render so far.
// The function-preserve step may follow. It then takes over, and decides with both inputs.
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
	writer := writerOf(req)
	if record := value.At(req.GetContext(), resource.ContextWrapped); record != nil && value.Fields(record)["writer"].GetStringValue() != writer {
		// This function's conditions would hide what that one holds.
		return report.Failure(req, errors.New("an earlier step wraps the guards too. Wrap only the last function that renders")), nil
	}
	rendered, err := w.next.RunFunction(ctx, withoutAdoptionAnswers(req))
	if err != nil || slices.ContainsFunc(rendered.GetResults(), report.IsFatal) {
		return rendered, err
	}

	forGuards := value.CopyMessage(req)
	forGuards.Input = w.input
	forGuards.Desired = rendered.GetDesired()
	forGuards.Context = withoutRecord(rendered.GetContext())
	result, err := Run(ctx, forGuards)
	if err != nil {
		return nil, err
	}

	guarded, rsp := result.Response, value.CopyMessage(rendered)
	rsp.Meta = guarded.GetMeta()
	rsp.Desired = guarded.GetDesired()
	rsp.Context = withRecord(forGuards, result, writer)
	conditions, results := reportOf(req, rendered, guarded)
	rsp.Conditions = slices.Concat(rendered.GetConditions(), conditions)
	rsp.Results = slices.Concat(rendered.GetResults(), results)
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

// reportOf returns the conditions and results of the guards that a wrapped function passes on.
func reportOf(req *fnv1.RunFunctionRequest, rendered, guarded *fnv1.RunFunctionResponse) ([]*fnv1.Condition, []*fnv1.Result) {
	stops := slices.ContainsFunc(guarded.GetResults(), report.IsFatal)
	switch {
	case report.FailureOf(guarded) != nil:
		return guarded.GetConditions(), guarded.GetResults()
	case resource.LacksRequired(req, rendered):
		// A function often renders nothing until it has what it requires. To reject that would stop
		// the pipeline before Crossplane has fetched it.
		return guarded.GetConditions(), nil
	case !stops && isTakenOver(resource.ObservedXR(req)):
		return nil, nil
	}
	return guarded.GetConditions(), guarded.GetResults()
}

// writerOf stands for a step by the desired state that it is given. That stays the same when Crossplane
// calls it again with what it requires, and with the context that it has returned.
func writerOf(req *fnv1.RunFunctionRequest) string {
	data, _ := proto.MarshalOptions{Deterministic: true}.Marshal(req.GetDesired()) // Run refuses what cannot be encoded.
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}
