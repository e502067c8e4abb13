package policy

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
	seen := map[schema.GroupKind]bool{{Kind: "PersistentVolumeClaim"}: true}
	for line := range strings.Lines(string(data)) {
		if row := strings.Split(line, "\t"); !strings.HasPrefix(line, "#") {
			seen[schema.GroupKind{Group: row[0], Kind: row[1]}] = true
		}
	}

	listed := map[schema.GroupKind]bool{}
	for _, list := range []Kinds{DataKinds, DataNames.Except} {
		for group, kinds := range list {
			for _, kind := range kinds {
				listed[schema.GroupKind{Group: group, Kind: kind}] = true
			}
		}
	}
	if diff := cmp.Diff(seen, listed); diff != "" {
		t.Errorf("-providers +catalog:\n%s", diff)
	}
}

func TestBearsData(t *testing.T) {
	for kind, want := range map[string]bool{
		"SecretVersion.secretmanager.gcp.m.upbound.io":   true,
		"MongoCollection.cosmosdb.azure.upbound.io":      true,
		"CassandraTable.cosmosdb.azure.m.upbound.io":     true,
		"GremlinGraph.cosmosdb.azure.upbound.io":         true,
		"Table.cosmosdb.azure.upbound.io":                true,
		"Database.dbforpostgresql.azure.upbound.io":      true,
		"AutonomousDatabase.oracle.azure.upbound.io":     true,
		"ManagedRedis.cache.azure.m.upbound.io":          true,
		"DirectoryBucket.s3.aws.upbound.io":              true,
		"UserPool.cognitoidp.aws.m.upbound.io":           true,
		"Collection.opensearchserverless.aws.upbound.io": true,
		"Table.timestreamwrite.aws.upbound.io":           true,
		"ExternalKey.kms.aws.upbound.io":                 true,
		"Database.postgresql.sql.m.crossplane.io":        true,
		"Cluster.postgresql.cnpg.io":                     true,
		"Kafka.kafka.strimzi.io":                         true,
		"PersistentVolumeClaim":                          true,
		"OrdersDatabase.example.org":                     true,

		"BucketPolicy.s3.aws.upbound.io":         false,
		"RouteTable.ec2.aws.upbound.io":          false,
		"ClusterInstance.rds.aws.upbound.io":     false,
		"Instance.ec2.aws.upbound.io":            false,
		"BackendBucket.compute.gcp.m.upbound.io": false,
		"Bucket.source.toolkit.fluxcd.io":        false,
		"Cluster.example.org":                    false,
		"Secret":                                 false,
	} {
		if got := BearsData(schema.ParseGroupKind(kind)); got != want {
			t.Errorf("%s: want %t, got %t", kind, want, got)
		}
	}
}
