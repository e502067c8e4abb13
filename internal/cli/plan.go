// Package cli has the commands that people run: plan, status and snapshot. Only it and the packages
// below it read files or a cluster, or start programs.
//
//   - manifest reads users' YAML and JSON files.
//   - cluster reads a cluster, and never writes to it.
//   - plan builds a request from files, and prints any plan.
//   - functions starts composition functions, and calls them.
//   - pipeline builds the requests of a Composition's steps, as Crossplane does.
//   - apply works out what an XR is once a manifest has been applied to it.
//   - fleet selects a cluster's XRs, and runs the function on two renders of each.
//   - status groups the conditions of a cluster's XRs by change.
package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
)

// ErrNeedsAttention is for exit code 2.
var ErrNeedsAttention = errors.New("something needs attention")

// PlanCmd previews the function's decisions.
type PlanCmd struct {
	Output string   `default:"table" enum:"table,json,markdown" help:"The format: table, json or markdown." short:"o"`
	FailOn []string `enum:"deletions,warnings,unchecked" help:"What else makes the exit code 2: deletions, warnings or unchecked." placeholder:"WHAT"`

	XR string `help:"With --cluster, edited XRs or claims: a file, a directory or -. Without, the XR, for its annotations and spec." placeholder:"FILE"`

	Cluster bool       `group:"XRs in a cluster:" help:"Read the XRs from the cluster, and call their functions."`
	Fleet   FleetFlags `embed:"" group:"XRs in a cluster:"`
	Files   FileFlags  `embed:"" group:"One XR from files:"`
}

// FleetFlags go with --cluster.
type FleetFlags struct {
	Composition       string `help:"The new Composition." placeholder:"FILE"`
	Functions         string `help:"Functions to use in place of the cluster's. A file or a directory." placeholder:"FILE"`
	XRD               string `help:"New XRDs, for their defaults. A file or a directory." placeholder:"FILE"`
	RequiredResources string `help:"Objects that steps require, and Secrets with their credentials, to use in place of the cluster's." placeholder:"FILE"`
	Namespace         string `help:"Only the XRs in this namespace, or with a claim there. With --xr, only the namespace of manifests that have none." placeholder:"NS" short:"n"`
	Selector          string `help:"Only the XRs with these labels." placeholder:"SELECTOR" short:"l"`
	Parallel          int    `help:"How many renders run at once. The default is two for each CPU, up to 16." placeholder:"N"`
	ClusterFlags
}

// FileFlags are paths of plan.Files.
type FileFlags struct {
	Observed string `help:"The live resources, from kubectl get -o yaml or json. A file or a directory." placeholder:"FILE"`
	Desired  string `help:"The output of crossplane render without this step, or - for standard input."  placeholder:"FILE"`
	Input    string `help:"The step's Input, or a whole Composition."                                    placeholder:"FILE"`
}

// RefuseRenderFlags explains a plan with arguments after --, of which the parser would only name the first.
func RefuseRenderFlags(args []string) error {
	if i := slices.Index(args, "--"); i < 1 || i == len(args)-1 || args[0] != "plan" {
		return nil
	}
	return errors.New("plan does not run crossplane render, so it takes nothing after --. " +
		"Write --xrd and --required-resources as its own flags, give the file of --function-credentials to --required-resources, " +
		"and leave out --crossplane-binary and --required-schemas")
}

// Validate checks that the flags are all of one way to plan.
func (c *PlanCmd) Validate() error {
	paths := []string{c.XR, c.Files.Observed, c.Files.Desired, c.Files.Input, c.Fleet.Composition, c.Fleet.Functions, c.Fleet.XRD, c.Fleet.RequiredResources}
	switch fromStdin := slices.DeleteFunc(paths, func(path string) bool { return path != manifest.Stdin }); {
	case len(fromStdin) > 1:
		return errors.New("only one flag can read standard input")
	case c.Cluster:
		return c.validateFleet()
	case c.Fleet != FleetFlags{}:
		return errors.New("without --cluster, only --observed, --desired, --xr and --input say what to plan")
	case c.Files.Observed == "" || c.Files.Desired == "":
		return errors.New("give --observed and --desired, or --cluster with --composition or --xr")
	}
	return nil
}

func (c *PlanCmd) validateFleet() error {
	switch {
	case c.Files != FileFlags{}:
		return errors.New("--cluster cannot be used with --observed, --desired or --input")
	case c.Fleet.Composition == "" && c.XR == "":
		return errors.New("--cluster needs --composition, --xr or both")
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
	case report.Waits(), report.Weakens(), slices.ContainsFunc(c.FailOn, func(what string) bool { return has[what] }):
		return ErrNeedsAttention
	}
	return nil
}

func (c *PlanCmd) previewFiles() (*plan.Report, error) {
	files := plan.Files{Observed: c.Files.Observed, Desired: c.Files.Desired, XR: c.XR, Input: c.Files.Input}
	report, notes, err := files.Preview(context.Background(), os.Stdin)
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
	return report, err
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }
