// Package plan previews the function's decisions, and prints them. It reads one XR from
// files; package fleet reads many from a cluster.
package plan

import (
	"context"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
	"github.com/functionpreserve/function-preserve/preserve"
)

// Run returns the function's response and findings. A call that fails is an error, and a
// change that is rejected is not.
func Run(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, []finding.Finding, error) {
	var findings []finding.Finding
	result, err := preserve.Run(finding.WithTrace(ctx, &findings), req)
	if err != nil {
		return nil, nil, err
	}
	return result.Response, findings, report.FailureOf(result.Response)
}

// NextGeneration returns an XR with the generation that the previewed change would give it, under
// which the function asks about each generated value again.
func NextGeneration(xr resource.Object) resource.Object {
	if generation := xr.Generation(); generation != 0 {
		xr.Body = value.With(xr.Body, value.Keys("metadata", "generation"), structpb.NewNumberValue(float64(generation+1)))
	}
	return xr
}
