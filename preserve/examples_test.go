package preserve

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An example is a live state, a render and the result, in the notation of docs/start.md.
// One with no result stops the pipeline.
type example struct {
	Input, XR     object
	Allow, Rotate string
	// Again is a second render, which follows the first one's apply.
	Live, Rendered, Again, Result map[string]object
	Says                          string
}

// exampleKinds has the type that a key tells, and the path of the fields that an example shows.
var exampleKinds = map[string][3]string{
	"secret":       {"v1", "Secret", "data"},
	"configMap":    {"v1", "ConfigMap", "data"},
	"helm":         {"helm.m.crossplane.io/v1beta1", "Release", "spec.forProvider.values"},
	"database":     {"rds.aws.m.upbound.io/v1beta1", "Instance", "spec.forProvider"},
	"bucket":       {"s3.aws.m.upbound.io/v1beta1", "Bucket", "spec.forProvider"},
	"bucketPolicy": {"s3.aws.m.upbound.io/v1beta1", "BucketPolicy", "spec.forProvider"},
	"accessKey":    {"iam.aws.m.upbound.io/v1beta1", "AccessKey", "spec.forProvider"},
	"subnet":       {"ec2.aws.m.upbound.io/v1beta1", "Subnet", "spec.forProvider"},
	"network":      {"ec2.aws.m.upbound.io/v1beta1", "VPC", "spec.forProvider"},
}

// exampleFields are the fields that stand elsewhere.
var exampleFields = map[string]string{
	"externalName": "@name", "providerChose": "@name", "account": "spec.providerConfigRef.name",
	"managementPolicies": "spec.managementPolicies", "status": "status.atProvider",
}

// expand returns the resources of a fixture.
func expand(side map[string]object, live bool) map[string]object {
	all := map[string]object{}
	for key, shown := range side {
		prefix, _, _ := strings.Cut(key, "-")
		kind, fields := exampleKinds[prefix], object{}
		r := object{"apiVersion": kind[0], "kind": kind[1], kind[2]: fields}
		for name, v := range shown {
			switch path := exampleFields[name]; {
			case prefix == "secret":
				fields[name] = b64(fmt.Sprint(v))
			case path != "":
				r[path] = v
			default:
				fields[name] = v
			}
		}
		if all[key] = r; live {
			maps.Copy(r, object{"metadata.name": key, "@pin": "42", "status.conditions": []any{object{"type": "Ready", "status": "True"}}})
		}
		if shown["providerChose"] != nil {
			r["owners"] = object{"provider": []any{"metadata.annotations[crossplane.io/external-name]"}}
		}
	}
	return all
}

// visible takes from a state what the notation leaves out: names, pins, records and readiness.
func visible(s *fnv1.State) map[string]resource.Object {
	all := map[string]resource.Object{}
	for key, r := range s.GetResources() {
		o := resource.Object{Body: r.GetResource()}
		name := o.Annotation("crossplane.io/external-name")
		if value.Delete(o.Body, value.Keys("metadata")); name != "" {
			o.SetText(value.Keys("externalName"), name)
		}
		for _, empty := range []value.Path{value.Keys("spec", "forProvider"), value.Keys("spec"), value.Keys("data")} {
			if value.Blank(value.Get(o.Body, empty)) {
				value.Delete(o.Body, empty)
			}
		}
		all[key] = o
	}
	return all
}

func checkExamples(t *testing.T, b builder, page, block string) {
	t.Helper()
	for text := range strings.SplitSeq(block, "---\n") {
		var e example
		must(t, yaml.UnmarshalStrict([]byte(text), &e))
		f := fixture{
			Input: e.Input, XR: object{"spec": e.XR, "metadata.generation": 1.0, "@allow": e.Allow, "@rotate": e.Rotate},
			Observed: expand(e.Live, true), Desired: expand(e.Rendered, false),
		}
		got := call(t, b.request(f))
		if e.Again != nil {
			for key, r := range got.GetDesired().GetResources() {
				f.Observed[key]["@seen"] = resource.Object{Body: r.GetResource()}.Annotation(resource.AnnotationSeen)
			}
			f.Desired = expand(e.Again, false)
			got = call(t, b.request(f))
		}
		if diff := cmp.Diff(visible(b.state(nil, expand(e.Result, false))), visible(got.GetDesired()), asJSON); diff != "" && e.Result != nil || !strings.Contains(got.said(), e.Says) {
			t.Errorf("%s:\n%swant %q to be said in:\n%s\n-want +got:\n%s", page, text, e.Says, got.said(), diff)
		}
		if (got.fatal() != "") != (e.Result == nil) {
			t.Errorf("%s:\n%swant a result or a Fatal one, got %q", page, text, got.fatal())
		}
	}
}
