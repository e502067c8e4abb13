// Package functions starts composition functions, and calls them. It honours the annotations
// that tell crossplane render how to run a Function.
package functions

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	annotationRuntime           = "render.crossplane.io/runtime"
	annotationDevelopmentTarget = "render.crossplane.io/runtime-development-target"
)

const (
	// maxMessage leaves the limits to the functions.
	maxMessage = 256 << 20
	// patience is how long a function may take to listen, or to answer.
	patience = 30 * time.Second
	// maxTimeouts in a row end the calls of a function. Otherwise each XR would wait for its own.
	maxTimeouts = 3
)

// A Function is running. It is safe for concurrent use.
type Function struct {
	conn     *grpc.ClientConn
	timeouts atomic.Int32
}

// A Host runs functions until it is stopped. It is safe for concurrent use.
type Host struct {
	mu         sync.Mutex
	conns      []*grpc.ClientConn
	containers []string
}

// Start returns once the function that a Function object describes is listening.
func (h *Host) Start(ctx context.Context, f resource.Object) (*Function, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	target, err := h.targetOf(ctx, f)
	if err != nil {
		return nil, err
	}
	conn, err := grpc.NewClient(target,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)))
	if err != nil {
		return nil, err
	}
	h.conns = append(h.conns, conn)

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for state := conn.GetState(); state != connectivity.Ready; state = conn.GetState() {
		conn.Connect()
		if !conn.WaitForStateChange(ctx, state) {
			return nil, errors.Errorf("nothing answers at %s without TLS", target)
		}
	}
	return &Function{conn: conn}, nil
}

func (h *Host) targetOf(ctx context.Context, f resource.Object) (string, error) {
	switch runtime := cmp.Or(f.Annotation(annotationRuntime), "Docker"); runtime {
	case "Development":
		return cmp.Or(f.Annotation(annotationDevelopmentTarget), "localhost:"+port), nil
	case "Docker":
		return h.startContainer(ctx, f)
	default:
		return "", errors.Errorf("%s is %q, but must be Docker or Development", annotationRuntime, runtime)
	}
}

// Stop ends all that Start began, even where that failed.
func (h *Host) Stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, conn := range h.conns {
		_ = conn.Close()
	}
	h.removeContainers()
	h.conns, h.containers = nil, nil
}

// Run calls the function, in the older protocol if it has only that. The two are the same on the wire.
func (f *Function) Run(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if f.timeouts.Load() >= maxTimeouts {
		return nil, status.Errorf(codes.DeadlineExceeded, "its last %d calls timed out", maxTimeouts)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	rsp := &fnv1.RunFunctionResponse{}
	err := f.conn.Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp)
	if status.Code(err) == codes.Unimplemented {
		err = f.conn.Invoke(ctx, fnv1beta1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp)
	}
	if status.Code(err) == codes.DeadlineExceeded {
		f.timeouts.Add(1)
	} else {
		f.timeouts.Store(0)
	}
	return rsp, err
}

// IsOutage reports whether an error of Run means that the function gave no answer at all.
func IsOutage(err error) bool {
	return status.Code(err) == codes.Unavailable || status.Code(err) == codes.DeadlineExceeded
}
