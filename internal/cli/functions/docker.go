package functions

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"net"
	"os/exec"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	annotationImage          = "render.crossplane.io/runtime-docker-image"
	annotationEnv            = "render.crossplane.io/runtime-docker-env"
	annotationPullPolicy     = "render.crossplane.io/runtime-docker-pull-policy"
	annotationPublishAddress = "render.crossplane.io/runtime-docker-publish-address"
	annotationDockerTarget   = "render.crossplane.io/runtime-docker-target"
	annotationNetwork        = "render.crossplane.io/runtime-docker-network"
)

// port is where every function listens.
const port = "9443"

// pullFlags has Docker's word for each pull policy.
var pullFlags = map[string]string{"": "missing", "IfNotPresent": "missing", "Always": "always", "Never": "never"}

// startContainer returns the address of a new container.
func (h *Host) startContainer(ctx context.Context, f resource.Object) (string, error) {
	image := cmp.Or(f.Annotation(annotationImage), f.Text("spec", "package"))
	if image == "" {
		return "", errors.New("it has no spec.package")
	}
	pull, known := pullFlags[f.Annotation(annotationPullPolicy)]
	if !known {
		return "", errors.Errorf("%s must be Always, Never or IfNotPresent", annotationPullPolicy)
	}
	// With a name of our own, even a start that is interrupted can be undone.
	name := "function-preserve-plan-" + strings.ToLower(rand.Text())
	h.containers = append(h.containers, name)

	args := []string{"run", "--detach", "--name=" + name, "--pull=" + pull}
	network, published := f.Annotation(annotationNetwork), cmp.Or(f.Annotation(annotationPublishAddress), "127.0.0.1")
	if network != "" {
		args = append(args, "--network="+network)
	} else {
		args = append(args, "--publish="+net.JoinHostPort(published, "")+":"+port) // Docker chooses the host's port.
	}
	for variable := range strings.SplitSeq(f.Annotation(annotationEnv), ",") {
		if strings.Contains(variable, "=") {
			args = append(args, "--env="+variable)
		}
	}
	if _, err := docker(ctx, append(args, "--", image, "--insecure")...); err != nil {
		return "", err
	}
	if network != "" {
		return net.JoinHostPort(name, port), nil
	}

	bound, err := docker(ctx, "port", name, port+"/tcp")
	if err != nil {
		return "", err
	}
	_, hostPort, err := net.SplitHostPort(bound)
	return net.JoinHostPort(cmp.Or(f.Annotation(annotationDockerTarget), published), hostPort), errors.Wrap(err, "docker port")
}

func (h *Host) removeContainers() {
	if h.containers == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, _ = docker(ctx, append([]string{"rm", "--force"}, h.containers...)...) // One may never have started.
}

// docker returns the first line that a command prints.
func docker(ctx context.Context, args ...string) (string, error) {
	var problem bytes.Buffer
	cmd := exec.CommandContext(ctx, "docker", args...) //nolint:gosec // The user's own files and cluster name the images.
	cmd.Stderr = &problem
	out, err := cmd.Output()
	if err != nil {
		return "", errors.Errorf("docker %s: %s", args[0], cmp.Or(strings.TrimSpace(problem.String()), err.Error()))
	}
	first, _, _ := strings.Cut(string(out), "\n")
	return strings.TrimSpace(first), nil
}
