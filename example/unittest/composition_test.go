package unittest

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/encoding/protojson"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/preserve"
)

// request is what the step gets: its input, what is live, and what the earlier steps rendered.
const request = `
input: {apiVersion: preserve.fn.crossplane.io/v1beta1, kind: Input, profile: Strict}
observed:
  composite:
    resource: {apiVersion: example.org/v1, kind: Database, metadata: {name: orders, namespace: shop}}
  resources:
    db:
      resource: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {region: us-east-1}}}
desired:
  resources:
    db:
      resource: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {region: eu-west-1}}}
`

func TestAnotherRegionWaits(t *testing.T) {
	data, err := yaml.YAMLToJSON([]byte(request))
	if err != nil {
		t.Fatal(err)
	}
	req := &fnv1.RunFunctionRequest{}
	if err := protojson.Unmarshal(data, req); err != nil {
		t.Fatal(err)
	}

	result, err := preserve.Run(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range result.Response.GetResults() {
		if r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			t.Fatal(r.GetMessage())
		}
	}

	want := []preserve.Finding{{
		Resource: "db", Guard: preserve.GuardRegion, Outcome: preserve.Held,
		Path: "spec.forProvider.region", Rendered: "eu-west-1", Live: "us-east-1",
		Allow: "db:region=eu-west-1",
	}}
	if diff := cmp.Diff(want, result.Findings, cmpopts.IgnoreFields(preserve.Finding{}, "Note")); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}
