package fleet

import (
	"context"
	"maps"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	sdk "github.com/crossplane/function-sdk-go/resource"
	kerrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/pipeline"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An xrPlan is the plan of one XR.
type xrPlan struct {
	findings         []finding.Finding
	guards           guardChanges
	unsteady, unused []plan.Remark
	unchecked        []string
	// withoutStep has the kind and name of the XR's Composition or revision, if nothing in that runs the guards.
	withoutStep string
	// getsNewComposition is false if the XR is planned with a live one.
	getsNewComposition bool
	// used has the parts of the input that matter to the XR. It is nil if that is not known.
	used map[string]bool
	// nested are the XRs that it changes.
	nested []subject

	failure, detail string
}

// An xrPlanner makes the plan of one XR.
type xrPlanner struct {
	*planner
	subject

	composition manifest.Composition
	// step is the preserve step, which may not exist, and input is its input or the defaults.
	step  manifest.Step
	input *v1beta1.Input
	// current is what renders the XR today. It does not exist if that is not known.
	current  manifest.Composition
	composer *pipeline.Composer

	// read has every object that a step was given, so that an error can be rid of their secrets.
	read map[resource.Object]bool
	// secretsUnreadable is true if a Secret could not be read.
	secretsUnreadable bool
	unchecked         map[string]bool

	result xrPlan
}

func (w *xrPlanner) cannotCheck(what string) { w.unchecked[what] = true }

func (p *planner) planXR(ctx context.Context, s subject) (result xrPlan) {
	defer func() {
		// A crash would leave the containers behind. The panic's value may show a secret.
		if recover() != nil {
			result = xrPlan{failure: "internal error; please report it"}
		}
	}()
	w := &xrPlanner{planner: p, subject: s, read: map[resource.Object]bool{}, unchecked: map[string]bool{}}
	w.remember(s.parentsSecrets...)
	if err := w.plan(ctx); err != nil {
		w.result = xrPlan{guards: w.result.guards, getsNewComposition: w.result.getsNewComposition}
		summary, detail := w.explain(ctx, err)
		if s.isFollowed && kerrors.IsForbidden(err) {
			w.cannotCheck("Its parent changes this nested XR, but the plan " + summary)
		} else {
			w.result.failure, w.result.detail = summary, detail
		}
	}
	w.result.unchecked = slices.Sorted(maps.Keys(w.unchecked))
	return w.result
}

// pause lets a timestamp in seconds differ between two renders.
const pause = time.Second

func (w *xrPlanner) plan(ctx context.Context) error {
	if err := w.chooseComposition(ctx); err != nil {
		return err
	}
	if len(w.composition.Steps()) == 0 {
		w.cannotCheck("The Composition " + w.composition.Name() + " has no pipeline, so it cannot be previewed")
		return nil
	}
	observed, err := w.observe(ctx)
	if err != nil {
		return err
	}
	w.composer = pipeline.NewComposer(w, observed)

	var first *fnv1.RunFunctionRequest
	err = w.inTurn(ctx, func() (err error) {
		first, err = w.render(ctx)
		return err
	})
	if err != nil {
		return err
	}
	time.Sleep(pause)
	return w.inTurn(ctx, func() error {
		second, err := w.render(ctx)
		if err != nil {
			return err
		}
		return w.judge(ctx, first, second)
	})
}

// judge makes the plan from two requests of the preserve step.
func (w *xrPlanner) judge(ctx context.Context, first, second *fnv1.RunFunctionRequest) error {
	isWrapped := value.At(second.GetContext(), resource.ContextWrapped) != nil
	if !w.step.Exists() && !isWrapped {
		if err := w.assumeRemovedRules(first, second); err != nil {
			return err
		}
	}
	last, err := w.runTwice(ctx, first, second)
	if err != nil {
		return err
	}
	w.result.findings = last.findings
	if w.secretsUnreadable {
		w.result.findings = w.findingsWithoutSecrets(last)
	}

	final := second.GetDesired()
	switch {
	case last.rejected() && (w.step.Exists() || isWrapped):
		final = nil // The pipeline stops.
	case w.step.Exists():
		if final, err = w.runLaterSteps(ctx, last.rsp); err != nil {
			return err
		}
	case isWrapped:
		w.result.guards = w.result.guards.besideAWrapper()
	default:
		w.result.withoutStep = w.composition.Text("kind") + " " + w.composition.Name()
		for i, f := range w.result.findings {
			w.result.findings[i] = f.UnderAudit(false)
		}
	}
	if w.result.nested, err = w.changedNestedXRs(ctx, second.GetObserved(), final); err != nil {
		return err
	}

	if w.secretsUnreadable {
		return nil // Further runs would blame the template for what is missing.
	}
	if w.result.unsteady, err = w.unsteady(ctx, first, second); err != nil {
		return err
	}
	w.result.used, w.result.unused, err = w.usage(ctx, last)
	return err
}

// assumeRemovedRules gives the requests the rules of the XR's present step, if it has one. The plan then
// shows all that the step holds today. The rest of its input would hide what goes, as generate hides a Secret.
func (w *xrPlanner) assumeRemovedRules(first, second *fnv1.RunFunctionRequest) (err error) {
	if _, removed, invalid := preserveStepOf(w.current); invalid == nil {
		w.input = &v1beta1.Input{Profile: removed.Profile, Rules: removed.Rules}
	}
	first.Input, err = sdk.AsStruct(w.input)
	second.Input = first.GetInput()
	return err
}
