package policy

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// What the function knows of particular kinds and fields is all in these files.
var (
	//go:embed catalog/address.yaml
	addressYAML []byte
	//go:embed catalog/catches.yaml
	catchesYAML []byte
	//go:embed catalog/disposable.yaml
	disposableYAML []byte
	//go:embed catalog/ids.yaml
	idsYAML []byte
)

var (
	// AddressFields are the parts of an address besides the region and the external name.
	AddressFields = mustParse[[]AddressField](addressYAML)
	// IDIsNoName has the kinds whose ID is not their external name.
	IDIsNoName = mustParse[Kinds](idsYAML)

	catches    = mustParse[safetyCatches](catchesYAML)
	disposable = mustParse[disposableKinds](disposableYAML)
)

func mustParse[T []AddressField | Kinds | safetyCatches | disposableKinds](data []byte) (into T) {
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

// A CatalogPath is a field path that is read from text.
type CatalogPath struct{ value.Path }

// UnmarshalText parses the path.
func (p *CatalogPath) UnmarshalText(text []byte) (err error) {
	p.Path, err = fieldpath.Parse(string(text))
	return err
}

// An AddressField says where a resource is. catalog/address.yaml explains its fields.
type AddressField struct {
	At       CatalogPath `json:"path"`
	Groups   string      `json:"groups"`
	Kind     string      `json:"kind"`
	Default  string      `json:"default"`
	Quoted   bool        `json:"quoted"`
	InRegion bool        `json:"inRegion"`
	Content  bool        `json:"content"`
}

// AppliesTo reports whether a kind has the field in its address.
func (f *AddressField) AppliesTo(gk schema.GroupKind) bool {
	if f.Kind != "" && f.Kind != gk.Kind {
		return false
	}
	return strings.Contains(ClusterScoped(gk.Group), f.Groups)
}

// InCatalog reports whether a path is that of an address field or a safety catch, in any kind.
func InCatalog(path value.Path) bool {
	for _, field := range AddressFields {
		if slices.Equal(field.At.Path, path) {
			return true
		}
	}
	if slices.Equal(path, value.Keys("apiVersion")) {
		return true // A catch that is lost with a version is held there.
	}
	all := slices.Concat(CatchRules, []FieldRule{DeleteActionRule, DeletionPolicyRule})
	return slices.ContainsFunc(all, func(rule FieldRule) bool { return slices.Equal(rule.Path, path) })
}
