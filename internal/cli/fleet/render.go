package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/cli/functions"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/pipeline"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// render returns the request of the preserve step, or of one after the last if there is none.
func (w *xrPlanner) render(ctx context.Context) (req *fnv1.RunFunctionRequest, err error) {
	earlier, _ := w.composition.AroundPreserveStep()
	rsp := pipeline.Start()
	for _, step := range earlier {
		if rsp, err = w.runStep(ctx, step, rsp); err != nil {
			return nil, err
		}
	}
	if req, err = w.composer.Request(ctx, w.step, rsp); err == nil && w.secretsUnreadable {
		withoutSecrets(req)
	}
	return req, err
}

// runLaterSteps returns what the pipeline desires in the end, given the response of the preserve step.
func (w *xrPlanner) runLaterSteps(ctx context.Context, rsp *fnv1.RunFunctionResponse) (*fnv1.State, error) {
	_, later := w.composition.AroundPreserveStep()
	for _, step := range later {
		next, err := w.runStep(ctx, step, rsp)
		if err != nil {
			return nil, err
		}
		if !maps.EqualFunc(rsp.GetDesired().GetResources(), next.GetDesired().GetResources(), sameBody) {
			w.cannotCheck(fmt.Sprintf("Step %q changes resources after the preserve step, where nothing guards them", step.Name()))
		}
		rsp = next
	}
	return rsp.GetDesired(), nil
}

// sameBody leaves out readiness, which a later step may well set.
func sameBody(a, b *fnv1.Resource) bool { return proto.Equal(a.GetResource(), b.GetResource()) }

// runStep runs a step other than the preserve step. A Fatal result is an error.
func (w *xrPlanner) runStep(ctx context.Context, step manifest.Step, previous *fnv1.RunFunctionResponse) (*fnv1.RunFunctionResponse, error) {
	f, err := w.function(ctx, step.Function())
	if err != nil {
		return nil, err
	}
	rsp, err := w.composer.Run(ctx, step, f.Run, previous)
	if i := slices.IndexFunc(rsp.GetResults(), report.IsFatal); i >= 0 {
		err = errors.New(rsp.GetResults()[i].GetMessage())
	}
	switch {
	case errors.As(err, new(failure)):
		return nil, err
	case functions.IsOutage(err):
		return nil, failure{fmt.Sprintf("the Function %q does not answer", step.Function()), err}
	case err != nil:
		return nil, failure{fmt.Sprintf("step %q failed", step.Name()), err}
	case isPreserveStep(rsp):
		// It has corrected the render, so the plan would show nothing.
		return nil, errors.Errorf("step %q is function-preserve under another name. Give it an input, by which the plan can know it", step.Name())
	}
	return rsp, nil
}

// isPreserveStep reports whether a response is that of this function. One that only wraps the
// guards leaves a record, with which the plan can take over as the step would.
func isPreserveStep(rsp *fnv1.RunFunctionResponse) bool {
	guarded := slices.ContainsFunc(rsp.GetConditions(), func(c *fnv1.Condition) bool { return c.GetType() == finding.ChangesAccepted })
	return guarded && value.At(rsp.GetContext(), resource.ContextWrapped) == nil
}
