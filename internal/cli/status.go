package cli

import (
	"context"
	"os"
	"runtime/debug"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/cli/status"
)

// StatusCmd lists the XRs that wait or are at risk.
type StatusCmd struct {
	Output    string `default:"table" enum:"table,json" help:"The format: table or json." short:"o"`
	Namespace string `help:"Only the XRs in this namespace, or with a claim there." placeholder:"NS" short:"n"`
	Selector  string `help:"Only the XRs with these labels." placeholder:"SELECTOR" short:"l"`
	ClusterFlags
}

// Validate checks the namespace and the selector.
func (c *StatusCmd) Validate() error {
	if c.Namespace != "" && validation.IsDNS1123Label(c.Namespace) != nil {
		return errors.Errorf("--namespace %q is not the name of a namespace", c.Namespace)
	}
	_, err := labels.Parse(c.Selector)
	return errors.Wrap(err, "--selector")
}

// Run prints what could be read, even if some kind could not.
func (c *StatusCmd) Run() error {
	// The heap would otherwise grow to twice what a large report needs. This limit is soft.
	debug.SetMemoryLimit(150 << 20)

	live, err := cluster.Connect(c.Kubeconfig, c.Context)
	if err != nil {
		return err
	}
	report, err := status.Read(context.Background(), live, c.Namespace, c.Selector)
	if err != nil {
		return err
	}
	if c.Output == "json" {
		err = report.JSON(os.Stdout)
	} else {
		err = report.Text(os.Stdout)
	}
	switch {
	case err != nil:
		return err
	case len(report.Failed) > 0:
		return errors.Errorf("not every XR could be read:\n%s", strings.Join(report.Failed, "\n"))
	case report.Waits():
		return ErrNeedsAttention
	}
	return nil
}
