// Package fleet previews what a pull request would do to the XRs of a cluster.
//
// The XRs are those of a new Composition (select.go), or those in some files (edited.go). Each is
// planned by itself (xr.go), and then so is each nested XR that it changes (nested.go). The plan of
// an XR finds its Composition (composition.go), reads what Crossplane would observe (observe.go),
// renders twice (render.go), and runs the function on both renders (twice.go). Further runs show
// which values never come to rest (unsteady.go), and which parts of the input do nothing (unused.go).
package fleet

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/cli/functions"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Options say what to preview. There must be a Composition, or XRs, or both.
type Options struct {
	// Composition is the new one. It does not exist if each XR keeps its live one.
	Composition manifest.Composition
	// XRs reads the edited manifests of some kinds or API groups. It is nil if no XR is edited.
	XRs func(kindsAndGroups []string) ([]manifest.Document, error)
	// Functions, Definitions and Required stand in for the cluster's objects of the same names.
	Functions, Definitions, Required []manifest.Document

	// Namespace and Selector narrow the XRs, and may be empty. For edited XRs, the former is only a default.
	Namespace, Selector string
	// Parallel is how many renders may run at once.
	Parallel int
	// Progress is told of each XR that is done.
	Progress func(done, all int)
	// Failure is told why an XR failed. The detail belongs in a log, and not in a comment.
	Failure func(xr, summary, detail string)
}

// A planner has what the plans of all XRs share.
type planner struct {
	Options

	cluster *cluster.Cluster
	xrds    []definition
	// newInput is that of the new Composition's preserve step.
	newInput *v1beta1.Input
	// mainKind is that of the XRs that are named without their kind.
	mainKind schema.GroupKind
	// staysBehind is true if some XR keeps another revision of the new Composition.
	staysBehind bool

	host    functions.Host
	running memo[*functions.Function]
	objects memo[[]resource.Object]
	schemas memo[resource.Object]
	// turns has an item for each render that runs.
	turns chan struct{}
}

// Preview returns the plan. An XR that fails is part of it, and no error.
func Preview(ctx context.Context, live *cluster.Cluster, o Options) (*plan.Report, error) {
	p := &planner{Options: o, cluster: live, turns: make(chan struct{}, o.Parallel)}
	defer p.host.Stop()
	r := &plan.Report{Fleet: plan.NewFleet()}
	subjects, err := p.prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	plans := p.planWithNested(ctx, subjects)
	p.host.Stop() // Before anything is printed, since a closed pipe would end the process.
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}

	for _, name := range slices.Sorted(maps.Keys(plans)) {
		p.add(r, name, plans[name])
	}
	r.Unguarded = p.isUnguarded(subjects, plans)
	ofNewComposition := slices.DeleteFunc(slices.Collect(maps.Values(plans)), func(o xrPlan) bool { return !o.getsNewComposition })
	if len(ofNewComposition) == 0 {
		return r, p.addGuardsOfComposition(ctx, r)
	}
	p.addUnusedInput(r, ofNewComposition)
	return r, nil
}

// isUnguarded reports whether none of the XRs that were asked for would have a preserve step.
func (p *planner) isUnguarded(asked []subject, plans map[string]xrPlan) bool {
	if len(asked) == 0 {
		return p.Composition.Exists() && !p.Composition.HasPreserveStep()
	}
	return !slices.ContainsFunc(asked, func(s subject) bool { return plans[p.name(s.xr)].withoutStep == "" })
}

// prepare returns the XRs that were asked for. It fails on what would fail each of them.
func (p *planner) prepare(ctx context.Context, r *plan.Report) (subjects []subject, err error) {
	if _, p.newInput, err = preserveStepOf(p.Composition); err != nil {
		return nil, err
	}
	if err := p.readDefinitions(ctx, r); err != nil {
		return nil, err
	}
	p.mainKind = p.Composition.Composes().GroupKind()
	if p.Composition.Exists() && !p.definitionOf(p.mainKind).Exists() {
		return nil, errors.Errorf("%s: the cluster has no XRD for %s", p.Composition.Location, p.mainKind)
	}
	if p.XRs != nil {
		subjects, err = p.editedXRs(ctx, r)
	} else {
		subjects, err = p.selectXRs(ctx, r)
	}
	if err != nil || len(subjects) == 0 {
		return nil, err
	}
	for _, step := range slices.DeleteFunc(p.Composition.Steps(), manifest.Step.Preserves) {
		if _, err := p.function(ctx, step.Function()); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

// name returns what the plan calls an XR. A nested one often has the name of its parent.
func (p *planner) name(xr resource.Object) string {
	if xr.GroupKind() == p.mainKind {
		return path.Join(xr.Namespace(), xr.Name())
	}
	return xr.Ref().String()
}

func (p *planner) add(r *plan.Report, xr string, o xrPlan) {
	addRemarks := func(to *[]plan.Remark, remarks ...plan.Remark) {
		for _, m := range remarks {
			m.XR = xr
			*to = append(*to, m)
		}
	}
	r.XRs = append(r.XRs, xr)
	r.Add(xr, o.findings)
	addRemarks(&r.Weakened, o.guards.weakened...)
	addRemarks(&r.InputChanges, o.guards.others...)
	addRemarks(&r.Unsteady, o.unsteady...)
	addRemarks(&r.Unused, o.unused...)
	for _, note := range o.unchecked {
		addRemarks(&r.Unchecked, plan.Remark{Note: note})
	}
	if o.withoutStep != "" {
		addRemarks(&r.WithoutStep, plan.Remark{Note: "The " + o.withoutStep + " has no preserve step, so nothing is held or kept"})
	}
	if o.failure != "" {
		addRemarks(&r.Failed, plan.Remark{Note: o.failure})
		p.Failure(xr, o.failure, o.detail)
	}
}
