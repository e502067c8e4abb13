// Package plane runs a real control plane on loopback: etcd, kube-apiserver,
// Crossplane, function-go-templating and function-preserve.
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
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// patience is how long each part may take to start.
const patience = 2 * time.Minute

// A Plane is a running control plane.
type Plane struct {
	Config *rest.Config
	Client client.Client
	// Function is function-preserve, which a test may kill and start again.
	Function *Process
	// Log follows what Crossplane does.
	Log Log

	bin, dir string
	stops    []func() error
}

// Start runs the programs in bin, and keeps their logs and keys in dir. Call Stop
// even if it fails.
func Start(ctx context.Context, bin, dir string, crds ...string) (*Plane, error) {
	p := &Plane{bin: bin, dir: dir}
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
		CRDDirectoryPaths:     append(crds, filepath.Join(p.bin, "crds")),
		ErrorIfCRDPathMissing: true,
		UseExistingCluster:    new(false),
		// The defaults, 10 and 20 seconds, leave a busy machine little room.
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
		ControlPlaneStartTimeout: patience,
	}
	flags := env.ControlPlane.GetAPIServer().Configure()
	flags.Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	// No controller manager runs to remove the finalizer of a foreground deletion.
	flags.Set("enable-garbage-collector", "false")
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
	p.Function, err = p.startFunction(ctx, "function-preserve", "function-preserve", "--metrics-address=")
	return err
}

// startFunction runs a function, and tells Crossplane of it through a revision
// that is paused, so that no package is pulled.
func (p *Plane) startFunction(ctx context.Context, name, program string, args ...string) (*Process, error) {
	address, err := freeAddress(ctx)
	if err != nil {
		return nil, err
	}
	process, err := p.start(ctx, program, address, io.Discard, append(args, "--address="+address)...)
	if err != nil {
		return nil, err
	}
	revision := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "pkg.crossplane.io/v1",
		"kind":       "FunctionRevision",
		"spec":       map[string]any{"desiredState": "Active", "image": "registry.example.org/" + name + ":local", "revision": 1},
	}}
	revision.SetName(name)
	revision.SetLabels(map[string]string{"pkg.crossplane.io/package": name})
	revision.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
	if err := p.Client.Create(ctx, revision); err != nil {
		return nil, err
	}
	status := fmt.Appendf(nil, `{"status": {"endpoint": %q, "capabilities": ["composition"]}}`, address)
	return process, p.Client.Status().Patch(ctx, revision, client.RawPatch(types.MergePatchType, status))
}

func (p *Plane) startCrossplane(ctx context.Context) error {
	health, err := freeAddress(ctx)
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(health)
	_, err = p.start(ctx, "core", health, &p.Log, "--debug", "core", "start",
		"--enable-webhooks=false", "--package-runtime=External", "--xpkg-cache-dir="+filepath.Join(p.dir, "xpkg"),
		"--metrics-port=0", "--health-probe-port="+port)
	return err
}

func (p *Plane) start(ctx context.Context, program, address string, tee io.Writer, args ...string) (*Process, error) {
	log, err := os.Create(filepath.Join(p.dir, program+".log"))
	if err != nil {
		return nil, err
	}
	process := &Process{
		path: filepath.Join(p.bin, program), args: args, address: address, output: io.MultiWriter(log, tee),
		env: []string{"KUBECONFIG=" + filepath.Join(p.dir, "kubeconfig"), "TLS_CLIENT_CERTS_DIR=" + p.dir, "TLS_SERVER_CERTS_DIR=" + p.dir},
	}
	p.stops = append(p.stops, log.Close, process.Kill)
	return process, process.Start(ctx)
}
