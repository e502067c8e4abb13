package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// An apiServer serves some objects, two to a page, and fails the test on a write.
type apiServer struct {
	t       *testing.T
	objects []unstructured.Unstructured
	// forbids is the plural of a kind that may not be read.
	forbids string

	mu sync.Mutex
	// fails is the request, counted from 1, that is refused.
	fails, requests int
	// sentWhole has the plural of each kind of which more than the metadata was listed.
	sentWhole map[string]bool
}

func newAPIServer(t *testing.T, file string) *apiServer {
	t.Helper()
	s := &apiServer{t: t, sentWhole: map[string]bool{}}
	must(t, yaml.Unmarshal([]byte(readText(t, file)), &s.objects))
	return s
}

// start returns the flags that lead to the server.
func (s *apiServer) start() []string {
	s.t.Helper()
	return serve(s.t, s)
}

func serve(t *testing.T, handler http.Handler) []string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return []string{"--context=test", "--kubeconfig=" + writeText(t, t.TempDir(), "kubeconfig", fmt.Sprintf(
		"{clusters: [{name: c, cluster: {server: %q}}], contexts: [{name: test, context: {cluster: c}}], current-context: other}", server.URL))}
}

func (s *apiServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Method != http.MethodGet {
		s.t.Errorf("want no write, got %s %s", r.Method, r.URL)
	}
	segments := strings.Split(r.URL.Path, "/")
	if s.requests++; s.requests == s.fails || s.forbids != "" && slices.Contains(segments, s.forbids) {
		http.Error(w, "no", http.StatusForbidden)
		return
	}
	onlyMetadata := strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadataList")
	answer := s.answer(r, onlyMetadata)
	if answer == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	must(s.t, json.NewEncoder(w).Encode(answer))
}

// categories has none for rds.aws.upbound.io, which stands for a provider that gives none.
var categories = map[string][]string{"example.org": {"composite"}, "s3.aws.upbound.io": {"crossplane", "managed"}}

func (s *apiServer) answer(r *http.Request, onlyMetadata bool) any {
	selector, err := labels.Parse(r.URL.Query().Get("labelSelector"))
	must(s.t, err)
	groups, resources, items, isList := metav1.APIGroupList{}, metav1.APIResourceList{}, []any{}, false
	for _, o := range s.objects {
		gv, plural := o.GroupVersionKind().GroupVersion(), strings.ToLower(o.GetKind())+"s"
		root := strings.Replace("/apis/"+gv.String(), "/apis/v1", "/api/v1", 1)
		home := strings.TrimSuffix(root+"/namespaces/"+o.GetNamespace(), "/namespaces/") + "/" + plural
		groups.Groups = append(groups.Groups, metav1.APIGroup{Name: gv.Group, Versions: []metav1.GroupVersionForDiscovery{{GroupVersion: gv.String(), Version: gv.Version}}})
		isList = isList || strings.HasPrefix(r.URL.Path, root+"/") && path.Base(r.URL.Path) == plural
		switch r.URL.Path {
		case root:
			resources.APIResources = append(resources.APIResources, metav1.APIResource{
				Name: plural, Kind: o.GetKind(), Namespaced: !s.clusterScoped(o.GetKind()), Verbs: []string{"list"}, Categories: categories[gv.Group],
			})
		case root + "/" + plural, home:
			switch {
			case !selector.Matches(labels.Set(o.GetLabels())):
			case onlyMetadata:
				items = append(items, map[string]any{"metadata": o.Object["metadata"]})
			default:
				items, s.sentWhole[plural] = append(items, o.Object), true
			}
		case home + "/" + o.GetName():
			return o.Object
		}
	}
	switch {
	case r.URL.Path == "/api":
		return metav1.APIVersions{Versions: []string{"v1"}}
	case r.URL.Path == "/apis":
		return groups
	case resources.APIResources != nil:
		return resources
	case isList:
		return page(r, items, onlyMetadata)
	}
	return nil
}

func (s *apiServer) clusterScoped(kind string) bool {
	return slices.ContainsFunc(s.objects, func(o unstructured.Unstructured) bool { return o.GetKind() == kind && o.GetNamespace() == "" })
}

func page(r *http.Request, items []any, onlyMetadata bool) map[string]any {
	from, _ := strconv.Atoi(r.URL.Query().Get("continue"))
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": items[from:min(from+2, len(items))]}
	if from+2 < len(items) {
		list["metadata"] = map[string]any{"continue": strconv.Itoa(from + 2)}
	}
	if onlyMetadata {
		list["apiVersion"], list["kind"] = "meta.k8s.io/v1", "PartialObjectMetadataList"
	}
	return list
}
