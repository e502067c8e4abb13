// Package fleet previews what a Composition would do to each of its XRs in a cluster.
//
// It selects the XRs (select.go), reads what Crossplane would observe (observe.go), renders each
// twice, and runs the function on both renders (twice.go). Further runs show which values never
// come to rest (unsteady.go), and which parts of the input do nothing (unused.go).
package fleet

import (
	"context"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/cli/render"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Options say what to preview.
type Options struct {
	render.Options

	// Namespace and Selector narrow the XRs. Either may be empty.
	Namespace, Selector string
	// Progress is told of each XR that is done.
	Progress func(done, all int)
	// Failure is told why an XR failed, in words that belong in a log and not in a comment.
	Failure func(xr, detail string)
}

type planner struct {
	Options

	cluster  *cluster.Cluster
	renderer *render.Renderer
	xrd      resource.Object
	input    *v1beta1.Input
	// staysBehind is true if some XR keeps another revision of the Composition.
	staysBehind bool
	// shared has the answers to reads that many XRs make.
	shared sync.Map
}

// An xrPlan is the plan of one XR.
type xrPlan struct {
	findings         []finding.Finding
	unsteady, unused []plan.Remark
	unchecked        []string
	// used has the parts of the input that matter to the XR. It is nil if that is not known.
	used map[string]bool

	// wrapped is true if a function of the pipeline runs the guards itself.
	wrapped bool

	failure, detail string
}

// Preview returns the plan. An XR that fails is part of it, and no error.
func Preview(ctx context.Context, live *cluster.Cluster, o Options) (*plan.Report, error) {
	p, r := &planner{Options: o, cluster: live}, &plan.Report{Fleet: plan.NewFleet()}
	step, err := o.Composition.PreserveStep()
	if err != nil {
		return nil, err
	}
	if p.input, err = policy.DecodeInput(step.Input()); err != nil {
		return nil, errors.Wrapf(err, "%s: invalid input in step %q", o.Composition.Location, step.Name())
	}
	r.Unguarded = !step.Exists()
	xrs, err := p.selectXRs(ctx, r)
	if err != nil || len(xrs) == 0 {
		return r, err
	}
	if p.renderer, err = render.Start(ctx, o.Options); err != nil {
		return nil, err
	}
	defer p.renderer.Stop()
	outcomes := p.planAll(ctx, xrs)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	for i, xr := range xrs {
		p.add(r, name(xr), outcomes[i])
	}
	p.addUnusedInput(r, outcomes)
	return r, nil
}

func name(xr resource.Object) string { return path.Join(xr.Namespace(), xr.Name()) }

func (p *planner) planAll(ctx context.Context, xrs []resource.Object) []xrPlan {
	var (
		outcomes = make([]xrPlan, len(xrs))
		all      errgroup.Group
		mu       sync.Mutex
		done     int
	)
	// While some XRs pause between their renders, the others keep the renderer busy.
	all.SetLimit(16 * p.Parallel)
	p.Progress(0, len(xrs))
	for i, xr := range xrs {
		all.Go(func() error {
			outcomes[i] = p.planXR(ctx, xr)
			mu.Lock()
			defer mu.Unlock()
			done++
			p.Progress(done, len(xrs))
			return nil
		})
	}
	_ = all.Wait() // Each outcome has its own failure.
	return outcomes
}

func (p *planner) planXR(ctx context.Context, xr resource.Object) (result xrPlan) {
	defer func() {
		// A crash would leave the other XRs' Secrets on disk. The panic's value may show one.
		if recover() != nil {
			result = xrPlan{failure: "internal error; please report it"}
		}
	}()
	if ctx.Err() != nil {
		return result
	}
	w := &xrPlanner{planner: p, unchecked: map[string]bool{}}
	result, err := w.plan(ctx, xr)
	if err != nil {
		result = xrPlan{failure: w.hide(ctx, err.Error())}
	}
	if failed := new(render.Error); errors.As(err, &failed) {
		result.detail = w.hide(ctx, failed.Output)
	}
	result.unchecked = slices.Sorted(maps.Keys(w.unchecked))
	return result
}

// pause lets a timestamp in seconds differ between two renders.
const pause = time.Second

func (w *xrPlanner) plan(ctx context.Context, xr resource.Object) (o xrPlan, err error) {
	if err := w.observe(ctx, xr); err != nil {
		return o, err
	}
	first, err := w.render(ctx)
	if err != nil {
		return o, err
	}
	time.Sleep(pause)
	second, err := w.render(ctx)
	if err != nil {
		return o, err
	}
	last, err := w.runTwice(ctx, first, second)
	if err != nil {
		return o, err
	}
	if err := w.noteNestedChanges(ctx, last); err != nil {
		return o, err
	}
	o.wrapped = value.At(second.GetContext(), resource.ContextWrapped) != nil
	if w.secretsUnreadable {
		o.findings = w.findingsWithoutSecrets(last)
		return o, nil
	}
	o.findings = last.findings
	if o.unsteady, err = w.unsteady(ctx, first, second); err != nil {
		return o, err
	}
	o.used, o.unused, err = w.usage(ctx, last)
	return o, err
}

// noteNestedChanges names the nested XRs whose spec changes. Their own Composition decides what follows.
func (w *xrPlanner) noteNestedChanges(ctx context.Context, r run) error {
	return limits.Within(ctx, func(call *limits.Call) error {
		for _, nested := range r.resources(nil, call).Composed {
			if !nested.Live.IsXR() || !nested.Rendered.Exists() {
				continue
			}
			sets := !proto.Equal(nested.Live.At("spec"), applied(nested.Live, nested.Rendered.Body).At("spec"))
			removes := !proto.Equal(nested.Rendered.At("spec"), applied(nested.LastApplied(), nested.Rendered.Body).At("spec"))
			if sets || removes {
				w.cannotCheck(nested.Key + ": the spec of this nested XR changes. What its own Composition makes of that is not previewed")
			}
		}
		return nil
	})
}

func (p *planner) add(r *plan.Report, xr string, o xrPlan) {
	of := func(remarks []plan.Remark) []plan.Remark {
		for i := range remarks {
			remarks[i].XR = xr
		}
		return remarks
	}
	r.XRs = append(r.XRs, xr)
	r.Unguarded = r.Unguarded && !o.wrapped
	r.Add(xr, o.findings)
	r.Unsteady = append(r.Unsteady, of(o.unsteady)...)
	r.Unused = append(r.Unused, of(o.unused)...)
	for _, note := range o.unchecked {
		r.Unchecked = append(r.Unchecked, plan.Remark{XR: xr, Note: note})
	}
	if o.failure != "" {
		r.Failed = append(r.Failed, plan.Remark{XR: xr, Note: o.failure})
	}
	if o.detail != "" {
		p.Failure(xr, o.detail)
	}
}
