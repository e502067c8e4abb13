// Package main implements function-preserve, the Composition Function that keeps
// a re-render from duplicating, moving, deleting or locking users out of a
// resource.
package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	function "github.com/crossplane/function-sdk-go"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionpreserve/function-preserve/internal/cli"
	"github.com/functionpreserve/function-preserve/internal/server"
)

// version is set when a package is built.
var version string

// CLI of this Function.
type CLI struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve    ServeCmd        `cmd:"" default:"withargs" help:"Serve the function. This is the default command."`
	Plan     cli.PlanCmd     `cmd:"" help:"Preview what the function would do. Exits 2 if a change waits, or a guard is weakened."`
	Status   cli.StatusCmd   `cmd:"" help:"List a cluster's XRs that wait or are at risk. Exits 2 if a change waits."`
	Snapshot cli.SnapshotCmd `cmd:"" help:"Print the names and regions of a cluster's resources, as ConfigMaps for Git."`
}

// ServeCmd serves the function over gRPC.
type ServeCmd struct {
	Debug bool `help:"Log each XR and each decision." short:"d"`

	server.Flags
}

// Run this Function.
func (c *ServeCmd) Run() error {
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	metrics := server.NewMetrics(prometheus.DefaultRegisterer)

	return server.Serve(&Function{log: log, metrics: metrics}, c.Flags, log, metrics)
}

// help also lists the default command's flags when no command is given.
func help(o kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(o, ctx); err != nil {
		return err
	}
	if ctx.Selected() != nil {
		return nil
	}
	serve, err := kong.Trace(ctx.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Println()
	return kong.DefaultHelpPrinter(o, serve)
}

func main() {
	if info, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, info.Main.Version)
	}
	parser := kong.Must(&CLI{},
		kong.Name("function-preserve"),
		kong.Description("Keeps a Crossplane re-render from damaging live resources."),
		kong.Vars{"version": version},
		kong.Help(help),
		// Every error exits 1, where kong has a code of its own for usage.
		kong.Exit(func(code int) { os.Exit(min(code, 1)) }),
	)
	parser.FatalIfErrorf(cli.RefuseRenderFlags(os.Args[1:]))
	ctx, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	err = ctx.Run()
	if errors.Is(err, cli.ErrNeedsAttention) {
		os.Exit(2)
	}
	ctx.FatalIfErrorf(err)
}
