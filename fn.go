package main

import (
	"context"
	"runtime"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/preserve"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// Function corrects desired composed resources from the observed ones.
type Function struct {
	// run is preserve.Run.
	run     func(*fnv1.RunFunctionRequest, preserve.API, *limits.Call) (preserve.Result, error)
	slots   *slots
	metrics *report.Metrics
	log     logging.Logger
	debug   bool
}

// RunFunction runs the guards and reports what they found. It takes and returns encoded
// messages, which are several times smaller, so that a call that waits holds little.
func (f *Function) RunFunction(ctx context.Context, req request, api preserve.API) ([]byte, error) {
	var answer []byte
	err := f.slots.run(ctx, req, func(data []byte, call *limits.Call) (err error) {
		answer, err = f.answer(data, api, call)
		return err
	})
	return answer, err
}

// answer returns an error only if the call has to start again, or its caller has gone.
func (f *Function) answer(data []byte, api preserve.API, call *limits.Call) (answer []byte, err error) {
	req := &fnv1.RunFunctionRequest{}
	defer func() {
		if recover() != nil {
			answer, err = f.refuse(req, panicked(), call)
		}
	}()
	if err := wire.Unmarshal(data, req, call); err != nil {
		return f.refuse(req, err, call)
	}
	result, failure := f.run(req, api, call)
	rsp := result.Response(req, failure)
	switch answer, err = wire.Marshal(rsp, call); {
	case err != nil:
		return f.refuse(req, err, call)
	case failure != nil:
		f.recordFailure(req, rsp, call)
	case !result.Provisional:
		f.record(req, result.Findings)
	}
	return answer, nil
}

// refuse stops the pipeline when the desired state cannot be read or sent back.
func (f *Function) refuse(req *fnv1.RunFunctionRequest, why error, call *limits.Call) ([]byte, error) {
	if errors.Is(why, errNotSmall) || errors.Is(why, context.Canceled) || errors.Is(why, context.DeadlineExceeded) {
		return nil, why
	}
	rsp := response.To(&fnv1.RunFunctionRequest{Meta: req.GetMeta()}, 0)
	report.Failure(rsp, why)
	f.recordFailure(req, rsp, call)
	return proto.Marshal(rsp)
}

func (f *Function) record(req *fnv1.RunFunctionRequest, findings []finding.Finding) {
	f.metrics.Count(findings)
	if f.debug {
		log := f.logFor(req)
		log.Debug("Checked the desired resources", "findings", len(findings))
		for _, d := range findings {
			log.Debug("Decided", "resource", d.Resource, "guard", string(d.Guard), "path", d.Path, "outcome", string(d.Outcome))
		}
	}
}

func (f *Function) recordFailure(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, call *limits.Call) {
	f.metrics.CountFailure()
	f.logFor(req).Info("Stopped the pipeline", "error", rsp.GetResults()[0].GetMessage(), "at", call.Subject())
}

func (f *Function) logFor(req *fnv1.RunFunctionRequest) logging.Logger {
	xr := resource.Object{Body: req.GetObserved().GetComposite().GetResource()}
	clip := func(s string) string { return s[:min(len(s), 512)] }
	return f.log.WithValues("xr-kind", clip(xr.GroupKind().String()), "xr-namespace", clip(xr.Namespace()), "xr-name", clip(xr.Name()))
}

// panicked returns the error for the panic that its caller has recovered. It has the place
// but not the panic's value, which may show a secret or its length.
func panicked() error {
	var callers [8]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return errors.Errorf("internal error in %s, line %d; please report it", frame.Function, frame.Line)
}
