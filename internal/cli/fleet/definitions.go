package fleet

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
)

// A definition is an XRD of the cluster, or the file that stands in for it.
type definition struct {
	manifest.Definition

	// isNew is true if the cluster's XRs have yet to get its defaults.
	isNew bool
}

func (p *planner) readDefinitions(ctx context.Context, r *plan.Report) error {
	live, err := p.cluster.Definitions(ctx)
	if err != nil {
		return err
	}
	for _, xrd := range live {
		p.xrds = append(p.xrds, definition{Definition: xrd})
	}
	for _, doc := range p.Definitions {
		given := manifest.Definition{Object: doc.Object}
		if i := slices.IndexFunc(p.xrds, func(d definition) bool { return d.XRKind() == given.XRKind() }); i >= 0 {
			p.xrds[i] = definition{Definition: given, isNew: true}
		} else {
			r.Unchecked = append(r.Unchecked, plan.Remark{Resource: doc.Location, Note: "the cluster has no " + given.XRKind().String() + " yet, so this XRD is not used"})
		}
	}
	return nil
}

// definitionOf returns the XRD of a kind of XR or claim. It does not exist for any other kind.
func (p *planner) definitionOf(kind schema.GroupKind) definition {
	if i := slices.IndexFunc(p.xrds, func(d definition) bool { return d.XRKind() == kind || d.ClaimKind() == kind }); i >= 0 {
		return p.xrds[i]
	}
	return definition{}
}
