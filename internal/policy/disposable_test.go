package policy

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// rowsOf returns the words of each line of a file, less its comments.
func rowsOf(t *testing.T, path, separator string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), separator))
		}
	}
	return rows
}

func TestNoDataBearingKindIsDisposable(t *testing.T) {
	call, rows := limits.NewCall(t.Context()), rowsOf(t, "testdata/data-kinds.tsv", "\t")
	if len(rows) != 420 {
		t.Errorf("want 420 kinds, got %d", len(rows))
	}
	for _, row := range rows {
		if gk := (schema.GroupKind{Group: row[0], Kind: row[1]}); ClassOf(call, gk) != Lasting {
			t.Errorf("%s is disposable", gk)
		}
	}
}

// A wider glob must not let a kind go that nobody has looked at.
func TestKindsOfTheBigProviders(t *testing.T) {
	call := limits.NewCall(t.Context())
	marks := map[Class]string{Link: "+", Part: "~"}
	for _, row := range rowsOf(t, "testdata/providers.txt", " ") {
		group, want := row[0], row[1:]
		for _, group := range []string{group, strings.Replace(group, ".upbound.io", ".m.upbound.io", 1)} {
			var got []string
			for _, kind := range want {
				kind = strings.TrimLeft(kind, "+~")
				got = append(got, marks[ClassOf(call, schema.GroupKind{Group: group, Kind: kind})]+kind)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", group, diff)
			}
		}
	}
}

func TestKindsOfOthers(t *testing.T) {
	want := map[Class][]string{
		Link: {
			"Secret", "ConfigMap", "Service", "ServiceAccount", "Deployment.apps", "Job.batch", "Ingress.networking.k8s.io",
			"RoleBinding.rbac.authorization.k8s.io", "ExternalSecret.external-secrets.io", "Usage.protection.crossplane.io",
			"Grant.postgresql.sql.m.crossplane.io", "ProviderConfig.helm.m.crossplane.io",
		},
		Part: {"Role.postgresql.sql.m.crossplane.io", "User.mysql.sql.crossplane.io", "KafkaUser.kafka.strimzi.io"},
		Lasting: {
			"Namespace", "PersistentVolume", "PersistentVolumeClaim", "StatefulSet.apps", "CustomResourceDefinition.apiextensions.k8s.io",
			"Release.helm.m.crossplane.io", "Workspace.opentofu.m.upbound.io", "Repository.repo.github.upbound.io",
			"KafkaNodePool.kafka.strimzi.io", "PushSecret.external-secrets.io", "BackupPolicy.example.org", "Unknown.example.org",
		},
	}
	for class, kinds := range want {
		for _, kind := range kinds {
			if got := ClassOf(limits.NewCall(t.Context()), schema.ParseGroupKind(kind)); got != class {
				t.Errorf("%s: want class %d, got %d", kind, class, got)
			}
		}
	}
}
