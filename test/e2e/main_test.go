// Package e2e runs each scenario on a real control plane, once without the
// function, to see the damage, and once with it.
package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/test/e2e/plane"
)

var (
	controlPlane *plane.Plane
	// table collects a row for each scenario.
	table []string
)

func TestMain(m *testing.M) {
	if err := plane.Isolate(context.Background()); err != nil {
		fmt.Println("Crossplane's health and metrics ports are open on every interface, because the suite is not isolated:", err)
	}
	code, err := runSuite(m)
	if err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

func runSuite(m *testing.M) (int, error) {
	log.SetLogger(logr.Discard())
	bin, err := filepath.Abs("../../.bin")
	if err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp("", "function-preserve-e2e-")
	if err != nil {
		return 0, err
	}
	ctx := context.Background()
	controlPlane, err = plane.Start(ctx, bin, dir, "testdata/crds")
	defer func() {
		if err := controlPlane.Stop(); err != nil {
			fmt.Println("cannot stop the control plane:", err)
		}
	}()
	if err == nil {
		err = defineXRs(ctx)
	}
	if err != nil {
		return 0, fmt.Errorf("%w (logs are in %s)", err, dir)
	}

	if code := m.Run(); code != 0 {
		return code, fmt.Errorf("logs are in %s", dir)
	}
	fmt.Printf("\n| Scenario | XRs | Without the function | With it | Most reconciles |\n| --- | --- | --- | --- | --- |\n%s\n", strings.Join(table, "\n"))
	return 0, os.RemoveAll(dir)
}

func defineXRs(ctx context.Context) error {
	xrds, err := os.ReadFile("testdata/xrds.yaml")
	if err != nil {
		return err
	}
	for doc := range strings.SplitSeq(string(xrds), "---\n") {
		xrd := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(doc), xrd); err != nil {
			return err
		}
		if err := controlPlane.Client.Create(ctx, xrd); err != nil {
			return err
		}
		legacy := get(xrd, "spec", "claimNames", "kind") != ""
		err := wait.PollUntilContextTimeout(ctx, poll, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
			err := controlPlane.Client.Get(ctx, client.ObjectKeyFromObject(xrd), xrd)
			return condition(xrd, "Established").status == "True" && (!legacy || condition(xrd, "Offered").status == "True"), err
		})
		if err != nil {
			return fmt.Errorf("cannot establish %s: %w", xrd.GetName(), err)
		}
	}
	return nil
}
