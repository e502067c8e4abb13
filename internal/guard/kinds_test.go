package guard

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A misspelt kind would silently protect nothing.
func TestKindsAreTheProviders(t *testing.T) {
	data, err := os.ReadFile("testdata/crds.tsv")
	if err != nil {
		t.Fatal(err)
	}
	actual := map[schema.GroupKind]bool{{Kind: "PersistentVolumeClaim"}: true}
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		row := strings.Split(line, "\t")
		gk := schema.GroupKind{Group: row[0], Kind: row[1]}
		// The file is named for the group and the plural, which may change the last letter.
		if !strings.Contains(row[3], gk.Group+"_"+strings.ToLower(gk.Kind[:len(gk.Kind)-1])) {
			t.Errorf("%s is not the file of %s", row[3], gk)
		}
		actual[gk] = bearsData(gk)
	}

	listed := map[schema.GroupKind]bool{}
	for group, kinds := range dataBearing() {
		for _, kind := range kinds {
			listed[schema.GroupKind{Group: group, Kind: kind}] = true
			listed[schema.GroupKind{Group: strings.Replace(group, ".upbound.io", ".m.upbound.io", 1), Kind: kind}] = true
		}
	}
	if diff := cmp.Diff(actual, listed); diff != "" {
		t.Errorf("-providers +kinds.yaml:\n%s", diff)
	}
}
