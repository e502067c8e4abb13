package preserve

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"

	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
)

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

func readText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return string(data)
}

func pages(t *testing.T) []string {
	t.Helper()
	docs, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	return append(docs, "../../README.md", "../../example/README.md", "testdata/README.md")
}

// recipe returns the first example below a heading of docs/recipes.md.
func recipe(tb testing.TB, heading string) (input object) {
	tb.Helper()
	_, section, found := strings.Cut(readText(tb, "../../docs/recipes.md"), "\n## "+heading+"\n")
	if !found {
		tb.Fatalf("no recipe is called %q", heading)
	}
	must(tb, yaml.UnmarshalStrict([]byte(yamlBlock.FindStringSubmatch(section)[1]), &input))
	return input
}

func TestEveryRecipeIsRun(t *testing.T) {
	run := map[string]bool{}
	for _, f := range fixtures(t) {
		run[f.Recipe] = true
	}
	for section := range strings.SplitSeq(readText(t, "../../docs/recipes.md"), "\n## ") {
		if heading, _, _ := strings.Cut(section, "\n"); yamlBlock.MatchString(section) && !run[heading] {
			t.Errorf("no fixture runs the recipe %q", heading)
		}
	}
}

// An example is a live state, a render and the result, each by place.
type example struct {
	Input, XR              object
	Live, Rendered, Result map[string]object
	Says                   string
}

// places has the shape and the path of each place that an example may name.
var places = map[string][2]string{
	"secret": {"secret", "data"}, "configMap": {"configMap", "data"}, "values": {"helm", "spec.forProvider.values"}, "database": {"azure", "spec.forProvider"},
}

func (e example) check(t *testing.T, b builder, page string) {
	t.Helper()
	resources := func(side map[string]object) map[string]object {
		all := map[string]object{}
		for key, content := range side {
			for name, text := range content {
				if key == "secret" {
					content[name] = b64(fmt.Sprint(text))
				}
			}
			all[key] = object{"like": places[key][0], places[key][1]: content}
		}
		return all
	}
	got := call(t, b.request(fixture{Input: e.Input, XR: object{"spec": e.XR}, Observed: resources(e.Live), Desired: resources(e.Rendered)}))
	for _, r := range got.GetDesired().GetResources() {
		value.Delete(r.GetResource(), resource.VersionPath)
		resource.Object{Body: r.GetResource()}.RemoveAnnotation(resource.AnnotationSeen)
	}
	if diff := cmp.Diff(b.state(nil, resources(e.Result)), got.GetDesired(), asJSON); diff != "" && e.Result != nil || !strings.Contains(got.said(), e.Says) {
		t.Errorf("%s: want %q to be said in:\n%s\n-want +got:\n%s", page, e.Says, got.said(), diff)
	}
	if (got.fatal() != "") != (e.Result == nil) {
		t.Errorf("%s: want a result or a Fatal one, got %q", page, got.fatal())
	}
}

// Each example is a result, an Input, pipeline steps, an XR's metadata or a fixture.
func TestEveryYAMLExampleWorks(t *testing.T) {
	b := newBuilder(t)
	for _, page := range pages(t) {
		for _, block := range yamlBlock.FindAllStringSubmatch(readText(t, page), -1) {
			var (
				steps []struct {
					Step        string
					FunctionRef struct{ Name string }
					Credentials []struct {
						Name, Source string
						SecretRef    struct{ Namespace, Name string }
					}
					Input object
				}
				xr       struct{ Metadata object }
				cases    map[string]fixture
				law      example
				document object
				f        = fixture{Desired: map[string]object{"credentials": {"like": "secret", "stringData.password": "pw-new", "stringData.SESSION_SECRET": "pw-Hd4sB9cYf6Jp1"}}}
			)
			switch is := func(into any) bool { return yaml.UnmarshalStrict([]byte(block[1]), into) == nil }; {
			case is(&law):
				law.check(t, b, page)
				continue
			case is(&steps) && steps[len(steps)-1].FunctionRef.Name == "function-preserve":
				f.Input = steps[len(steps)-1].Input
			case is(&xr):
				f.XR = object{"metadata": xr.Metadata}
			case is(&document) && document["kind"] == v1beta1.Kind:
				f.Input = document
			case is(&cases):
				for _, f = range cases {
					break
				}
			default:
				t.Errorf("%s: cannot tell what this is:\n%s", page, block[1])
			}
			if got := call(t, b.request(f)); got.GetConditions()[1].GetReason() == "NotChecked" || strings.Contains(strings.Join(got.reported(), " "), "invalid") {
				t.Errorf("%s: the function refuses\n%s%s", page, block[1], got.said())
			}
		}
	}
}
