package fleet

import (
	"context"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/cli/functions"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// function starts a Function when it is first needed.
func (p *planner) function(ctx context.Context, name string) (*functions.Function, error) {
	return p.running.once(name, func() (f *functions.Function, err error) {
		described, err := p.findFunction(ctx, name)
		if err == nil {
			f, err = p.host.Start(ctx, described)
		}
		if err != nil {
			return nil, failure{fmt.Sprintf("cannot start the Function %q", name), err}
		}
		return f, nil
	})
}

// findFunction looks in the user's files, and then in the cluster.
func (p *planner) findFunction(ctx context.Context, name string) (resource.Object, error) {
	for _, d := range p.Functions {
		if d.Name() == name {
			return d.Object, nil
		}
	}
	f, err := p.get(ctx, resource.Ref{APIVersion: "pkg.crossplane.io/v1", Kind: "Function", Name: name})
	switch image := f.Text("spec", "package"); {
	case err != nil:
		return f, errors.Errorf("%w. Give it with --functions", err)
	case !f.Exists():
		return f, errors.New("the cluster does not have it. Give it with --functions")
	case !namesItsRegistry(image):
		// Crossplane 1.x has a default registry, and Docker has another, where the name may be a stranger's.
		return f, errors.Errorf("its package %q names no registry. Give it with --functions", image)
	}
	return f, nil
}

func namesItsRegistry(image string) bool {
	host, _, hasPath := strings.Cut(image, "/")
	return hasPath && (strings.ContainsAny(host, ".:") || host == "localhost")
}
