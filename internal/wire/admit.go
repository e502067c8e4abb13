package wire

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

type callKey struct{}

// Admitted returns the context for a request that [Unmarshal] has decoded as part of a call.
func Admitted(ctx context.Context, call *limits.Call) context.Context {
	return context.WithValue(ctx, callKey{}, call)
}

// Admit runs work on a request within the limits, and returns its error or why it was stopped.
//
// The decoder is what counts a request's values. So one that did not come through the server
// is encoded and decoded here, and meets the same limits in a unit test as in a cluster.
func Admit(ctx context.Context, req *fnv1.RunFunctionRequest, work func(*fnv1.RunFunctionRequest, *limits.Call) error) error {
	if call, admitted := ctx.Value(callKey{}).(*limits.Call); admitted {
		return call.Run(func() error { return work(req, call) })
	}
	return limits.Within(ctx, func(call *limits.Call) error {
		data, err := proto.Marshal(req)
		if err != nil {
			return errors.Wrap(err, "cannot encode the request")
		}
		decoded := &fnv1.RunFunctionRequest{}
		if err := Unmarshal(data, decoded, call); err != nil {
			return err
		}
		return work(decoded, call)
	})
}
