package main

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	function "github.com/crossplane/function-sdk-go"
	grpcprometheus "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	"github.com/functionpreserve/function-preserve/internal/preserve"
	"github.com/functionpreserve/function-preserve/internal/report"
)

// grace is how long calls may go on after SIGTERM. Kubernetes kills a pod after 30 seconds.
const grace = 20 * time.Second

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

// Run serves until SIGTERM or an interrupt, and then finishes the calls that have begun.
func (c *ServeCmd) Run() error {
	if c.MaxRecvMessageSize < 1 || c.MaxRecvMessageSize > 2047 {
		return errors.New("--max-recv-message-size must be between 1 and 2047")
	}
	creds, err := c.credentials()
	if err != nil {
		return err
	}
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	tuneCollector()

	calls := grpcprometheus.NewServerMetrics()
	server := grpc.NewServer(
		grpc.Creds(creds),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		grpc.ForceServerCodecV2(bytesCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.UnaryInterceptor(calls.UnaryServerInterceptor()),
	)
	f := &Function{run: preserve.Run, slots: newSlots(), metrics: report.NewMetrics(prometheus.DefaultRegisterer), log: log, debug: c.Debug}
	service{function: f, maxBytes: c.MaxRecvMessageSize << 20, observe: calls.UnaryServerInterceptor()}.register(server)
	status := health.NewServer()
	healthv1.RegisterHealthServer(server, status)
	reflection.Register(server)
	calls.InitializeMetrics(server)
	prometheus.MustRegister(calls)

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, c.Network, c.Address)
	if err != nil {
		return errors.Wrapf(err, "cannot listen for %s connections at address %q", c.Network, c.Address)
	}
	if c.MetricsAddress != "" {
		metrics := &http.Server{Addr: c.MetricsAddress, Handler: promhttp.HandlerFor(prometheus.DefaultGatherer, promhttp.HandlerOpts{}), ReadHeaderTimeout: 30 * time.Second}
		// Functions that run side by side on one machine all ask for the same port.
		go func() { log.Info("Cannot serve metrics", "error", metrics.ListenAndServe()) }()
	}
	context.AfterFunc(ctx, func() {
		stop() // A second signal ends the process at once.
		status.Shutdown()
		time.AfterFunc(grace, server.Stop)
		server.GracefulStop()
	})
	if err := server.Serve(listener); ctx.Err() == nil {
		return errors.Wrap(err, "cannot serve")
	}
	return nil
}

func (c *ServeCmd) credentials() (credentials.TransportCredentials, error) {
	switch {
	case c.Insecure:
		return insecure.NewCredentials(), nil
	case c.TLSCertsDir == "":
		return nil, errors.New("cannot serve without --tls-certs-dir or --insecure")
	}
	var sdk function.ServeOptions
	err := function.MTLSCertificates(c.TLSCertsDir)(&sdk)
	return sdk.Credentials, err
}

// tuneCollector lets a small heap grow far before it is collected, and a large one less.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(340 << 20)
	}
}
