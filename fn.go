package main

import (
	"context"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/server"
	"github.com/functionpreserve/function-preserve/preserve"
)

// Function corrects desired composed resources from the observed ones.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log     logging.Logger
	metrics *server.Metrics
}

// RunFunction runs the Function.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	result, err := preserve.Run(ctx, req)
	if err != nil {
		return nil, err
	}

	// Crossplane calls again at once with what the response requires. What waits only for
	// that must not raise an alert.
	if resource.LacksRequired(req, result.Response) {
		return result.Response, nil
	}

	xr, log := resource.ObservedXR(req), server.LogForXR(f.log, req)
	log.Debug("Checked the desired resources", "findings", len(result.Findings))
	for _, found := range result.Findings {
		guard, outcome := string(found.Guard), string(found.Outcome)
		log.Debug("Decided", "resource", found.Resource, "guard", guard, "path", found.Path, "outcome", outcome)
		f.metrics.CountFinding(xr, guard, outcome)
	}

	// Kubernetes drops events when there are many, and keeps the others for an hour.
	for _, event := range result.Response.GetResults() {
		if event.GetReason() == finding.ReasonAllowed {
			log.Info("An entry lets a change through", "change", event.GetMessage())
		}
	}
	return result.Response, nil
}
