// Package layout checks that each package touches only what docs/contributing/architecture.md says it may.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/functionpreserve/function-preserve/preserve" // A change of its imports must run the tests again.
)

const module = "github.com/functionpreserve/function-preserve/"

// mayImport returns the table of the manual.
func mayImport(t *testing.T) map[string][]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/contributing/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	table := map[string][]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|.*\\|.*\\|(.*)\\|$").FindAllStringSubmatch(string(page), -1) {
		table[row[1]] = append(regexp.MustCompile(`\w+`).FindAllString(row[2], -1), row[1], "finding", "value", "limits", "input")
	}
	return table
}

// rowOf returns the table's name for a path in the module, such as cli for internal/cli/plan.
func rowOf(path string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
	return name
}

var reachesOutside = regexp.MustCompile(`^(os|os/.*|io/ioutil|net|net/http|google.golang.org/grpc.*|k8s.io/client-go.*|github.com/prometheus.*)$`)

func TestImports(t *testing.T) {
	table, project := mayImport(t), os.DirFS("../..")
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		row := rowOf(path)
		if table[row] == nil {
			t.Errorf("%s: the table lacks %s", path, row)
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if ours && !slices.Contains(table[row], rowOf(imported)) {
				t.Errorf("%s may not import %s", path, imported)
			}
			if reachesOutside.MatchString(imported) && row != "server" && row != "cli" {
				t.Errorf("%s may not reach outside the process with %s", path, imported)
			}
		}
		return nil
	}
	for _, root := range []string{"preserve", "internal"} {
		if err := fs.WalkDir(project, root, check); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPublicPackageIsLight(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+"preserve").Output()
	if err != nil || !strings.Contains(string(output), module+"internal/guard") {
		t.Fatalf("cannot list the dependencies: %v", err)
	}
	if heavy := regexp.MustCompile(`.*(prometheus|kong|internal/cli|internal/server).*`).FindAllString(string(output), -1); heavy != nil {
		t.Errorf("importing preserve pulls in %q", heavy)
	}
}
