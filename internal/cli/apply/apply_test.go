package apply

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func object(t *testing.T, fields string) resource.Object {
	t.Helper()
	body := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), body); err != nil {
		t.Fatal(err)
	}
	return resource.Object{Body: body}
}

func check(t *testing.T, name string, want, got resource.Object) {
	t.Helper()
	if diff := cmp.Diff(want.Body.AsMap(), value.Without(got.Body, value.Keys("metadata", "managedFields")).AsMap()); diff != "" {
		t.Errorf("%s: -want +got:\n%s", name, diff)
	}
}

func TestManifest(t *testing.T) {
	const (
		git     = "{manager: argocd, fieldsV1: {f:metadata: {f:labels: {f:old: {}}}, f:spec: {f:size: {}, f:zone: {}, f:backup: {.: {}, f:days: {}}}}}"
		patch   = "{manager: kubectl-patch, fieldsV1: {f:metadata: {f:labels: {f:mine: {}}}, f:spec: {f:debug: {}}}}"
		restore = "{manager: velero, fieldsV1: {f:spec: {f:size: {}, f:zone: {}, f:crossplane: {f:resourceRefs: {}, f:compositionRevisionRef: {f:name: {}}}}}}"
		refs    = "crossplane: {resourceRefs: [a], compositionRevisionRef: {name: a}}"
		spec    = "spec: {size: 1, zone: a, debug: true, backup: {days: 7}, " + refs + "}"
		applied = `annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"debug": true}}'}`
	)
	for name, tc := range map[string]struct{ metadata, file, want string }{
		"OnlyWhatGitHadGoes": {
			"labels: {old: a, mine: b}, managedFields: [" + patch + ", " + git + "]", "spec: {size: 2}",
			"metadata: {labels: {mine: b}}, spec: {size: 2, debug: true, " + refs + "}",
		},
		"TheMainManagerIsTheApplier": {
			"labels: {mine: b}, managedFields: [" + patch + ", " + git + "]", "spec: {size: 2, zone: null, debug: false, backup: {}}",
			"metadata: {labels: {mine: b}}, spec: {size: 2, debug: false, backup: {}, " + refs + "}",
		},
		"AHotfixIsNotTheApplier": {
			"managedFields: [{manager: kubectl-edit, fieldsV1: {f:spec: {f:size: {}, f:debug: {}}}}, {manager: helm, fieldsV1: {f:spec: {f:zone: {}, f:backup: {f:days: {}}}}}]",
			"spec: {size: 1, debug: true, zone: a}", "metadata: {}, spec: {size: 1, debug: true, zone: a, " + refs + "}",
		},
		"ClientSideApplyGoesByItsAnnotation": {
			applied + ", managedFields: [" + git + "]", "spec: {size: 2}",
			"metadata: {" + applied + "}, spec: {size: 2, zone: a, backup: {days: 7}, " + refs + "}",
		},
		"HelmRemovesItsPin": {
			"managedFields: [{manager: helm, fieldsV1: {f:spec: {f:size: {}, f:crossplane: {f:compositionRevisionRef: {f:name: {}}}}}}]",
			"spec: {size: 2}", "metadata: {}, spec: {size: 2, zone: a, debug: true, backup: {days: 7}, crossplane: {resourceRefs: [a]}}",
		},
		"ServerSideApplyComesFirst": {
			"managedFields: [" + git + ", {manager: flux, operation: Apply, fieldsV1: {f:spec: {f:size: {}, f:crossplane: {f:compositionRevisionRef: {f:name: {}}}}}}]",
			"spec: {size: 2, zone: a}", "metadata: {}, spec: {size: 2, zone: a, debug: true, backup: {days: 7}, crossplane: {resourceRefs: [a]}}",
		},
		"RestoredKeepsItsResources": {
			"managedFields: [" + restore + "]", "spec: {size: 2}",
			"metadata: {}, spec: {size: 2, debug: true, backup: {days: 7}, " + refs + "}",
		},
		"WithNoRecordTheFileIsTheSpec": {
			"labels: {mine: b}", "metadata: {labels: {new: c}}, spec: {size: [2]}, status: {a: b}",
			"metadata: {labels: {mine: b, new: c}}, spec: {size: [2], " + refs + "}",
		},
	} {
		text := "metadata: {" + tc.metadata + "}, " + spec
		live := object(t, text)
		check(t, name, object(t, tc.want), Manifest(live, object(t, tc.file)))
		if Changes(object(t, text), live) {
			t.Errorf("%s: want the live object as it was, got %v", name, live.Body)
		}
	}
}

func TestSchema(t *testing.T) {
	const versions = `versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {
  size: {default: 1},
  backup: {default: {}, properties: {days: {default: 7}}},
  replica: {properties: {zone: {default: a}}},
  users: {items: {properties: {role: {default: reader}}}},
  quotas: {additionalProperties: {properties: {max: {default: 2}}}},
  values: {x-kubernetes-preserve-unknown-fields: true}}}}}}}]`
	const defaults = "size: 1, backup: {days: 7}, "
	for name, tc := range map[string]struct{ scope, spec, want string }{
		"Defaults": {
			"Namespaced", "size: null, users: [{}, {role: admin}], quotas: {a: {}}",
			defaults + "users: [{role: reader}, {role: admin}], quotas: {a: {max: 2}}, crossplane: {compositionUpdatePolicy: Automatic}",
		},
		"Unknown": {
			"Namespaced", "sise: 2, values: {a: b}, compositionRef: {name: a}, crossplane: {compositionUpdatePolicy: Manual}",
			defaults + "values: {a: b}, crossplane: {compositionUpdatePolicy: Manual}",
		},
		"Legacy": {"LegacyCluster", "compositionRef: {name: a}", defaults + "compositionRef: {name: a}, compositionUpdatePolicy: Automatic"},
	} {
		xrd := manifest.Definition{Object: object(t, "spec: {scope: "+tc.scope+", "+versions+"}")}
		check(t, name, object(t, "apiVersion: a/v1, spec: {"+tc.want+"}"), Schema(object(t, "apiVersion: a/v1, spec: {"+tc.spec+"}"), xrd))
	}
}

func TestClaim(t *testing.T) {
	xr := object(t, "metadata: {annotations: {crossplane.io/external-name: live, old: a}}, spec: {size: 1, zone: a, writeConnectionSecretToRef: {name: own}, compositionRevisionRef: {name: a}}")
	before := object(t, "metadata: {annotations: {old: a}}, spec: {size: 1, zone: a}")
	after := object(t, `metadata: {labels: {team: a, app.kubernetes.io/name: b}, annotations: {crossplane.io/external-name: other}},
spec: {size: 2, writeConnectionSecretToRef: {name: claims}, resourceRef: {name: a}, resourceRefs: [a], compositionRevisionRef: {name: b}}`)
	want := object(t, `metadata: {labels: {team: a}, annotations: {crossplane.io/external-name: live}},
spec: {size: 2, writeConnectionSecretToRef: {name: own}, compositionRevisionRef: {name: a}}`)
	check(t, "Automatic", want, Claim(xr, before, after))

	// An XRD's default policy reaches only the XR.
	for _, o := range []resource.Object{xr, want} {
		o.SetText(value.Keys("spec", "compositionUpdatePolicy"), "Manual")
	}
	want.SetText(value.Keys("spec", "compositionRevisionRef", "name"), "b")
	check(t, "Manual", want, Claim(xr, before, after))
}
