package guard

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

//go:embed kinds.yaml
var kindsYAML []byte

// dataBearing maps a cluster-scoped API group to its kinds.
var dataBearing = sync.OnceValue(func() map[string][]string {
	var kinds map[string][]string
	if err := yaml.UnmarshalStrict(kindsYAML, &kinds); err != nil {
		panic(err)
	}
	return kinds
})

func bearsData(gk schema.GroupKind) bool {
	return slices.Contains(dataBearing()[strings.Replace(gk.Group, ".m.", ".", 1)], gk.Kind)
}
