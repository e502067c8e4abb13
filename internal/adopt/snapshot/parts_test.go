package snapshot

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func entries(xrs, resources int) []Entry {
	all := make([]Entry, xrs)
	for i := range all {
		all[i].XR = fmt.Sprintf("Database.example.org/team-%d/orders-%d", i%100, i)
		for j := range resources {
			all[i].Resources = append(all[i].Resources, Resource{
				Key: fmt.Sprint("db-", j), Ref: resource.Ref{APIVersion: "rds.aws.m.upbound.io/v1beta1", Kind: "Instance", Namespace: "shop", Name: fmt.Sprintf("orders-%d-%012d", i, j)},
				ExternalName: fmt.Sprintf("arn:aws:rds:eu-west-1:123456789012:db:%d-%d", i, j), Regions: map[string]string{"region": "eu-west-1"},
			})
		}
	}
	return all
}

func printed(t *testing.T, all []Entry) string {
	t.Helper()
	var out strings.Builder
	if _, err := Write(&out, "preserve-state", all); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

type configMaps map[string]resource.Object

// apply reads ConfigMaps, and fails on one that kubectl apply could not keep in its annotation.
func apply(t *testing.T, text string) configMaps {
	t.Helper()
	all := configMaps{}
	for _, doc := range strings.Split(text, "---\n")[1:] {
		data, err := yaml.YAMLToJSON([]byte(doc))
		o := resource.Object{Body: &structpb.Struct{}}
		if err != nil || o.Body.UnmarshalJSON(data) != nil || len(data) > 250<<10 {
			t.Fatalf("want a ConfigMap below 250 KiB, got %d bytes and %v", len(data), err)
		}
		all[o.Name()] = o
	}
	return all
}

func (c configMaps) find(t *testing.T, id Identity) (Entry, error) {
	t.Helper()
	return Find(id, func(name string) resource.Object { return c[name] })
}

func TestTenThousandXRsFit(t *testing.T) {
	all := entries(10_000, 5)
	text := printed(t, all)
	cluster := apply(t, text)
	t.Logf("%d ConfigMaps, %d MiB", len(cluster), len(text)>>20)
	for i := 0; i < len(all); i += 97 {
		got, err := cluster.find(t, all[i].Identity)
		if diff := cmp.Diff(all[i], got); diff != "" || err != nil {
			t.Fatalf("%v, -want +got:\n%s", err, diff)
		}
	}
	if got, err := cluster.find(t, Identity{XR: "Database.example.org/team-1/orders"}); got.Resources != nil || err != nil {
		t.Errorf("want no entry for the start of a name, got %v and %v", got, err)
	}
}

func TestOrderDoesNotMatter(t *testing.T) {
	all := entries(200, 2)
	want := printed(t, all)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	if diff := cmp.Diff(want, printed(t, all)); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysText(t *testing.T) {
	all := entries(1, 1)
	all[0].Afresh, all[0].Resources[0].Key, all[0].Resources[0].ExternalName = "007", "a: b\n---\n# é😀", "no \u2028\u0085\x7f <&> \"0x10\" "
	if got, err := apply(t, printed(t, all)).find(t, all[0].Identity); err != nil || !cmp.Equal(all[0], got) {
		t.Errorf("want %v, got %v and %v", all[0], got, err)
	}
}

func TestOneHugeXRStopsNoOther(t *testing.T) {
	all := entries(50, 1)
	all[0].Afresh = strings.Repeat("\x7f", 200<<10)
	var out strings.Builder
	if tooLarge, err := Write(&out, "state", all); err != nil || !slices.Equal(tooLarge, []string{all[0].XR}) {
		t.Fatalf("want it to be named, got %q and %v", tooLarge, err)
	}
	cluster := apply(t, out.String())
	for i, want := range []Entry{{Identity: Identity{XR: all[0].XR}, TooLarge: true}, all[1]} {
		if got, err := cluster.find(t, all[i].Identity); err != nil || !cmp.Equal(want, got) {
			t.Errorf("want %v, got %v and %v", want, got, err)
		}
	}
}

// No XR may be taken for a new one because of what has happened to a ConfigMap.
func TestDamageIsNeverAnAnswer(t *testing.T) {
	all := entries(40, 1)
	whole, older := apply(t, printed(t, all)), apply(t, printed(t, all[:1]))
	edited := func(name string, edit func(string) string) resource.Object {
		o := resource.Object{Body: &structpb.Struct{}}
		for key, text := range value.Fields(whole[name].At("data")) {
			o.SetText(value.Keys("data", key), edit(text.GetStringValue()))
		}
		return o
	}
	for _, name := range slices.Sorted(maps.Keys(whole)) {
		for damage, o := range map[string]resource.Object{
			"missing":         {},
			"empty":           edited(name, func(string) string { return "" }),
			"cut":             edited(name, func(s string) string { return s[:len(s)/2] }),
			"edited":          edited(name, func(s string) string { return strings.Replace(s, "0", "1", 1) }),
			"a later version": edited(name, func(s string) string { return "2" + s[1:] }),
			"older":           older[name],
		} {
			if damage == "older" && (name == indexName || o.Text("data", partKey) == whole[name].Text("data", partKey)) {
				continue // An older index is an older snapshot.
			}
			cluster, refused := maps.Clone(whole), 0
			cluster[name] = o
			for _, want := range all {
				if got, err := cluster.find(t, want.Identity); err != nil && strings.Contains(err.Error(), name) {
					refused++
				} else if !cmp.Equal(want, got) {
					t.Fatalf("%s is %s: want %v or an error that names it, got %v and %v", name, damage, want, got, err)
				}
			}
			if refused == 0 {
				t.Errorf("%s is %s, and nobody notices", name, damage)
			}
		}
	}
}

func TestVersion1IsAsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/contributing/stored-formats.md")
	if got := printed(t, entries(1, 1)); err != nil || !strings.Contains(string(page), got) {
		t.Errorf("want this in the page, but %v:\n%s", err, got)
	}
}
