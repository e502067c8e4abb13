package fleet

import (
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionpreserve/function-preserve/internal/cli/apply"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
)

const beingDeleted = "It is being deleted"

// selectXRs returns the XRs that would get the new Composition, and reports the others.
func (p *planner) selectXRs(ctx context.Context, r *plan.Report) (selected []subject, err error) {
	gvk := p.Composition.Composes()
	xrs, err := p.cluster.List(ctx, gvk, p.Namespace, p.Selector)
	if err != nil {
		return nil, err
	}
	xrd := p.definitionOf(gvk.GroupKind())
	for _, xr := range xrs {
		if xr.Text("apiVersion") != gvk.GroupVersion().String() {
			return nil, errors.Errorf("%s: the cluster does not serve %s in version %s", p.Composition.Location, gvk.GroupKind(), gvk.Version)
		}
		if p.Namespace != "" && p.Namespace != xr.TenantNamespace() {
			continue
		}
		s := subject{live: xr, xr: xr, xrd: xrd}
		if xrd.isNew {
			s.xr = apply.Schema(xr, xrd.Definition)
		}
		if why, behind := p.leavesOut(s); why != "" {
			r.Skipped = append(r.Skipped, plan.Remark{XR: p.name(xr), Note: why})
			p.staysBehind = p.staysBehind || behind
			continue
		}
		selected = append(selected, s)
	}
	return selected, nil
}

// leavesOut returns why Crossplane would not render an XR with the new Composition, or "". It also
// reports whether the XR stays on another revision of it.
func (p *planner) leavesOut(s subject) (why string, behind bool) {
	c, own := choiceOf(s), labelsOf(p.Composition.Object)
	// A revision has the labels of its Composition.
	ofRevision := labels.Merge(labels.Set{labelCompositionName: p.Composition.Name()}, own)
	switch {
	case s.xr.Deleting():
		return beingDeleted, false
	case c.composition != "" && c.composition != p.Composition.Name():
		return "It uses the Composition " + c.composition, false
	case c.composition == "" && !c.compositionLabels.AsSelector().Matches(own):
		return fmt.Sprint("It selects a Composition with the labels ", c.compositionLabels), false
	case c.pinned != "":
		return "It is pinned to the revision " + c.pinned, true
	case !c.revisionLabels.AsSelector().Matches(ofRevision):
		return fmt.Sprint("It selects a revision with the labels ", c.revisionLabels), true
	}
	return "", false
}
