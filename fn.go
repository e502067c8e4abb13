package main

import (
	"context"
	"runtime"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Function corrects desired composed resources from the observed ones.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	// run is preserve.Run.
	run     func(*fnv1.RunFunctionRequest) ([]finding.Finding, error)
	metrics *report.Metrics
	log     logging.Logger
	debug   bool
}

// RunFunction runs the guards and reports what they found.
func (f *Function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	findings, err := f.runSafely(req)

	// A TTL of zero keeps passwords out of Crossplane's response cache on disk.
	rsp := response.To(req, 0)
	if err != nil {
		report.Failure(rsp, err)
		f.metrics.CountFailure()
		f.logFor(req).Info("Stopped the pipeline", "error", rsp.GetResults()[0].GetMessage())
		return rsp, nil
	}
	report.Findings(rsp, req.GetObserved(), findings)
	f.metrics.Count(findings)

	if f.debug {
		log := f.logFor(req)
		log.Debug("Checked the desired resources", "findings", len(findings))
		for _, d := range findings {
			log.Debug("Decided", "resource", d.Resource, "guard", string(d.Guard), "path", d.Path, "outcome", string(d.Outcome))
		}
	}
	return rsp, nil
}

func (f *Function) logFor(req *fnv1.RunFunctionRequest) logging.Logger {
	xr := resource.Object{Body: req.GetObserved().GetComposite().GetResource()}
	return f.log.WithValues("xr-kind", xr.GroupKind().String(), "xr-namespace", xr.Namespace(), "xr-name", xr.Name())
}

// runSafely turns a panic into an error, which the SDK does not. The error has
// the place but not the panic's value, which may show a secret or its length.
func (f *Function) runSafely(req *fnv1.RunFunctionRequest) (findings []finding.Finding, err error) {
	defer func() {
		if recover() == nil {
			return
		}
		var callers [8]uintptr
		frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
		frame, more := frames.Next()
		for more && strings.HasPrefix(frame.Function, "runtime.") {
			frame, more = frames.Next()
		}
		err = errors.Errorf("internal error in %s, line %d; please report it", frame.Function, frame.Line)
	}()
	return f.run(req)
}
