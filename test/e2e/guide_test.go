package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	yamlBlock  = regexp.MustCompile("(?s)```yaml\n(.*?)```")
)

// A guide is a page of the manual, whose commands are run as they are written.
type guide struct {
	*run

	text string
	// dir is where they run.
	dir   string
	steps []string
	// inputs are the page's examples of the step's input.
	inputs []string
}

// guide fails if the pages have another number of commands than the scenario knows of.
func (r *run) guide(steps int, pages ...string) *guide {
	r.t.Helper()
	g := &guide{run: r, dir: r.t.TempDir()}
	for _, page := range pages {
		text, err := os.ReadFile("../../docs/" + page)
		r.must(err)
		g.text += string(text)
	}
	for _, block := range shellBlock.FindAllStringSubmatch(g.text, -1) {
		g.steps = append(g.steps, block[1])
	}
	for _, block := range yamlBlock.FindAllStringSubmatch(g.text, -1) {
		g.inputs = append(g.inputs, block[1])
	}
	if len(g.steps) != steps {
		r.t.Fatalf("want %d blocks of commands in %s, got %d", steps, pages, len(g.steps))
	}
	return g
}

// follow runs a step, counted from 1, with some variables.
func (g *guide) follow(step int, variables ...string) {
	g.t.Helper()
	g.shell(g.steps[step-1], 0, variables...)
}

// shell returns what some commands print, and requires their exit code.
func (g *guide) shell(commands string, code int, variables ...string) string {
	g.t.Helper()
	var out, errs strings.Builder
	path := strings.Join([]string{g.dir, controlPlane.Bin, os.Getenv("KUBEBUILDER_ASSETS"), os.Getenv("PATH")}, string(filepath.ListSeparator))
	cmd := exec.CommandContext(g.t.Context(), "bash", "-euo", "pipefail", "-c", commands)
	cmd.Dir, cmd.Env = g.dir, append([]string{"PATH=" + path, "HOME=" + g.dir, "KUBECONFIG=" + controlPlane.Kubeconfig()}, variables...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		g.t.Fatalf("%s\nwant exit code %d, got %v\n%s%s", commands, code, err, &out, &errs)
	}
	return out.String()
}
