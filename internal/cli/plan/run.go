// Package plan previews the function's decisions, and prints them. It reads one XR from
// files; package fleet reads many from a cluster.
package plan

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/preserve"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// Run returns what the function finds, and the desired state that it leaves. It works on a copy
// of the request, made by the server's decoder, so that it meets the same limits.
func Run(ctx context.Context, req *fnv1.RunFunctionRequest) (preserve.Result, *fnv1.State, error) {
	data, err := proto.Marshal(req)
	if err != nil {
		return preserve.Result{}, nil, errors.Wrap(err, "cannot encode the request")
	}
	var result preserve.Result
	decoded := &fnv1.RunFunctionRequest{}
	err = limits.Within(ctx, func(call *limits.Call) (err error) {
		if err := wire.Unmarshal(data, decoded, call); err != nil {
			return err
		}
		result, err = preserve.Run(decoded, preserve.V1, call)
		return err
	})
	return result, decoded.GetDesired(), err
}

// NextGeneration gives an XR the generation that the previewed change would, under which the
// function asks about each generated value again.
func NextGeneration(xr resource.Object) {
	if generation := xr.Generation(); generation != 0 {
		value.Set(xr.Body, value.Keys("metadata", "generation"), structpb.NewNumberValue(float64(generation+1)))
	}
}
