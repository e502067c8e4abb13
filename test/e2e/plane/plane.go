// Package plane runs a real control plane on loopback: etcd, kube-apiserver,
// the garbage collector, Crossplane, function-go-templating and function-preserve.
package plane

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// LocalFunction is the name of function-preserve as it is built here, with no package.
const LocalFunction = "function-preserve-local"

// patience is how long each part may take to start or stop.
const patience = 2 * time.Minute

// A Plane is a running control plane.
type Plane struct {
	Config *rest.Config
	Client client.Client
	// Function is function-preserve, which a test may kill and start again.
	Function *Process
	// Log follows what Crossplane does.
	Log Log

	// Bin has the programs, and Dir their logs, keys and kubeconfig.
	Bin, Dir string

	crossplane   *Process
	stops        []func() error
	impersonates atomic.Bool
}

// Start runs the programs in bin, and keeps their logs and keys in dir. Call Stop
// even if it fails.
func Start(ctx context.Context, bin, dir string, crds ...string) (*Plane, error) {
	p := &Plane{Bin: bin, Dir: dir}
	for _, start := range []func() error{
		func() error { return p.startAPIServer(ctx, crds) },
		func() error { return p.startProxy(ctx) },
		func() error { return writeCertificates(dir) },
		func() error { return p.startFunctions(ctx) },
		func() error { return p.startCrossplane(ctx) },
	} {
		if err := start(); err != nil {
			return p, err
		}
	}
	return p, nil
}

// Stop ends every program that Start began.
func (p *Plane) Stop() error {
	var errs []error
	for _, stop := range slices.Backward(p.stops) {
		errs = append(errs, stop())
	}
	return errors.Join(errs...)
}

func (p *Plane) startAPIServer(ctx context.Context, crds []string) error {
	env := &envtest.Environment{
		CRDDirectoryPaths:     append(crds, filepath.Join(p.Bin, "crds")),
		ErrorIfCRDPathMissing: true,
		UseExistingCluster:    new(false),
		// The defaults, 10 and 20 seconds, leave a busy machine little room.
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
		ControlPlaneStartTimeout: patience,
		// kube-apiserver may wait a minute for its connections to close.
		ControlPlaneStopTimeout: patience,
	}
	flags := env.ControlPlane.GetAPIServer().Configure()
	flags.Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	// The tests, the provider and the proxy share a connection, and have more watches than its default
	// of 100 streams. On a full one, Go's server can refuse a request with PROTOCOL_ERROR, which the
	// client does not retry: https://github.com/golang/go/issues/47635
	flags.Set("http2-max-streams-per-connection", "1000")
	p.stops = append(p.stops, env.Stop)

	var err error
	if p.Config, err = env.Start(); err != nil {
		return fmt.Errorf("cannot start etcd and kube-apiserver: %w", err)
	}
	if p.Client, err = client.New(p.Config, client.Options{}); err != nil {
		return err
	}
	return p.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "crossplane-system"}})
}

func (p *Plane) startFunctions(ctx context.Context) error {
	// function-go-templating has no flag for its metrics, and serves them on port
	// 8080 of every interface unless the port is taken.
	if l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:8080"); err == nil {
		p.stops = append(p.stops, l.Close)
	}
	if _, err := p.startFunction(ctx, "function-go-templating", "go-templating"); err != nil {
		return err
	}
	var err error
	p.Function, err = p.startFunction(ctx, LocalFunction, "function-preserve", "--metrics-address=")
	return err
}

func (p *Plane) startFunction(ctx context.Context, name, program string, args ...string) (*Process, error) {
	address, err := FreeAddress(ctx)
	if err != nil {
		return nil, err
	}
	process := &Process{Path: program, Args: append(args, "--address="+address), Address: address}
	if err := p.Run(ctx, process); err != nil {
		return nil, err
	}
	return process, p.register(ctx, name, address)
}

