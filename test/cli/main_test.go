// Package cli tests the plan, status and snapshot commands as users run them.
package cli

import (
	"bytes"
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

const renderedPassword, livePassword = "Hd4sB9cYf6Jp1Ga0", "Lq8vN2xTz5Rk7Wm3"

func TestMain(m *testing.M) { binary.Main(m) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// execute runs the command to its end.
func execute(t *testing.T, stdin []byte, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	cmd := binary.Command(t, args...)
	cmd.Stdin = bytes.NewReader(stdin)
	return binary.Finish(t, cmd)
}

func TestVersion(t *testing.T) {
	if stdout, _, code := execute(t, nil, "--version"); code != 0 || strings.TrimSpace(stdout) == "" {
		t.Errorf("want a version, got %d, %q", code, stdout)
	}
}
