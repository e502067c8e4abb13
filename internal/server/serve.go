package server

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
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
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
)

// grace is how long calls may go on after SIGTERM. Kubernetes kills a pod after 30 seconds.
const grace = 20 * time.Second

// Flags say where and how to serve.
type Flags struct {
	Network            string `default:"tcp"              help:"Network on which to listen for gRPC connections."`
	Address            string `default:":9443"            help:"Address at which to listen for gRPC connections."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt that verifies clients."`
	Insecure           bool   `help:"Serve without mTLS, and ignore --tls-certs-dir."`
	MetricsAddress     string `default:":8080"            help:"Address at which to serve Prometheus metrics. Empty turns them off."`
	MaxRecvMessageSize int    `default:"32"               help:"Largest request to accept, in MiB."`
}

// Serve serves a function until SIGTERM or an interrupt, and then finishes the calls that have begun.
func Serve(fn fnv1.FunctionRunnerServiceServer, flags Flags, log logging.Logger, metrics *Metrics) error {
	if flags.MaxRecvMessageSize < 1 || flags.MaxRecvMessageSize > 2047 {
		return errors.New("--max-recv-message-size must be between 1 and 2047")
	}
	creds, err := flags.credentials()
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
	service{
		answerer: &answerer{function: fn, slots: newSlots(), log: log, metrics: metrics},
		maxBytes: flags.MaxRecvMessageSize << 20,
		observe:  calls.UnaryServerInterceptor(),
	}.register(server)
	status := health.NewServer()
	healthv1.RegisterHealthServer(server, status)
	reflection.Register(server)
	calls.InitializeMetrics(server)
	prometheus.MustRegister(calls)

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, flags.Network, flags.Address)
	if err != nil {
		return errors.Wrapf(err, "cannot listen for %s connections at address %q", flags.Network, flags.Address)
	}
	if flags.MetricsAddress != "" {
		go serveMetrics(flags.MetricsAddress, log)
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

// serveMetrics only logs a failure, because functions that run side by side on one machine all
// ask for the same port.
func serveMetrics(address string, log logging.Logger) {
	server := &http.Server{
		Addr:              address,
		Handler:           promhttp.HandlerFor(prometheus.DefaultGatherer, promhttp.HandlerOpts{}),
		ReadHeaderTimeout: 30 * time.Second,
	}
	log.Info("Cannot serve metrics", "error", server.ListenAndServe())
}

func (flags Flags) credentials() (credentials.TransportCredentials, error) {
	switch {
	case flags.Insecure:
		return insecure.NewCredentials(), nil
	case flags.TLSCertsDir == "":
		return nil, errors.New("cannot serve without --tls-certs-dir or --insecure")
	}
	var sdk function.ServeOptions
	err := function.MTLSCertificates(flags.TLSCertsDir)(&sdk)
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
