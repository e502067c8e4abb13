package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/cli/fleet"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
)

func (c *PlanCmd) previewFleet() (*plan.Report, error) {
	// Most of what a plan allocates is soon garbage. So collect seldom, up to a soft limit.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(380 << 20)

	options, err := c.fleetOptions()
	if err != nil {
		return nil, err
	}
	live, err := cluster.Connect(c.Fleet.Kubeconfig, c.Fleet.Context)
	if err != nil {
		return nil, err
	}
	// A signal ends the renders, and the containers are then removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	report, err := fleet.Preview(ctx, live, options)
	if err != nil {
		return nil, err
	}
	for _, file := range manifest.Kustomizations(c.XR) {
		report.Unchecked = append(report.Unchecked, plan.Remark{Resource: file, Note: "Kustomize was not run, so pipe its output to --xr - if it changes an XR"})
	}
	return report, nil
}

func (c *PlanCmd) fleetOptions() (o fleet.Options, err error) {
	o = fleet.Options{
		Namespace: c.Fleet.Namespace,
		Selector:  c.Fleet.Selector,
		Parallel:  cmp.Or(c.Fleet.Parallel, min(2*runtime.GOMAXPROCS(0), 16)),
		Progress:  showProgress,
		Failure:   failureLog{}.add,
	}
	if c.XR != "" {
		var stdin []byte
		if c.XR == manifest.Stdin { // It is read now, while a signal still ends the wait for it.
			if stdin, err = io.ReadAll(os.Stdin); err != nil {
				return o, errors.Wrap(err, "cannot read standard input")
			}
		}
		o.XRs = func(kindsAndGroups []string) ([]manifest.Document, error) {
			return manifest.ReadKinds(c.XR, bytes.NewReader(stdin), kindsAndGroups)
		}
	}
	if c.Fleet.Composition != "" {
		if o.Composition, err = manifest.ReadComposition(c.Fleet.Composition, os.Stdin); err != nil {
			return o, err
		}
	}
	if o.Functions, err = readKind(c.Fleet.Functions, "Function"); err != nil {
		return o, err
	}
	if o.Definitions, err = readKind(c.Fleet.XRD, manifest.KindDefinition); err != nil {
		return o, err
	}
	if c.Fleet.RequiredResources == "" {
		return o, nil
	}
	if o.Required, err = manifest.Read(c.Fleet.RequiredResources, os.Stdin); err == nil && len(o.Required) == 0 {
		err = errors.Errorf("%s: has no objects", c.Fleet.RequiredResources)
	}
	return o, err
}

// readKind returns the objects of one kind at a path, which must have some unless it is empty.
func readKind(path, kind string) ([]manifest.Document, error) {
	if path == "" {
		return nil, nil
	}
	docs, err := manifest.ReadKinds(path, os.Stdin, []string{kind})
	if err == nil && len(docs) == 0 {
		return nil, errors.Errorf("%s: has no %s", path, kind)
	}
	return docs, err
}

// maxDetails is how many of the errors behind one line of the plan are printed.
const maxDetails = 5

// A failureLog has the details that were printed for each summary.
type failureLog map[string][]string

func (l failureLog) add(xr, summary, detail string) {
	if detail == "" || slices.Contains(l[summary], detail) || len(l[summary]) > maxDetails {
		return
	}
	if l[summary] = append(l[summary], detail); len(l[summary]) > maxDetails {
		fmt.Fprintf(os.Stderr, "%s: more XRs have other errors, which a plan of fewer XRs shows\n", plan.Printable(summary))
		return
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", xr, plan.Printable(summary+": "+detail))
}

func showProgress(done, all int) {
	const clearLine = "\r\x1b[K"
	if !isTerminal(os.Stderr) {
		return
	}
	fmt.Fprint(os.Stderr, clearLine)
	if done < all {
		fmt.Fprintf(os.Stderr, "Planned %d of %d XRs", done, all)
	}
}
