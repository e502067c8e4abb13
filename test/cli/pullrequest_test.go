package cli

import (
	stdcmp "cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/preserve"
	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

// A pullRequest changes the Composition or the XRs of testdata/fleet.yaml.
type pullRequest struct {
	// resources replace those of a render that changes nothing. Each is a template.
	resources map[string]string
	// response is the rest of the first step's, and first and preserve the rest of each step.
	response, first, preserve string
	input                     string
	// later is the template of a step after the preserve step.
	later  string
	noStep bool
	// allow is the annotation of shop/orders, and more are other objects in the cluster.
	allow, more string
	forbids     string
	flags       []string
	function    templater
	// files are given to flags, by the name of each. A name such as xr/a.yaml is in a directory.
	files map[string]string
	// keepsComposition leaves out --composition.
	keepsComposition bool
	// docker is how the container is started, if not in the usual way.
	docker string
}

// composition returns a Composition of Databases, as one line.
func (pr *pullRequest) composition(name string) string {
	resources := map[string]string{"db": instance("region: us-east-1"), "keys": keys("password: pw-Lq8vN2xTz5Rk, TOKEN: pw-i0VpEBOWfbZA"), "app": configMap("a: b")}
	maps.Copy(resources, pr.resources)
	lines := []string{pr.response, "desired:", "  resources:"}
	for _, key := range slices.Sorted(maps.Keys(resources)) {
		if resources[key] != "" {
			lines = append(lines, "    "+key+": {resource: "+resources[key]+"}")
		}
	}
	steps := []string{fmt.Sprintf("{step: render, functionRef: {name: templater}, input: {template: %q}, %s}", strings.Join(lines, "\n"), pr.first)}
	if !pr.noStep {
		steps = append(steps, "{step: preserve, functionRef: {name: function-preserve}, input: {apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, "+pr.input+"}, "+pr.preserve+"}")
	}
	if pr.later != "" {
		steps = append(steps, fmt.Sprintf("{step: later, functionRef: {name: templater}, input: {template: %q}}", pr.later))
	}
	return "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: " + name + "}, " +
		"spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: Database}, pipeline: [" + strings.Join(steps, ", ") + "]}}"
}

// list returns objects as the cluster of a pullRequest takes them.
func list(objects ...string) string { return "[" + strings.Join(objects, ",\n") + "]" }

// command returns the plan's, and the directory that has its temporary files and the only program on its PATH.
func (pr *pullRequest) command(t *testing.T) (cmd *exec.Cmd, dir string) {
	t.Helper()
	s, dir := newAPIServer(t, "test/cli/testdata/fleet.yaml"), t.TempDir()
	var more []unstructured.Unstructured
	must(t, yaml.Unmarshal([]byte(pr.more), &more))
	s.objects, s.forbids = append(more, s.objects...), pr.forbids
	for _, o := range s.objects {
		if o.GetUID() == "orders" && pr.allow != "" {
			o.SetAnnotations(map[string]string{"preserve.fn.crossplane.io/allow": pr.allow})
		}
	}

	address, args := pr.function.start(t), append([]string{"plan", "--cluster"}, s.start()...)
	if !pr.keepsComposition {
		args = append(args, "--composition="+writeText(t, dir, "new.yaml", pr.composition("databases")))
	}
	for name, text := range pr.files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		writeText(t, dir, name, strings.ReplaceAll(text, "ADDRESS", address))
		flag, _, _ := strings.Cut(name, "/")
		args = append(args, "--"+flag+"="+filepath.Join(dir, flag))
	}
	must(t, os.Mkdir(filepath.Join(dir, "tmp"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "docker"), []byte("#!/bin/sh\necho \"$@\" >> $0.log\necho "+address), 0o700))
	cmd = binary.Command(t, append(args, pr.flags...)...)
	cmd.Env = append(cmd.Env, "PATH="+dir, "TMPDIR="+filepath.Join(dir, "tmp"), "GORACE=atexit_sleep_ms=0")
	return cmd, dir
}

