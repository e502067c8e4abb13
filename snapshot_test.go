package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// An apiServer serves testdata/cluster.yaml, two objects to a page.
type apiServer struct {
	t       *testing.T
	objects []unstructured.Unstructured
	// fails is the request, counted from 1, that is refused.
	fails, requests int
}

func (s *apiServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet || strings.HasSuffix(r.URL.Path, "/secrets") && !strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadataList") {
		s.t.Errorf("want no write and no Secret's data, got %s %s", r.Method, r.URL)
	}
	if s.requests++; s.requests == s.fails {
		http.Error(w, "no", http.StatusForbidden)
		return
	}
	groups, resources, items := metav1.APIGroupList{}, metav1.APIResourceList{}, []any{}
	for _, o := range s.objects {
		gv, plural := o.GroupVersionKind().GroupVersion(), strings.ToLower(o.GetKind())+"s"
		root := strings.Replace("/apis/"+gv.String(), "/apis/v1", "/api/v1", 1)
		groups.Groups = append(groups.Groups, metav1.APIGroup{Name: gv.Group, Versions: []metav1.GroupVersionForDiscovery{{GroupVersion: gv.String(), Version: gv.Version}}})
		switch r.URL.Path {
		case root:
			resources.APIResources = append(resources.APIResources, metav1.APIResource{Name: plural, Kind: o.GetKind(), Verbs: []string{"list"}})
		case root + "/" + plural:
			items = append(items, o.Object)
		}
	}
	var answer any
	switch {
	case r.URL.Path == "/api":
		answer = metav1.APIVersions{Versions: []string{"v1"}}
	case r.URL.Path == "/apis":
		answer = groups
	case resources.APIResources != nil:
		answer = resources
	default:
		answer = page(r, items)
	}
	w.Header().Set("Content-Type", "application/json")
	must(s.t, json.NewEncoder(w).Encode(answer))
}

func page(r *http.Request, items []any) map[string]any {
	from, _ := strconv.Atoi(r.URL.Query().Get("continue"))
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": items[from:min(from+2, len(items))]}
	if from+2 < len(items) {
		list["metadata"] = map[string]any{"continue": strconv.Itoa(from + 2)}
	}
	if strings.HasSuffix(r.URL.Path, "/secrets") {
		list["apiVersion"], list["kind"] = "meta.k8s.io/v1", "PartialObjectMetadataList"
	}
	return list
}

func newAPIServer(t *testing.T) *apiServer {
	t.Helper()
	s := &apiServer{t: t}
	must(t, yaml.Unmarshal([]byte(readText(t, "testdata/cluster.yaml")), &s.objects))
	return s
}

func (s *apiServer) snapshot(more ...string) (stdout, stderr string, code int) {
	s.t.Helper()
	server := httptest.NewServer(s)
	defer server.Close()
	kubeconfig := writeText(s.t, s.t.TempDir(), "kubeconfig", fmt.Sprintf(
		"{clusters: [{name: c, cluster: {server: %q}}], contexts: [{name: test, context: {cluster: c}}], current-context: other}", server.URL))
	return execute(s.t, nil, append([]string{"snapshot", "--namespace=state", "--kubeconfig=" + kubeconfig, "--context=test"}, more...)...)
}

func TestSnapshot(t *testing.T) {
	s := newAPIServer(t)
	stdout, stderr, code := s.snapshot()
	var got []string
	for line := range strings.Lines(stdout) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, `{"xr"`) {
			got = append(got, line)
		}
	}
	slices.Sort(got)
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(readText(t, "testdata/snapshot.jsonl")), "\n"), got); diff != "" || code != 0 || strings.Contains(stdout, "pw-") {
		t.Fatalf("exit code %d, %s-want +got:\n%s\n%s", code, stderr, diff, stdout)
	}
	slices.Reverse(s.objects)
	if again, _, _ := s.snapshot(); again != stdout {
		t.Errorf("want the same for the same state, got:\n%s", cmp.Diff(stdout, again))
	}
}

func TestSnapshotIsWholeOrNothing(t *testing.T) {
	whole := newAPIServer(t)
	whole.snapshot()
	for request := range whole.requests {
		s := newAPIServer(t)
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
