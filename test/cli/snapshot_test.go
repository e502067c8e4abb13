package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func (s *apiServer) snapshot(more ...string) (stdout, stderr string, code int) {
	s.t.Helper()
	stdout, stderr, code = execute(s.t, nil, slices.Concat([]string{"snapshot", "--namespace=state"}, s.start(), more)...)
	if s.sentWhole["secrets"] || s.sentWhole["dashboards"] {
		s.t.Errorf("want only the metadata of what is not a managed resource or an XR, got all of %v", s.sentWhole)
	}
	return stdout, stderr, code
}

func TestSnapshot(t *testing.T) {
	s := newAPIServer(t, "test/cli/testdata/cluster.yaml")
	stdout, stderr, code := s.snapshot()
	var got []string
	for line := range strings.Lines(stdout) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, `{"xr"`) {
			got = append(got, line)
		}
	}
	slices.Sort(got)
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(readText(t, "test/cli/testdata/snapshot.jsonl")), "\n"), got); diff != "" || code != 0 || strings.Contains(stdout, "pw-") {
		t.Fatalf("exit code %d, %s-want +got:\n%s\n%s", code, stderr, diff, stdout)
	}
	slices.Reverse(s.objects)
	if again, _, _ := s.snapshot(); again != stdout {
		t.Errorf("want the same for the same state, got:\n%s", cmp.Diff(stdout, again))
	}
}

func TestSnapshotIsWholeOrNothing(t *testing.T) {
	whole := newAPIServer(t, "test/cli/testdata/cluster.yaml")
	whole.snapshot()
	for request := range whole.requests {
		s := newAPIServer(t, "test/cli/testdata/cluster.yaml")
		s.fails = request + 1
		if stdout, stderr, code := s.snapshot(); code != 1 || stdout != "" || !strings.Contains(stderr, "cannot") {
			t.Errorf("request %d of %d fails: want exit code 1 and only an error, got %d:\n%s%s", s.fails, whole.requests, code, stdout, stderr)
		}
	}
}

func TestSnapshotErrors(t *testing.T) {
	for want, arg := range map[string]string{
		"is not the name of a namespace": "--namespace=a/b", "missing.yaml": "--kubeconfig=missing.yaml", "nowhere": "--context=nowhere", "has no Crossplane": "-nstate",
	} {
		s := &apiServer{t: t, objects: []unstructured.Unstructured{{Object: map[string]any{"apiVersion": "v1", "kind": "Secret"}}}}
		if stdout, stderr, code := s.snapshot(arg); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: want exit code 1 and %q, got %d:\n%s%s", arg, want, code, stdout, stderr)
		}
	}
}
