package fleet

import (
	"cmp"
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	kerrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/apply"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const cannotCompare = "The live Composition could not be read, so a weakened guard would not be noticed"

// chooseComposition finds what will render the XR, compares its guards with those that the XR has
// today, and gives the XR what Crossplane would before it renders.
func (w *xrPlanner) chooseComposition(ctx context.Context) (err error) {
	if w.composition, err = w.nextComposition(ctx); err != nil {
		return err
	}
	if w.step, w.input, err = preserveStepOf(w.composition); err != nil {
		return err
	}
	w.current, err = w.currentComposition(ctx)
	if kerrors.IsForbidden(err) {
		w.cannotCheck(cannotCompare)
	} else if err != nil {
		return err
	}
	w.result.guards = compareGuards(w.current, w.composition)

	// A new revision changes the XR's spec too, by the reference to it.
	isSamePipeline := value.Equal(w.current.At("spec", "pipeline"), w.composition.At("spec", "pipeline"))
	if !isSamePipeline || !value.Equal(w.live.At("spec"), w.xr.At("spec")) {
		w.xr = plan.NextGeneration(w.xr)
	}
	w.bindToComposition()
	return nil
}

func (w *xrPlanner) nextComposition(ctx context.Context) (manifest.Composition, error) {
	if w.Composition.Composes().GroupKind() != w.xr.GroupKind() {
		return w.liveChoice(ctx, w.subject)
	}
	why, _ := w.leavesOut(w.subject)
	if w.result.getsNewComposition = why == ""; w.result.getsNewComposition {
		return w.Composition, nil
	}
	if !w.isFollowed {
		w.cannotCheck(why + ", so it was not planned with the new Composition")
	}
	return w.liveChoice(ctx, w.subject)
}

// currentComposition returns what has rendered the live XR. It does not exist if nothing has.
func (w *xrPlanner) currentComposition(ctx context.Context) (manifest.Composition, error) {
	revision, err := w.getComposition(ctx, kindRevision, nameIn(w.live, "compositionRevisionRef"))
	if revision.Exists() {
		return revision, nil
	}
	composition, otherErr := w.getComposition(ctx, kindComposition, nameIn(w.live, "compositionRef"))
	if composition.Exists() {
		return composition, nil
	}
	return composition, cmp.Or(err, otherErr)
}

// bindToComposition gives the XR the version that its Composition reads, and a reference to that.
func (w *xrPlanner) bindToComposition() {
	if version := w.composition.Composes().GroupVersion().String(); version != w.xr.Text("apiVersion") {
		w.xr.Body = value.With(w.xr.Body, value.Keys("apiVersion"), structpb.NewStringValue(version))
		if w.xrd.ConvertsByWebhook() {
			w.cannotCheck("It is not in the version " + version + " of its Composition, and the XRD's conversion webhook was not called")
		}
	}
	if nameIn(w.xr, "compositionRef") == "" {
		name := cmp.Or(labelsOf(w.composition.Object)[labelCompositionName], w.composition.Name())
		w.xr.Body = value.With(w.xr.Body, apply.CrossplanePath(w.xrd.Definition, "compositionRef", "name"), structpb.NewStringValue(name))
	}
}

// preserveStepOf returns a step that does not exist, and the defaults, if the Composition has none.
func preserveStepOf(c manifest.Composition) (manifest.Step, *v1beta1.Input, error) {
	step, err := c.PreserveStep()
	if err != nil {
		return step, nil, err
	}
	input, err := policy.DecodeInput(step.Input())
	return step, input, errors.Wrapf(err, "%s: invalid input in step %q", c.Location, step.Name())
}

// addGuardsOfComposition compares the new Composition with the live one when no XR of the plan would get it.
func (p *planner) addGuardsOfComposition(ctx context.Context, r *plan.Report) error {
	live, err := p.getComposition(ctx, kindComposition, p.Composition.Name())
	if kerrors.IsForbidden(err) {
		r.Unchecked, err = append(r.Unchecked, plan.Remark{Note: cannotCompare}), nil
	}
	changes := compareGuards(live, p.Composition)
	r.Weakened, r.InputChanges = append(r.Weakened, changes.weakened...), append(r.InputChanges, changes.others...)
	return err
}
