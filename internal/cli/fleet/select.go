package fleet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// selectXRs returns the XRs that would get the Composition, by name, and reports the others.
func (p *planner) selectXRs(ctx context.Context, r *plan.Report) (selected []resource.Object, err error) {
	xrds, err := p.cluster.Definitions(ctx)
	if err != nil {
		return nil, err
	}
	gvk := p.Composition.Composes()
	i := slices.IndexFunc(xrds, func(xrd resource.Object) bool {
		return xrd.Text("spec", "group") == gvk.Group && xrd.Text("spec", "names", "kind") == gvk.Kind
	})
	if i < 0 {
		return nil, errors.Errorf("%s: the cluster has no XRD for %s", p.Composition.Location, gvk.GroupKind())
	}
	p.xrd = xrds[i]
	xrs, err := p.cluster.List(ctx, gvk, p.Namespace, p.Selector)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(xrs, func(a, b resource.Object) int { return cmp.Compare(name(a), name(b)) })
	for _, xr := range xrs {
		if xr.Text("apiVersion") != gvk.GroupVersion().String() {
			return nil, errors.Errorf("%s: the cluster does not serve %s in version %s", p.Composition.Location, gvk.GroupKind(), gvk.Version)
		}
		if p.Namespace != "" && p.Namespace != xr.TenantNamespace() {
			continue
		}
		if why, behind := p.leavesOut(xr); why != "" {
			r.Skipped = append(r.Skipped, plan.Remark{XR: name(xr), Note: why})
			p.staysBehind = p.staysBehind || behind
			continue
		}
		selected = append(selected, xr)
	}
	return selected, nil
}

// leavesOut returns why Crossplane would not render an XR with the Composition, or "". It also
// reports whether the XR stays on another revision of it.
func (p *planner) leavesOut(xr resource.Object) (why string, behind bool) {
	text := func(field string) string {
		return value.At(xr.CrossplaneField(field).GetStructValue(), "name").GetStringValue()
	}
	composition := cmp.Or(p.xrd.Text("spec", "enforcedCompositionRef", "name"), text("compositionRef"))
	selector := xr.CrossplaneField("compositionSelector")
	if selector == nil {
		composition = cmp.Or(composition, p.xrd.Text("spec", "defaultCompositionRef", "name"))
	}
	revision, revisions := text("compositionRevisionRef"), xr.CrossplaneField("compositionRevisionSelector")
	if revision == "" {
		revisions = cmp.Or(revisions, p.xrd.At("spec", "defaultCompositionRevisionSelector"))
	}
	// A revision has the labels of its Composition.
	own := labels.Set(value.Texts(p.Composition.At("metadata", "labels")))
	ofRevision := labels.Merge(labels.Set{"crossplane.io/composition-name": p.Composition.Name()}, own)

	switch policy := xr.CrossplaneField("compositionUpdatePolicy").GetStringValue(); {
	case xr.Deleting():
		return "It is being deleted", false
	case composition != "" && composition != p.Composition.Name():
		return "It uses the Composition " + composition, false
	case composition == "" && !matchLabels(selector).AsSelector().Matches(own):
		return fmt.Sprint("It selects a Composition with the labels ", matchLabels(selector)), false
	case policy == "Manual" && revision != "":
		return "It is pinned to the revision " + revision, true
	case policy == "Automatic" && !matchLabels(revisions).AsSelector().Matches(ofRevision):
		return fmt.Sprint("It selects a revision with the labels ", matchLabels(revisions)), true
	}
	return "", false
}

func matchLabels(selector *structpb.Value) labels.Set {
	return value.Texts(value.Fields(selector)["matchLabels"])
}
