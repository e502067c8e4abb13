package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

// A fleet makes up its Databases as they are listed, and leaves the rest to an apiServer.
type fleet struct {
	*apiServer

	size int
}

func (f fleet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/apis/example.org/v1/databases" {
		f.apiServer.ServeHTTP(w, r)
		return
	}
	from, _ := strconv.Atoi(r.URL.Query().Get("continue"))
	limit, _ := strconv.Atoi(r.URL.Query().Get("limit"))
	to, next := min(from+cmp.Or(limit, f.size), f.size), ""
	if to < f.size {
		next = strconv.Itoa(to)
	}
	var items []any
	for i := from; i < to; i++ {
		items = append(items, waitingXR(i))
	}
	must(f.t, json.NewEncoder(w).Encode(map[string]any{"metadata": map[string]any{"continue": next}, "items": items}))
}

// waitingXR has 25 KiB, and a full message that shares no line with another XR's.
func waitingXR(n int) map[string]any {
	var lines []string
	for i := range 20 {
		name := fmt.Sprintf("orders-%d-%d", n, i)
		lines = append(lines, fmt.Sprintf(`db-%d: metadata.annotations[crossplane.io/external-name]: held: live "db-7QZ3", rendered %q. `+
			`If allowed, the old resource is abandoned. Allow with db-%[1]d:external-name=%[2]s`, i, name))
	}
	return map[string]any{
		"metadata": map[string]any{"namespace": fmt.Sprint("team-", n%100), "name": fmt.Sprint("orders-", n)},
		"spec":     json.RawMessage(`{"items": [` + strings.Repeat(`{"name": "a", "size": 1},`, 1000) + `{}]}`),
		"status":   map[string]any{"conditions": []any{map[string]any{"type": "ChangesAccepted", "status": "False", "reason": "Held", "message": strings.Join(lines, "\n")}}},
	}
}

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text[max(0, len(t.text)-1000):], p...)
	return len(p), nil
}

func TestStatusMemory(t *testing.T) {
	// One more XR is of another kind. The JSON ends with the last of the changes.
	for output, want := range map[string]string{"table": "10001 waiting", "json": "db-9:external-name=orders-9999-9"} {
		s := fleet{newAPIServer(t, statusCluster), 10_000}
		cmd, out := binary.Command(t, append([]string{"status", "--output=" + output}, serve(t, s)...)...), &tail{}
		cmd.Stdout, cmd.Stderr = out, out
		_ = cmd.Run() // The exit code is checked.
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out.text), want) {
			t.Fatalf("%s: want exit code 2 and %q, got %s:\n%s", output, want, cmd.ProcessState, out.text)
		}
		usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
		if t.Logf("%s: %d MiB", output, usage.Maxrss>>10); usage.Maxrss>>10 >= 200 {
			t.Errorf("%s: want less than 200 MiB", output)
		}
	}
}
