package server

import (
	"context"
	"encoding/binary"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
)

// A client sends only a stream's window of a request until the server reads it. gRPC's own
// windows would grow to 16 MiB for each call that waits.
const (
	streamWindow     = 64 << 10
	connectionWindow = 16 << 20
)

// A messageReader is the two halves of RecvMsg, which gRPC's transport has but its API does not.
// A call needs the size of its request to choose a slot, and a slot to read the rest.
type messageReader interface {
	ReadMessageHeader(header []byte) error
	Read(n int) (mem.BufferSlice, error)
}

// receive reads only the size of a call's request.
func receive(ctx context.Context, maxBytes int) (request, error) {
	stream, ok := grpc.ServerTransportStreamFromContext(ctx).(messageReader)
	if !ok {
		return request{}, status.Error(codes.Internal, "this version of gRPC cannot read a request in parts")
	}
	// The first byte says whether the message is compressed, and the rest is its length.
	var header [5]byte
	if err := stream.ReadMessageHeader(header[:]); err != nil {
		return request{}, status.Errorf(codes.Internal, "cannot read the request's size: %v", err)
	}
	size := int64(binary.BigEndian.Uint32(header[1:]))
	switch {
	case header[0] != 0:
		return request{}, status.Error(codes.Unimplemented, "the request is compressed")
	case size > int64(maxBytes):
		return request{}, status.Errorf(codes.ResourceExhausted, "the request has %d bytes, and --max-recv-message-size allows %d MiB", size, maxBytes>>20)
	}
	read := func() ([]byte, error) {
		parts, err := stream.Read(int(size))
		if err != nil {
			return nil, status.Errorf(codes.Internal, "cannot read the request: %v", err)
		}
		defer parts.Free()
		return parts.Materialize(), nil
	}
	return request{int(size), read}, nil
}
