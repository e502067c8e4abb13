package resource

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

func parse(t *testing.T, doc string) Object {
	t.Helper()
	o := Object{&structpb.Struct{}}
	data, err := yaml.YAMLToJSONStrict([]byte(doc))
	if err == nil {
		err = o.Body.UnmarshalJSON(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return o
}

const shared = `
apiVersion: example.org/v1
kind: Thing
metadata:
  name: a
  uid: "1"
  finalizers: [ours, theirs]
  ownerReferences: [{uid: xr, controller: true}]
  managedFields:
  - manager: apiextensions.crossplane.io/composed/1
    fieldsV1:
      f:metadata:
        f:finalizers: {'v:"ours"': {}}
        f:ownerReferences: {'k:{"uid":"xr"}': {}}
      f:spec:
        f:atomic: {}
        f:empty: {}
        f:ports:
          'k:{"port":80,"protocol":"TCP"}': {.: {}, f:port: {}, f:name: {}}
  - manager: crossplane
    fieldsV1:
      f:spec: {f:ports: {'k:{"port":81,"protocol":"TCP"}': {f:name: {}}}}
  - manager: provider
    fieldsV1:
      f:spec: {f:late: {}, f:empty: {f:late: {}}, f:ports: {'k:{"port":82,"protocol":"TCP"}': {.: {}, f:name: {}}}}
spec:
  atomic: [{a: 1}, {b: 2}]
  empty: {late: 1}
  late: 1
  ports:
  - {port: 82, protocol: TCP, name: theirs}
  - {port: 80, protocol: TCP, name: ours}
  - {port: 81, protocol: TCP, name: renamed, other: 1}
status: {ready: true}
`

func existing(t *testing.T, doc string) *Resource {
	t.Helper()
	return NewSet(nil, nil, limits.NewCall(t.Context())).Pair("r", nil, &fnv1.Resource{Resource: parse(t, doc).Body})
}

func TestLastApplied(t *testing.T) {
	cases := map[string]struct{ live, want string }{
		"Shared": {shared, `
apiVersion: example.org/v1
kind: Thing
metadata: {name: a, finalizers: [ours]}
spec:
  atomic: [{a: 1}, {b: 2}]
  empty: {}
  ports: [{port: 80, name: ours}, {port: 81, protocol: TCP, name: renamed}]
`},
		"StringData": {`
apiVersion: v1
kind: Secret
metadata:
  name: a
  namespace: b
  managedFields:
  - manager: apiextensions.crossplane.io/composed/1
    fieldsV1: {f:data: {f:encoded: {}}, f:stringData: {f:plain: {}, f:blank: {}}}
type: Opaque
data: {encoded: YQ==, plain: Yg==, blank: PG5vIHZhbHVlPg==, theirs: Yw==}
`, `{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: b}, data: {encoded: YQ==}, stringData: {plain: b, blank: <no value>}}`},
		"RestoredByAnotherManager": {`
apiVersion: v1
kind: ConfigMap
metadata: {name: a, generation: 2, managedFields: [{manager: velero, fieldsV1: {f:data: {f:a: {}}}}]}
data: {a: b}
`, `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}`},
	}
	for name, tc := range cases {
		if diff := cmp.Diff(parse(t, tc.want).Body.AsMap(), existing(t, tc.live).LastApplied().Body.AsMap()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

func TestComposerOwns(t *testing.T) {
	for path, want := range map[string]bool{
		"spec.atomic[1].b": true, "spec.ports[1].name": true, "spec.ports[2].name": true,
		"spec.late": false, "spec.empty.late": false, "spec.ports[0].name": false, "spec.ports[2].other": false,
	} {
		p, err := fieldpath.Parse(path)
		if got := existing(t, shared).ComposerOwns(p); err != nil || got != want {
			t.Errorf("%s: want %t, got %t, %v", path, want, got, err)
		}
	}
}
