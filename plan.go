package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/term"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/plan"
	"github.com/functionpreserve/function-preserve/internal/preserve"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

var errWaiting = errors.New("a change waits")

// PlanCmd previews the function's decisions.
type PlanCmd struct {
	Observed string `help:"The live resources, from kubectl get -o yaml or json. A file or a directory." placeholder:"FILE" required:""`
	Desired  string `help:"The output of crossplane render without this step, or - for standard input."  placeholder:"FILE" required:""`
	XR       string `help:"The XR, for its annotations and spec."                                        placeholder:"FILE"`
	Input    string `help:"The step's Input, or a whole Composition."                                    placeholder:"FILE"`
	Output   string `default:"table" enum:"table,json" help:"The format: table or json." short:"o"`
}

// Run prints the plan.
func (c *PlanCmd) Run() error {
	if c.Observed == "" || c.Desired == "" {
		return errors.New("--observed and --desired must not be empty")
	}
	req, notes, err := plan.Load(plan.Files{Observed: c.Observed, Desired: c.Desired, XR: c.XR, Input: c.Input}, os.Stdin)
	if err != nil {
		return err
	}
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
	result, err := runAsServed(req)
	if err != nil {
		return err
	}
	if result.Provisional {
		fmt.Fprintln(os.Stderr, "Note: a hand-over needs the other XR, so it is left out of this plan")
	}
	// What Audit let through earlier is no part of this change.
	findings := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return f.Earlier || result.Provisional && f.Guard == finding.Adoption
	})
	findings = append(plan.AlreadyHeld(req), findings...)

	if c.Output == "json" {
		err = plan.JSON(os.Stdout, findings)
	} else {
		colour := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		err = plan.Table(os.Stdout, findings, colour)
	}
	if err == nil && finding.Waiting(findings) {
		return errWaiting
	}
	return err
}

// runAsServed sends a request through the server's decoder, so that it meets the same limits.
func runAsServed(req *fnv1.RunFunctionRequest) (preserve.Result, error) {
	data, err := proto.Marshal(req)
	if err != nil {
		return preserve.Result{}, errors.Wrap(err, "cannot encode the request")
	}
	b, decoded := budget.New(context.Background()), &fnv1.RunFunctionRequest{}
	if err := wire.Unmarshal(data, decoded, b); err != nil {
		return preserve.Result{}, err
	}
	return preserve.Run(decoded, preserve.V1, b)
}
