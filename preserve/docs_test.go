package preserve

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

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
	docs, err := filepath.Glob("../docs/*.md")
	must(t, err)
	forContributors, err := filepath.Glob("../docs/contributing/*.md")
	must(t, err)
	return slices.Concat(docs, forContributors, []string{"../README.md", "../example/README.md", "testdata/README.md"})
}

// recipe returns the first example below a heading of docs/recipes.md.
func recipe(tb testing.TB, heading string) (input object) {
	tb.Helper()
	_, section, found := strings.Cut(readText(tb, "../docs/recipes.md"), "\n## "+heading+"\n")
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
	for section := range strings.SplitSeq(readText(t, "../docs/recipes.md"), "\n## ") {
		if heading, _, _ := strings.Cut(section, "\n"); yamlBlock.MatchString(section) && !run[heading] {
			t.Errorf("no fixture runs the recipe %q", heading)
		}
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
				document object
				f        = fixture{Desired: map[string]object{"credentials": {"like": "secret", "stringData.password": "pw-new", "stringData.SESSION_SECRET": "pw-Hd4sB9cYf6Jp1"}}}
			)
			switch is := func(into any) bool { return yaml.UnmarshalStrict([]byte(block[1]), into) == nil }; {
			case strings.Contains(block[1], "\nsays:") || strings.Contains(block[1], "\nresult:"):
				checkExamples(t, b, page, block[1])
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
