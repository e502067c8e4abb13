package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionpreserve/function-preserve/internal/adopt/snapshot"
	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
)

// SnapshotCmd prints what a new cluster needs to find the external resources of this one.
type SnapshotCmd struct {
	Namespace string `help:"The namespace of the ConfigMaps, as in adopt.snapshots. The XRs of all namespaces are read." placeholder:"NS" required:"" short:"n"`
	ClusterFlags
}

// ClusterFlags choose a cluster, as for kubectl.
type ClusterFlags struct {
	Kubeconfig string `help:"The kubeconfig. The default is kubectl's." placeholder:"FILE"`
	Context    string `help:"The context. The default is the current one." placeholder:"NAME"`
}

// Run prints the whole snapshot, or nothing.
func (c *SnapshotCmd) Run() error {
	if validation.IsDNS1123Label(c.Namespace) != nil {
		return errors.Errorf("--namespace %q is not the name of a namespace", c.Namespace)
	}
	live, err := cluster.Connect(c.Kubeconfig, c.Context)
	if err != nil {
		return err
	}
	entries, err := live.Snapshot(context.Background())
	if err != nil {
		return err
	}
	tooLarge, err := snapshot.Write(os.Stdout, c.Namespace, entries)
	for _, xr := range tooLarge {
		fmt.Fprintf(os.Stderr, "Warning: %s has over 1 MiB of names. The snapshot only keeps it from being created again\n", xr)
	}
	return err
}
