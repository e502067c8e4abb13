package manifest

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A wanted has the kinds and the API groups of the objects to read. Nil is every object, and then
// anything else is an error.
type wanted []string

// ReadKinds is Read for a folder that has much else, such as Helm's values and templates. It returns
// the objects of some kinds or API groups, and does not parse a document that names none of them.
func ReadKinds(path string, stdin io.Reader, kindsAndGroups []string) ([]Document, error) {
	return append(wanted{}, kindsAndGroups...).read(path, stdin)
}

var kindOrGroup = regexp.MustCompile(`(?:kind|apiVersion)["']?\s*:\s*["']?([\w.-]+)`)

func (w wanted) has(o resource.Object) bool {
	return w == nil || slices.Contains(w, o.Text("kind")) || slices.Contains(w, o.GroupKind().Group)
}

// mayBeIn reports whether a document could have a wanted object, even if it is broken.
func (w wanted) mayBeIn(text string) bool {
	return w == nil || slices.ContainsFunc(kindOrGroup.FindAllStringSubmatch(text, -1), func(m []string) bool { return slices.Contains(w, m[1]) })
}

// Kustomizations returns the files of Kustomize in a directory, which may change its manifests before they are applied.
func Kustomizations(dir string) (files []string) {
	if dir == "" {
		return nil
	}
	// What cannot be walked has been reported by the reading of its manifests.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if base := filepath.Base(name); base == "kustomization.yaml" || base == "kustomization.yml" {
			files = append(files, filepath.Join(dir, name))
		}
		return nil
	})
	return files
}
