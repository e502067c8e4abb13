package e2e

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

const packageName = "function-preserve"

// install does what docs/start.md says, with a registry on loopback, and returns the
// package's address.
var install = sync.OnceValues(func() (string, error) {
	ctx, dir := context.Background(), controlPlane.Dir
	registry, err := plane.FreeAddress(ctx)
	if err != nil {
		return "", err
	}
	config, address := filepath.Join(dir, "registry.yaml"), registry+"/function-preserve:v0.1.0"
	err = errors.Join(
		os.WriteFile(config, fmt.Appendf(nil, "{version: 0.1, storage: {inmemory: {}}, http: {addr: %q}}", registry), 0o600),
		controlPlane.Run(ctx, &plane.Process{Path: "docker-registry/usr/bin/docker-registry", Args: []string{"serve", config}, Address: registry}),
	)
	if err != nil {
		return "", err
	}
	push := exec.CommandContext(ctx, filepath.Join(controlPlane.Bin, "cli"), "xpkg", "push", address,
		"--package-files", "dist/function-preserve-amd64.xpkg,dist/function-preserve-arm64.xpkg")
	push.Dir, push.Env = "../..", []string{"HOME=" + dir}
	if out, err := push.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot push: %w: %s", err, out)
	}
	_, err = createAll(ctx, "../../deploy/function.yaml", strings.NewReplacer("registry.example.org", registry))
	return address, err
})

// pull writes the entrypoint of the package's image for an architecture to a file.
func pull(ctx context.Context, address, arch, to string) error {
	ref, err := name.ParseReference(address)
	if err != nil {
		return err
	}
	image, err := remote.Image(ref, remote.WithContext(ctx), remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
	if err != nil {
		return err
	}
	config, err := image.ConfigFile()
	if err != nil {
		return err
	}
	files := tar.NewReader(mutate.Extract(image))
	for {
		file, err := files.Next()
		if err != nil {
			return fmt.Errorf("cannot find the entrypoint: %w", err)
		}
		if filepath.Join("/", file.Name) == strings.Join(config.Config.Entrypoint, " ") {
			data, err := io.ReadAll(files)
			return errors.Join(err, os.WriteFile(to, data, file.FileInfo().Mode()))
		}
	}
}

// servePackage does a kubelet's part: it runs the binary from the registry, and tells
// Crossplane where it listens.
func (r *run) servePackage(arch, emulator string) {
	r.t.Helper()
	ctx := r.t.Context()
	address, err := install()
	r.must(err)
	binary := filepath.Join(controlPlane.Dir, "function-"+arch)
	r.must(pull(ctx, address, arch, binary))
	endpoint, err := plane.FreeAddress(ctx)
	r.must(err)
	process := &plane.Process{Path: binary, Address: endpoint, Args: []string{"--address=" + endpoint, "--metrics-address="}}
	if arch != runtime.GOARCH {
		process.Path, process.Args = "qemu-user-static/usr/bin/"+emulator, append([]string{binary}, process.Args...)
	}
	r.must(controlPlane.Run(ctx, process))
	r.t.Cleanup(func() { r.must(process.Kill()) })

	certificate, err := os.ReadFile(filepath.Join(controlPlane.Dir, "tls.crt"))
	r.must(err)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "crossplane-system", Name: packageName + "-tls-server"}, Data: map[string][]byte{"tls.crt": certificate}}
	r.must(client.IgnoreAlreadyExists(controlPlane.Client.Create(ctx, secret)))

	function := object("pkg.crossplane.io/v1", "Function", "", packageName)
	r.must(await(ctx, function, func() bool { return get(function, "status", "currentRevision") != "" }))
	revision := object("pkg.crossplane.io/v1", "FunctionRevision", "", get(function, "status", "currentRevision"))
	r.must(await(ctx, revision, func() bool { return condition(revision, "RevisionHealthy").status != "" }))
	conditions, _, _ := unstructured.NestedSlice(revision.Object, "status", "conditions")
	if condition(revision, "RuntimeHealthy").status == "" {
		conditions = append(conditions, fields{"type": "RuntimeHealthy", "status": "True", "reason": "HealthyPackageRevision", "lastTransitionTime": metav1.Now()})
	}
	status, err := json.Marshal(fields{"status": fields{"endpoint": endpoint, "tlsServerSecretName": secret.Name, "conditions": conditions}})
	r.must(err)
	r.must(controlPlane.Client.Status().Patch(ctx, revision, client.RawPatch(types.MergePatchType, status)))

	r.must(await(ctx, function, func() bool { return condition(function, "Healthy").status == "True" }))
	r.function = packageName
}

func packageScenario(t *testing.T, arch, emulator string) {
	t.Helper()
	scenario(t, few, func(r *run) {
		if r.with {
			r.servePackage(arch, emulator)
		}
		r.input = `rules: [{region: Hold}]`
		r.start(provider.Options{}, fields{"externalName": "readable", "login": "inline"})
		if !r.damaged(duplicates, xr.duplicated) {
			r.unharmed()
			r.set(fields{"region": "eu-west-1"})
			r.until("the move is held", func(x xr) bool { return x.holds("db:region=eu-west-1") })
		}
	})
}

func TestPackageAMD64(t *testing.T) { packageScenario(t, "amd64", "qemu-x86_64-static") }

func TestPackageARM64(t *testing.T) { packageScenario(t, "arm64", "qemu-aarch64-static") }
