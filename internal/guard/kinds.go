package guard

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

var (
	//go:embed kinds.yaml
	kindsYAML []byte
	//go:embed ids.yaml
	idsYAML []byte

	dataBearing = readKinds(kindsYAML)
	idIsNoName  = readKinds(idsYAML)
)

// kinds maps a cluster-scoped API group to some of its kinds.
type kinds map[string][]string

func readKinds(data []byte) func() kinds {
	return sync.OnceValue(func() (k kinds) {
		if err := yaml.UnmarshalStrict(data, &k); err != nil {
			panic(err)
		}
		return k
	})
}

func (k kinds) has(gk schema.GroupKind) bool {
	return slices.Contains(k[strings.Replace(gk.Group, ".m.", ".", 1)], gk.Kind)
}

func bearsData(gk schema.GroupKind) bool { return dataBearing().has(gk) }
