package policy

import (
	_ "embed"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

// What the function knows of particular kinds and fields is all in these files, from which
// make generate also writes the docs.
var (
	//go:embed catalog/kinds.yaml
	kindsYAML []byte
	//go:embed catalog/names.yaml
	namesYAML []byte
	//go:embed catalog/ids.yaml
	idsYAML []byte
	//go:embed catalog/strict.yaml
	strictYAML []byte
)

var (
	// DataKinds has the kinds that are known to bear data.
	DataKinds = mustParse[Kinds](kindsYAML)
	// DataNames is the rule for all others.
	DataNames = mustParse[NameRule](namesYAML)
	// IDIsNoName has the kinds whose ID is not their external name.
	IDIsNoName = mustParse[Kinds](idsYAML)
	// Strict is the profile of that name.
	Strict = mustParse[Profile](strictYAML)
)

func mustParse[T Kinds | NameRule | Profile](data []byte) (into T) {
	if err := yaml.UnmarshalStrict(data, &into); err != nil {
		panic(err)
	}
	return into
}

// Kinds maps an API group to some of its kinds.
type Kinds map[string][]string

// Has reports whether a kind or its cluster-scoped twin is listed.
func (k Kinds) Has(gk schema.GroupKind) bool {
	return slices.Contains(k[ClusterScoped(gk.Group)], gk.Kind)
}

// ClusterScoped returns an API group, or the cluster-scoped twin of a namespaced one.
func ClusterScoped(group string) string { return strings.Replace(group, ".m.", ".", 1) }

// A NameRule tells from its name that a kind bears data.
type NameRule struct {
	Endings []string `json:"endings"`
	Except  Kinds    `json:"except"`
}

// BearsData reports whether deleting a resource of some kind loses data. That is so of a
// Bucket in any API group, and not of a BucketPolicy.
func BearsData(gk schema.GroupKind) bool {
	if DataKinds.Has(gk) {
		return true
	}
	named := slices.ContainsFunc(DataNames.Endings, func(ending string) bool { return strings.HasSuffix(gk.Kind, ending) })
	return named && !DataNames.Except.Has(gk)
}
