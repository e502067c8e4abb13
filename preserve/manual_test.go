package preserve

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
)

func TestInputReferenceIsWhole(t *testing.T) {
	reference := readText(t, "../docs/input.md")
	for _, of := range []any{v1beta1.Input{}, v1beta1.Rule{}, v1beta1.Match{}, v1beta1.Field{}, v1beta1.Move{}, v1beta1.Adopt{}, v1beta1.TypeReference{}, v1beta1.Password{}} {
		for field := range reflect.TypeOf(of).Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous && !strings.Contains(reference, name+"`") {
				t.Errorf("docs/input.md lacks %s", name)
			}
		}
	}
}

func TestGoExamplesAreThoseThatRun(t *testing.T) {
	run := readText(t, "../example/unittest/composition_test.go") + readText(t, "../example/wrapped/main.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readText(t, "../docs/testing.md"), -1)
	if len(blocks) != 2 {
		t.Fatalf("want two examples, got %d", len(blocks))
	}
	for _, block := range blocks {
		if !strings.Contains(run, block[1]) {
			t.Errorf("no file in example/ has:\n%s", block[1])
		}
	}
}

// Users know each guard and outcome by a constant, and by a label of the metric.
func TestEveryGuardAndOutcomeIsPublic(t *testing.T) {
	constants, labels := readText(t, "result.go"), readText(t, "../docs/operating.md")
	check := func(kind, name string) {
		if !strings.Contains(constants, fmt.Sprintf(" %s = %q", kind, name)) || !strings.Contains(labels, "`"+name+"`") {
			t.Errorf("want the %s %s in result.go and in docs/operating.md", kind, name)
		}
	}
	for _, guard := range finding.Guards {
		check("Guard", string(guard))
	}
	for _, outcome := range finding.Outcomes {
		check("Outcome", string(outcome))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`)
	anchors := strings.NewReplacer(":", "", "'", "", " ", "-")
	for _, page := range append(pages(t), "../CHANGELOG.md") {
		for _, m := range link.FindAllStringSubmatch(readText(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), m[1])
			if m[1] == "" {
				target = page
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if m[2] != "" && !strings.Contains(anchors.Replace(strings.ToLower(readText(t, target))), "#-"+m[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", page, m[1], m[2])
			}
		}
	}
}
