package fleet

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
)

// A definition is an XRD of the cluster, or the file that stands in for it.
type definition struct {
	manifest.Definition

	// isNew is true if the cluster's XRs have yet to get its defaults.
	isNew bool
}

func (p *planner) readDefinitions(ctx context.Context) error {
	live, err := p.cluster.Definitions(ctx)
	for _, xrd := range live {
		d := definition{Definition: xrd}
		for _, doc := range p.Definitions {
			if given := (manifest.Definition{Object: doc.Object}); given.XRKind() == xrd.XRKind() {
				d = definition{Definition: given, isNew: true}
			}
		}
		p.xrds = append(p.xrds, d)
	}
	return err
}

// definitionOf returns the XRD of a kind of XR or claim. It does not exist for any other kind.
func (p *planner) definitionOf(kind schema.GroupKind) definition {
	if i := slices.IndexFunc(p.xrds, func(d definition) bool { return d.XRKind() == kind || d.ClaimKind() == kind }); i >= 0 {
		return p.xrds[i]
	}
	return definition{}
}
