// Package e2e runs each scenario on a real control plane, once without the
// function, to see the damage, and once with it. The quick suite has some of them, only with it.
package e2e

import (
	"context"
	"errors"
	"flag"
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
	notIsolated  error
	// table collects a row for each scenario.
	table []string
)

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		many = manyIfShort
	}
	if notIsolated = plane.Isolate(context.Background()); notIsolated != nil {
		fmt.Println("Crossplane's health, metrics and webhook ports are open on every interface, because the suite is not isolated:", notIsolated)
	}
	code, err := runSuite(m)
	if err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

func runSuite(m *testing.M) (int, error) {
	if err := selectLane(); err != nil {
		return 0, err
	}
	log.SetLogger(logr.Discard())
	bin, err := filepath.Abs("../../.bin")
	if err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp("", "function-preserve-e2e-")
	if err != nil {
		return 0, err
	}
	err = startPlane(bin, dir)
	defer func() {
		if err := controlPlane.Stop(); err != nil {
			fmt.Println("cannot stop the control plane:", err)
		}
	}()
	if err != nil {
		return 0, fmt.Errorf("%w (logs are in %s)", err, dir)
	}

	if code := m.Run(); code != 0 {
		return code, fmt.Errorf("logs are in %s", dir)
	}
	if len(table) > 0 {
		fmt.Printf("\n| Scenario | XRs | Without the function | With it | Most reconciles |\n| --- | --- | --- | --- | --- |\n%s\n", strings.Join(table, "\n"))
	}
	return 0, os.RemoveAll(dir)
}

// startPlane sets controlPlane, which must be stopped even after an error.
func startPlane(bin, dir string) (err error) {
	ctx := context.Background()
	if controlPlane, err = plane.Start(ctx, bin, dir, "testdata/crds"); err != nil {
		return err
	}
	if err := defineXRs(ctx); err != nil {
		return err
	}
	return controlPlane.CollectGarbage(ctx)
}

func defineXRs(ctx context.Context) error {
	xrds, err := createAll(ctx, "testdata/xrds.yaml", strings.NewReplacer())
	for _, xrd := range xrds {
		legacy := get(xrd, "spec", "claimNames", "kind") != ""
		err = errors.Join(err, await(ctx, xrd, func() bool {
			return condition(xrd, "Established").status == "True" && (!legacy || condition(xrd, "Offered").status == "True")
		}))
	}
	return err
}

// createAll creates the objects in a YAML file.
func createAll(ctx context.Context, path string, edit *strings.Replacer) ([]*unstructured.Unstructured, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []*unstructured.Unstructured
	for doc := range strings.SplitSeq(edit.Replace(string(data)), "---\n") {
		o := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(doc), o); err != nil {
			return nil, err
		}
		if err := controlPlane.Client.Create(ctx, o, client.FieldValidation("Strict")); err != nil {
			return nil, err
		}
		all = append(all, o)
	}
	return all, nil
}

// await reads an object into o until it is done.
func await(ctx context.Context, o *unstructured.Unstructured, done func() bool) error {
	err := wait.PollUntilContextTimeout(ctx, poll, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		err := controlPlane.Client.Get(ctx, client.ObjectKeyFromObject(o), o)
		return err == nil && done(), client.IgnoreNotFound(err)
	})
	if err != nil {
		return fmt.Errorf("waiting for %s %s, whose status is %v: %w", o.GetKind(), o.GetName(), o.Object["status"], err)
	}
	return nil
}
