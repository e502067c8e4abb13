package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/mem"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/preserve"
	"github.com/functionpreserve/function-preserve/internal/report"
)

// ServeCmd serves the function over gRPC.
type ServeCmd struct {
	Debug bool `help:"Log each XR and each decision." short:"d"`

	Network            string `default:"tcp"              help:"Network on which to listen for gRPC connections."`
	Address            string `default:":9443"            help:"Address at which to listen for gRPC connections."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt that verifies clients."`
	Insecure           bool   `help:"Serve without mTLS, and ignore --tls-certs-dir."`
	MetricsAddress     string `default:":8080"            help:"Address at which to serve Prometheus metrics. Empty turns them off."`
	MaxRecvMessageSize int    `default:"32"               help:"Largest request to accept, in MiB."`
}

// Run serves until the process is stopped.
func (c *ServeCmd) Run() error {
	if c.MaxRecvMessageSize < 1 || c.MaxRecvMessageSize > 2047 {
		return errors.New("--max-recv-message-size must be between 1 and 2047")
	}
	if c.Insecure {
		// The SDK would fail on a directory that has no certificates.
		c.TLSCertsDir = ""
	} else if c.TLSCertsDir == "" {
		return errors.New("cannot serve without --tls-certs-dir or --insecure")
	}
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		// Nearly all of the heap is one call's garbage, and pacedRun keeps that small.
		debug.SetGCPercent(125)
	}
	encoding.RegisterCodecV2(lazyCodec{encoding.GetCodecV2(proto.Name)})

	return function.Serve(
		&Function{run: pacedRun(), metrics: report.NewMetrics(prometheus.DefaultRegisterer), log: log, debug: c.Debug},
		function.Listen(c.Network, c.Address),
		function.MTLSCertificates(c.TLSCertsDir),
		function.Insecure(c.Insecure),
		function.WithHealthServer(health.NewServer()),
		function.WithMetricsServer(c.MetricsAddress),
		function.MaxRecvMessageSize(c.MaxRecvMessageSize<<20),
	)
}

// A lazyCodec leaves the decoding of a request to preserve.Run.
type lazyCodec struct {
	encoding.CodecV2
}

func (c lazyCodec) Unmarshal(data mem.BufferSlice, into any) error {
	req, ok := into.(*fnv1.RunFunctionRequest)
	if !ok {
		return c.CodecV2.Unmarshal(data, into)
	}
	preserve.SetEncoded(req, data.Materialize())
	return nil
}

// pacedRun works on only a few requests at once. A request takes several times its
// size once decoded, so this keeps memory low when Crossplane reconciles many XRs.
func pacedRun() func(*fnv1.RunFunctionRequest) ([]finding.Finding, error) {
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))
	return func(req *fnv1.RunFunctionRequest) ([]finding.Finding, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		return preserve.Run(req)
	}
}
