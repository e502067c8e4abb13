// Package cli has the commands that people run: plan, status and snapshot. Only it and the packages
// below it read files or a cluster, or start programs.
//
//   - manifest reads users' YAML and JSON files.
//   - cluster reads a cluster, and never writes to it.
//   - plan builds a request from files, and prints any plan.
//   - render runs crossplane render, and keeps the request that the preserve step would get.
//   - fleet selects a cluster's XRs, and runs the function on two renders of each.
//   - status groups the conditions of a cluster's XRs by change.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/cli/fleet"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/cli/render"
)

// ErrNeedsAttention is for exit code 2.
var ErrNeedsAttention = errors.New("something needs attention")

// PlanCmd previews the function's decisions.
type PlanCmd struct {
	Output string   `default:"table" enum:"table,json,markdown" help:"The format: table, json or markdown." short:"o"`
	FailOn []string `enum:"deletions,warnings,unchecked" help:"What else makes the exit code 2: deletions, warnings or unchecked." placeholder:"WHAT"`

	Cluster bool       `group:"Every XR in a cluster:" help:"Read the XRs from the cluster, and run crossplane render for each."`
	Fleet   FleetFlags `embed:"" group:"Every XR in a cluster:"`
	Files   FileFlags  `embed:"" group:"One XR from files:"`
	Render  []string   `arg:"" help:"With --cluster, flags for crossplane render, after --." name:"render-flags" optional:""`
}

// FleetFlags go with --cluster.
type FleetFlags struct {
	Composition string `help:"The new Composition." placeholder:"FILE"`
	Functions   string `help:"Its Functions, as for crossplane render. A file or a directory." placeholder:"FILE"`
	Namespace   string `help:"Only the XRs in this namespace, or with a claim there." placeholder:"NS" short:"n"`
	Selector    string `help:"Only the XRs with these labels." placeholder:"SELECTOR" short:"l"`
	Parallel    int    `help:"How many renders run at once. The default is one for each CPU, up to 16." placeholder:"N"`
	ClusterFlags
}

// FileFlags are the paths of plan.Files.
type FileFlags struct {
	Observed string `help:"The live resources, from kubectl get -o yaml or json. A file or a directory." placeholder:"FILE"`
	Desired  string `help:"The output of crossplane render without this step, or - for standard input."  placeholder:"FILE"`
	XR       string `help:"The XR, for its annotations and spec."                                        placeholder:"FILE"`
	Input    string `help:"The step's Input, or a whole Composition."                                    placeholder:"FILE"`
}

// Validate checks that the flags are all of one way to plan.
func (c *PlanCmd) Validate() error {
	if c.Cluster {
		return c.validateFleet()
	}
	switch {
	case c.Fleet != FleetFlags{} || len(c.Render) > 0:
		return errors.New("without --cluster, only --observed, --desired, --xr and --input say what to plan")
	case c.Files.Observed == "" || c.Files.Desired == "":
		return errors.New("give --observed and --desired, or --cluster with --composition and --functions")
	}
	return nil
}

func (c *PlanCmd) validateFleet() error {
	switch {
	case c.Files != FileFlags{}:
		return errors.New("--cluster cannot be used with --observed, --desired, --xr or --input")
	case c.Fleet.Composition == "" || c.Fleet.Functions == "":
		return errors.New("--cluster needs --composition and --functions")
	case c.Fleet.Parallel < 0:
		return errors.New("--parallel must be at least 1")
	}
	_, err := labels.Parse(c.Fleet.Selector)
	return errors.Wrap(err, "--selector")
}

// Run prints the plan.
func (c *PlanCmd) Run() error {
	preview := c.previewFiles
	if c.Cluster {
		preview = c.previewFleet
	}
	report, err := preview()
	if err != nil {
		return err
	}
	switch c.Output {
	case "json":
		err = report.JSON(os.Stdout)
	case "markdown":
		err = report.Markdown(os.Stdout)
	default:
		err = report.Text(os.Stdout, isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")
	}
	has := map[string]bool{"deletions": report.Deletes(), "warnings": report.Warns(), "unchecked": report.Unsure()}
	switch {
	case err != nil:
		return err
	case report.Incomplete():
		return errors.New("not every XR could be planned")
	case report.Waits(), slices.ContainsFunc(c.FailOn, func(what string) bool { return has[what] }):
		return ErrNeedsAttention
	}
	return nil
}

func (c *PlanCmd) previewFiles() (*plan.Report, error) {
	report, notes, err := plan.Files(c.Files).Preview(context.Background(), os.Stdin)
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
	return report, err
}

func (c *PlanCmd) previewFleet() (*plan.Report, error) {
	composition, err := manifest.ReadComposition(c.Fleet.Composition, os.Stdin)
	if err != nil {
		return nil, err
	}
	live, err := cluster.Connect(c.Fleet.Kubeconfig, c.Fleet.Context)
	if err != nil {
		return nil, err
	}
	// A signal ends the renders, whose files and containers are then removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	said := map[string]bool{}
	return fleet.Preview(ctx, live, fleet.Options{
		Options: render.Options{
			Composition: composition,
			Functions:   c.Fleet.Functions,
			Flags:       c.Render,
			Parallel:    cmp.Or(c.Fleet.Parallel, min(runtime.GOMAXPROCS(0), 16)),
		},
		Namespace: c.Fleet.Namespace,
		Selector:  c.Fleet.Selector,
		Progress:  showProgress,
		Failure: func(xr, detail string) {
			if !said[detail] {
				said[detail] = true
				fmt.Fprintf(os.Stderr, "%s: %s\n", xr, plan.Printable(detail))
			}
		},
	})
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

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }
