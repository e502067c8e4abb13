package main

import (
	"context"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"

	"github.com/functionpreserve/function-preserve/internal/preserve"
)

// register serves the function as v1 and v1beta1, which are the same on the wire. The
// SDK's own handlers would decode a request of any cost before the function saw it.
func register(server *grpc.Server, f *Function) {
	services := []grpc.ServiceDesc{preserve.V1: fnv1.FunctionRunnerService_ServiceDesc, preserve.V1Beta1: fnv1beta1.FunctionRunnerService_ServiceDesc}
	for api, service := range services {
		run := func(ctx context.Context, req any) (any, error) {
			data, _ := req.([]byte)
			answer, err := f.RunFunction(ctx, data, preserve.API(api))
			return answer, status.FromContextError(err).Err()
		}
		info := &grpc.UnaryServerInfo{FullMethod: "/" + service.ServiceName + "/RunFunction"}
		service.Methods = []grpc.MethodDesc{{
			MethodName: "RunFunction",
			Handler: func(_ any, ctx context.Context, receive func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
				var data []byte
				if err := receive(&data); err != nil {
					return nil, err
				}
				return intercept(ctx, data, info, run)
			},
		}}
		server.RegisterService(&service, nil)
	}
}

// A bytesCodec passes bytes through, and leaves messages to the codec inside.
type bytesCodec struct {
	encoding.CodecV2
}

func (c bytesCodec) Marshal(v any) (mem.BufferSlice, error) {
	if data, ok := v.([]byte); ok {
		return mem.BufferSlice{mem.SliceBuffer(data)}, nil
	}
	return c.CodecV2.Marshal(v)
}

func (c bytesCodec) Unmarshal(data mem.BufferSlice, v any) error {
	if into, ok := v.(*[]byte); ok {
		*into = data.Materialize()
		return nil
	}
	return c.CodecV2.Unmarshal(data, v)
}