// run also checks what must be true of every plan.
func (pr *pullRequest) run(t *testing.T) (stdout, stderr string, code int) {
	t.Helper()
	cmd, dir := pr.command(t)
	stdout, stderr, code = binary.Finish(t, cmd)
	if all := stdout + stderr; strings.Contains(all, "pw-") || strings.Contains(all, "cHct") || strings.Contains(all, "Hd4s9") {
		t.Errorf("want no secret, got:\n%s", all)
	}
	pr.leavesNothing(t, dir)
	return strings.ReplaceAll(stdout, dir+"/", ""), strings.ReplaceAll(stderr, dir+"/", ""), code
}

func (pr *pullRequest) leavesNothing(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(filepath.Join(dir, "tmp")); err != nil || len(left) > 0 {
		t.Errorf("want no temporary file, got %v, %v", left, err)
	}
	log, err := os.ReadFile(filepath.Join(dir, "docker.log"))
	if err != nil && pr.docker == "" {
		return // Nothing was started.
	}
	_, name, _ := strings.Cut(strings.Fields(string(log))[2], "=")
	start := stdcmp.Or(pr.docker, "--pull=missing --publish=127.0.0.1::9443 -- example.org/templater:v1")
	want := strings.ReplaceAll("run --detach --name=NAME "+start+" --insecure\nport NAME 9443/tcp\nrm --force NAME\n", "NAME", name)
	if diff := cmp.Diff(want, string(log)); diff != "" {
		t.Errorf("want one container, started and removed; -want +got:\n%s", diff)
	}
}

func instance(fields string) string {
	return "{apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, metadata: {annotations: {crossplane.io/external-name: db-1} }, spec: {forProvider: {" + fields + "} } }"
}

func keys(fields string) string {
	return "{apiVersion: v1, kind: Secret, stringData: {" + fields + "} }"
}

func configMap(fields string) string {
	return "{apiVersion: v1, kind: ConfigMap, data: {" + fields + "} }"
}

// brief returns a line for each finding and remark of a plan in JSON.
func brief(t *testing.T, text string) (lines []string) {
	t.Helper()
	var r struct {
		plan.Fleet

		Findings []struct {
			preserve.Finding

			XR string
		}
	}
	must(t, json.Unmarshal([]byte(text), &r))
	add := func(words ...string) {
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, f := range r.Findings {
		add(f.XR, f.Resource, f.Path, string(f.Outcome), f.Rendered, f.Allow)
	}
	for i, remarks := range [][]plan.Remark{r.Failed, r.Unsteady, r.Unused, r.Unchecked, r.Weakened, r.InputChanges, r.WithoutStep, r.New} {
		for _, m := range remarks {
			note, _, _ := strings.Cut(m.Note, ", ")
			add([]string{"failed", "unsteady", "unused", "unchecked", "weakened", "changes", "without", "new"}[i], m.XR, m.Resource, m.Path, stdcmp.Or(m.Rule, note))
		}
	}
	return lines
}

// A planCase has the lines that brief gives of a plan.
type planCase struct {
	pr     *pullRequest
	code   int
	want   []string
	stderr string
}

func runPlans(t *testing.T, cases map[string]planCase) {
	t.Helper()
	// Each mostly pauses, so more run at once than there are processors.
	var all errgroup.Group
	all.SetLimit(8)
	for name, tc := range cases {
		all.Go(func() error {
			t.Run(name, tc.check)
			return nil
		})
	}
	must(t, all.Wait())
}

func (tc planCase) check(t *testing.T) {
	tc.pr.flags = append(slices.Clone(tc.pr.flags), "--output=json")
	stdout, stderr, code := tc.pr.run(t)
	if code != tc.code || !strings.Contains(stderr, tc.stderr) || code == 1 && !strings.Contains(stdout, `"waiting": true`) {
		t.Fatalf("want exit code %d and %q, got %d:\n%s%s", tc.code, tc.stderr, code, stderr, stdout)
	}
	if diff := cmp.Diff(tc.want, brief(t, stdout)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
