package server

import (
	"context"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
)

// A service is the gRPC side of RunFunction.
type service struct {
	answerer *answerer
	maxBytes int
	// observe counts each call in the gRPC metrics.
	observe grpc.UnaryServerInterceptor
}

// register serves the function as v1 and v1beta1, which are the same on the wire.
func (s service) register(server *grpc.Server) {
	for _, desc := range []grpc.ServiceDesc{fnv1.FunctionRunnerService_ServiceDesc, fnv1beta1.FunctionRunnerService_ServiceDesc} {
		// gRPC reads all of a request before it calls a unary handler, such as the SDK's. The
		// handler of a stream starts first, and a client cannot tell the two apart.
		desc.Methods = nil
		desc.Streams = []grpc.StreamDesc{{StreamName: "RunFunction", Handler: s.handle}}
		server.RegisterService(&desc, nil)
	}
}

func (s service) handle(_ any, stream grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(stream)
	answer, err := s.observe(stream.Context(), nil, &grpc.UnaryServerInfo{FullMethod: method}, s.answer)
	if err != nil {
		return err
	}
	return stream.SendMsg(answer)
}

func (s service) answer(ctx context.Context, _ any) (any, error) {
	req, err := receive(ctx, s.maxBytes)
	if err != nil {
		return nil, err
	}
	answer, err := s.answerer.answer(ctx, req)
	if ctx.Err() != nil {
		return nil, status.FromContextError(ctx.Err()).Err()
	}
	return answer, err
}

// A bytesCodec sends bytes as they are, and leaves messages to the codec inside.
type bytesCodec struct {
	encoding.CodecV2
}

func (c bytesCodec) Marshal(v any) (mem.BufferSlice, error) {
	if data, ok := v.([]byte); ok {
		return mem.BufferSlice{mem.SliceBuffer(data)}, nil
	}
	return c.CodecV2.Marshal(v)
}
