package render

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
)

// The annotations of a Function that say how crossplane render runs it.
const (
	annotationRuntime    = "render.crossplane.io/runtime"
	annotationTarget     = "render.crossplane.io/runtime-development-target"
	annotationImage      = "render.crossplane.io/runtime-docker-image"
	annotationEnv        = "render.crossplane.io/runtime-docker-env"
	annotationPullPolicy = "render.crossplane.io/runtime-docker-pull-policy"

	runtimeDevelopment = "Development"
)

const (
	// maxMessage leaves the limits to Crossplane and the functions.
	maxMessage = 256 << 20
	// patience is how long a function may take to listen.
	patience = 30 * time.Second
)

// functions run for as long as the plan does, where crossplane render would start them each time.
type functions struct {
	byName     map[string]*grpc.ClientConn
	containers []string
}

func startFunctions(ctx context.Context, path string, steps []manifest.Step) (*functions, error) {
	docs, err := manifest.Read(path, os.Stdin)
	if err != nil {
		return nil, err
	}
	fns := &functions{byName: map[string]*grpc.ClientConn{}}
	for _, step := range steps {
		if step.Preserves() || fns.byName[step.Function()] != nil {
			continue
		}
		i := slices.IndexFunc(docs, func(d manifest.Document) bool { return d.Text("kind") == "Function" && d.Name() == step.Function() })
		if i < 0 {
			err = errors.Errorf("%s: has no Function %q, which step %q calls", path, step.Function(), step.Name())
		} else {
			err = errors.Wrapf(fns.start(ctx, docs[i]), "%s: cannot start the Function %q", docs[i].Location, step.Function())
		}
		if err != nil {
			fns.stop()
			return nil, err
		}
	}
	return fns, nil
}

func (fns *functions) start(ctx context.Context, f manifest.Document) (err error) {
	var target string
	switch runtime := cmp.Or(f.Annotation(annotationRuntime), "Docker"); runtime {
	case runtimeDevelopment:
		target = cmp.Or(f.Annotation(annotationTarget), "localhost:9443")
	case "Docker":
		if target, err = fns.startContainer(ctx, f); err != nil {
			return err
		}
	default:
		return errors.Errorf("%s is %q, but must be Docker or Development", annotationRuntime, runtime)
	}
	conn, err := grpc.NewClient(target, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)))
	if err != nil {
		return err
	}
	fns.byName[f.Name()] = conn

	// Otherwise each render would wait for its own timeout.
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for state := conn.GetState(); state != connectivity.Ready; state = conn.GetState() {
		conn.Connect()
		if !conn.WaitForStateChange(ctx, state) {
			return errors.Errorf("nothing answers at %s without TLS", target)
		}
	}
	return nil
}

// startContainer returns the address of a new container, on loopback.
func (fns *functions) startContainer(ctx context.Context, f manifest.Document) (string, error) {
	image := cmp.Or(f.Annotation(annotationImage), f.Text("spec", "package"))
	pull, known := map[string]string{"": "missing", "IfNotPresent": "missing", "Always": "always", "Never": "never"}[f.Annotation(annotationPullPolicy)]
	if !known || image == "" {
		return "", errors.Errorf("it must have a spec.package, and %s must be Always, Never or IfNotPresent", annotationPullPolicy)
	}
	// With a name of our own, even a start that is interrupted can be undone.
	name := "function-preserve-plan-" + strings.ToLower(rand.Text())
	fns.containers = append(fns.containers, name)
	args := []string{"run", "--detach", "--name=" + name, "--pull=" + pull, "--publish=127.0.0.1::9443"}
	for variable := range strings.SplitSeq(f.Annotation(annotationEnv), ",") {
		if strings.Contains(variable, "=") {
			args = append(args, "--env="+variable)
		}
	}
	if _, err := docker(ctx, append(args, "--", image, "--insecure")...); err != nil {
		return "", err
	}
	return docker(ctx, "port", name, "9443/tcp")
}

// docker returns the first line that a command prints.
func docker(ctx context.Context, args ...string) (string, error) {
	var problem bytes.Buffer
	cmd := exec.CommandContext(ctx, "docker", args...) //nolint:gosec // The user's own files name the images.
	cmd.Stderr = &problem
	out, err := cmd.Output()
	if err != nil {
		return "", errors.Errorf("docker %s: %s", args[0], cmp.Or(strings.TrimSpace(problem.String()), err.Error()))
	}
	first, _, _ := strings.Cut(string(out), "\n")
	return strings.TrimSpace(first), nil
}

func (fns *functions) stop() {
	for _, conn := range fns.byName {
		_ = conn.Close()
	}
	if fns.containers != nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_, _ = docker(ctx, append([]string{"rm", "--force"}, fns.containers...)...) // One may never have started.
	}
}

// run calls a function, in the older protocol if it has only that. The two are the same on the wire.
func (fns *functions) run(ctx context.Context, name string, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp := &fnv1.RunFunctionResponse{}
	err := fns.byName[name].Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp)
	if status.Code(err) == codes.Unimplemented {
		err = fns.byName[name].Invoke(ctx, fnv1beta1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp)
	}
	return rsp, err
}
