package main

import (
	"context"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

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

	log := server.LogForXR(f.log, req)
	log.Debug("Checked the desired resources", "findings", len(result.Findings))
	for _, finding := range result.Findings {
		guard, outcome := string(finding.Guard), string(finding.Outcome)
		log.Debug("Decided", "resource", finding.Resource, "guard", guard, "path", finding.Path, "outcome", outcome)
		f.metrics.CountFinding(guard, outcome)
	}
	return result.Response, nil
}
