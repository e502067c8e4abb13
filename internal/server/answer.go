package server

import (
	"context"
	"strings"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// An answerer runs a function on encoded requests. Those are several times smaller than
// decoded ones, so a call that waits for a slot takes little memory.
type answerer struct {
	function fnv1.FunctionRunnerServiceServer
	slots    *slots
	log      logging.Logger
	metrics  *Metrics
}

// answer waits for a slot, and returns the encoded response.
func (a *answerer) answer(ctx context.Context, req request) ([]byte, error) {
	var encoded []byte
	err := a.slots.run(ctx, req, func(data []byte, call *limits.Call) (err error) {
		encoded, err = a.answerInSlot(ctx, data, call)
		return err
	})
	return encoded, err
}

// answerInSlot returns an error only if the call has to start again, or its caller has gone.
func (a *answerer) answerInSlot(ctx context.Context, data []byte, call *limits.Call) ([]byte, error) {
	var (
		req     = &fnv1.RunFunctionRequest{}
		rsp     *fnv1.RunFunctionResponse
		encoded []byte
	)
	err := call.Run(func() (err error) {
		if err = wire.Unmarshal(data, req, call); err != nil {
			return err
		}
		if rsp, err = a.function.RunFunction(wire.Admitted(ctx, call), req); err != nil {
			return err
		}
		encoded, err = wire.Marshal(rsp, call)
		return err
	})
	switch {
	case limits.IsInterruption(err):
		return nil, err
	case err != nil:
		// The desired state is left out, since it may be what cannot be read or sent.
		rsp = report.Failure(&fnv1.RunFunctionRequest{Meta: req.GetMeta()}, err)
		a.recordFailure(req, rsp, call)
		return proto.Marshal(rsp)
	}
	a.recordFailure(req, rsp, call)
	return encoded, nil
}

// recordFailure logs and counts a response, if it is that of a call that failed.
func (a *answerer) recordFailure(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, call *limits.Call) {
	if err := report.FailureOf(rsp); err != nil {
		a.metrics.failures.Inc()
		LogForXR(a.log, req).Info("Stopped the pipeline", "error", err.Error(), "at", call.Subject())
	}
}

// LogForXR returns a logger that names the XR of a request.
func LogForXR(log logging.Logger, req *fnv1.RunFunctionRequest) logging.Logger {
	xr := resource.ObservedXR(req)
	return log.WithValues("xr-kind", clip(xr.GroupKind().String()), "xr-namespace", clip(xr.Namespace()), "xr-name", clip(xr.Name()))
}

// clip shortens a name from a request, for a log or a label.
func clip(s string) string { return strings.ToValidUTF8(s[:min(len(s), 512)], "") }
