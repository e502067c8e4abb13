// Package binary gives tests the real function-preserve command.
package binary

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// dir has the build, for as long as the tests run.
var dir string

// Main runs the tests of a package that is two levels down, from the root of the project.
func Main(m *testing.M) {
	var err error
	dir, err = os.MkdirTemp("", "function-preserve-test-")
	if err := errors.Join(err, os.Chdir("../..")); err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // Nothing more could be done.
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	// go test repeats a cached result unless a file that the test has looked at is newer.
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && len(path) > 1 && path[0] == '.' {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "function-preserve")
	if output, err := exec.Command("go", "build", "-o", path, ".").CombinedOutput(); err != nil { //nolint:gosec // It is our own build.
		return "", fmt.Errorf("cannot build the command: %w\n%s", err, output)
	}
	return path, nil
})

// Command returns a run of FUNCTION_BINARY or else of a new build, with an empty environment.
func Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	path := os.Getenv("FUNCTION_BINARY")
	if path == "" {
		var err error
		if path, err = build(); err != nil {
			tb.Fatal(err)
		}
	}
	cmd := exec.CommandContext(tb.Context(), path, args...) //nolint:gosec // It is our own program.
	cmd.Env = []string{}
	return cmd
}

// Finish runs a command to its end.
func Finish(tb testing.TB, cmd *exec.Cmd) (stdout, stderr string, code int) {
	tb.Helper()
	var out, errs strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}