// register tells Crossplane of a function through a revision that is paused, so that no package is pulled.
func (p *Plane) register(ctx context.Context, name, address string) error {
	revision := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "pkg.crossplane.io/v1",
		"kind":       "FunctionRevision",
		"spec":       map[string]any{"desiredState": "Active", "image": "registry.example.org/" + name + ":local", "revision": 1},
	}}
	revision.SetName(name)
	revision.SetLabels(map[string]string{"pkg.crossplane.io/package": name})
	revision.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
	if err := p.Client.Create(ctx, revision); err != nil {
		return err
	}
	status := fmt.Appendf(nil, `{"status": {"endpoint": %q, "capabilities": ["composition"]}}`, address)
	return p.Client.Status().Patch(ctx, revision, client.RawPatch(types.MergePatchType, status))
}

func (p *Plane) startCrossplane(ctx context.Context) error {
	health, err := FreeAddress(ctx)
	if err != nil {
		return err
	}
	webhook, err := FreeAddress(ctx)
	if err != nil {
		return err
	}
	if err := p.registerUsageWebhook(ctx, webhook); err != nil {
		return err
	}
	cache := filepath.Join(p.Dir, "xpkg")
	if err := os.Mkdir(cache, 0o700); err != nil {
		return err
	}
	p.crossplane = &Process{Path: "core", Address: health, Tee: &p.Log, Args: []string{
		"--debug", "core", "start", "--webhook-port=" + Port(webhook), "--package-runtime=External", "--xpkg-cache-dir=" + cache,
		"--metrics-port=0", "--health-probe-port=" + Port(health), "--xfn-cache-dir=" + filepath.Join(p.Dir, "xfn"),
		"--enable-function-response-cache=false",
	}}
	return p.Run(ctx, p.crossplane)
}

// StopCrossplane ends Crossplane until it is restarted.
func (p *Plane) StopCrossplane() error { return p.crossplane.Kill() }

// RestartCrossplane starts Crossplane again, with or without its cache of functions' responses.
func (p *Plane) RestartCrossplane(ctx context.Context, cache bool) error {
	p.crossplane.Args[len(p.crossplane.Args)-1] = fmt.Sprint("--enable-function-response-cache=", cache)
	return errors.Join(p.crossplane.Kill(), p.crossplane.Start(ctx))
}

// CollectGarbage starts the controllers that finish a deletion. They notice a kind that is
// defined later only after half a minute.
func (p *Plane) CollectGarbage(ctx context.Context) error {
	return p.Run(ctx, &Process{Path: filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kube-controller-manager"), Args: []string{
		"--controllers=garbage-collector-controller,namespace-controller,persistentvolumeclaim-protection-controller",
		"--kubeconfig=" + p.Kubeconfig(), "--leader-elect=false", "--secure-port=0", "--kube-api-qps=200", "--kube-api-burst=400",
	}})
}

// Kubeconfig returns the path of a file that leads to the API server.
func (p *Plane) Kubeconfig() string { return filepath.Join(p.Dir, "kubeconfig") }

// Run starts a process, which ends with the plane at the latest.
func (p *Plane) Run(ctx context.Context, process *Process) error {
	log, err := os.OpenFile(filepath.Join(p.Dir, filepath.Base(process.Path)+".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	if process.output = log; process.Tee != nil {
		process.output = io.MultiWriter(log, process.Tee)
	}
	if !filepath.IsAbs(process.Path) {
		process.Path = filepath.Join(p.Bin, process.Path)
	}
	process.Env = append(process.Env, "KUBECONFIG="+p.Kubeconfig(), "TLS_CLIENT_CERTS_DIR="+p.Dir, "TLS_SERVER_CERTS_DIR="+p.Dir)
	p.stops = append(p.stops, log.Close, process.Kill)
	return process.Start(ctx)
}

// Define installs CRDs from files or directories.
func (p *Plane) Define(paths ...string) error {
	_, err := envtest.InstallCRDs(p.Config, envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true, MaxTime: patience})
	return err
}
