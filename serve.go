package main

import (
	"runtime"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	function "github.com/crossplane/function-sdk-go"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/mem"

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
	encoding.RegisterCodecV2(pacedCodec{encoding.GetCodecV2(proto.Name), make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))})

	return function.Serve(
		&Function{run: preserve.Run, metrics: report.NewMetrics(prometheus.DefaultRegisterer), log: log, debug: c.Debug},
		function.Listen(c.Network, c.Address),
		function.MTLSCertificates(c.TLSCertsDir),
		function.Insecure(c.Insecure),
		function.WithHealthServer(health.NewServer()),
		function.WithMetricsServer(c.MetricsAddress),
		function.MaxRecvMessageSize(c.MaxRecvMessageSize<<20),
	)
}

// A pacedCodec decodes only a few requests at once. A request takes several times
// its size once decoded, and the rest of its work is brief, so this keeps memory low
// when Crossplane reconciles many XRs together.
type pacedCodec struct {
	encoding.CodecV2

	slots chan struct{}
}

func (c pacedCodec) Unmarshal(data mem.BufferSlice, into any) error {
	c.slots <- struct{}{}
	defer func() { <-c.slots }()
	return c.CodecV2.Unmarshal(data, into)
}
