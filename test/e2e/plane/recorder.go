package plane

import (
	"context"
	"crypto/tls"
	"maps"
	"net"
	"path/filepath"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// A Function answers one call.
type Function func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

// A Recorder serves a function, and keeps the last request for each XR.
type Recorder struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	Address string

	next Function
	mu   sync.Mutex
	last map[string]*fnv1.RunFunctionRequest
}

// Record serves a function without TLS, until the context ends.
func Record(ctx context.Context, next Function) (*Recorder, error) {
	return record(ctx, next, insecure.NewCredentials())
}

// RecordCrossplane does the same for a Function that Crossplane calls by a name.
func (p *Plane) RecordCrossplane(ctx context.Context, name string, next Function) (*Recorder, error) {
	certificate, err := tls.LoadX509KeyPair(filepath.Join(p.Dir, "tls.crt"), filepath.Join(p.Dir, "tls.key"))
	if err != nil {
		return nil, err
	}
	r, err := record(ctx, next, credentials.NewServerTLSFromCert(&certificate))
	if err != nil {
		return nil, err
	}
	return r, p.register(ctx, name, r.Address)
}

func record(ctx context.Context, next Function, transport credentials.TransportCredentials) (*Recorder, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Recorder{Address: listener.Addr().String(), next: next, last: map[string]*fnv1.RunFunctionRequest{}}
	server := grpc.NewServer(grpc.Creds(transport))
	fnv1.RegisterFunctionRunnerServiceServer(server, r)
	go func() { _ = server.Serve(listener) }() // It ends with Stop.
	context.AfterFunc(ctx, server.Stop)
	return r, nil
}

// RunFunction records a call, and passes it on.
func (r *Recorder) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	metadata := req.GetObserved().GetComposite().GetResource().GetFields()["metadata"].GetStructValue()
	r.mu.Lock()
	r.last[metadata.GetFields()["name"].GetStringValue()] = req
	r.mu.Unlock()
	return r.next(ctx, req)
}

// Last returns the last request for each XR, by its name.
func (r *Recorder) Last() map[string]*fnv1.RunFunctionRequest {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.last)
}

// Take does the same, and forgets them.
func (r *Recorder) Take() map[string]*fnv1.RunFunctionRequest {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := r.last
	r.last = map[string]*fnv1.RunFunctionRequest{}
	return last
}

// Dial returns the function that listens at an address without TLS, until the context ends.
func Dial(ctx context.Context, address string) (Function, error) {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	return func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, req)
	}, nil
}
