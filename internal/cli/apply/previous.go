package apply

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// previousManifests returns the fields that the new manifest's predecessor may have had. There is at
// least one. Nothing says which tool will apply it, so that is read from the traces of the last one.
func previousManifests(live, manifest resource.Object) []resource.Object {
	// A server-side apply is a field manager, and a client-side one leaves an annotation.
	previous := mainOwners(live, manifest, true)
	if last := new(structpb.Struct); last.UnmarshalJSON([]byte(live.Annotation(corev1.LastAppliedConfigAnnotation))) == nil {
		previous = append(previous, resource.Object{Body: last})
	}
	if previous == nil {
		previous = mainOwners(live, manifest, false)
	}
	if previous == nil {
		return []resource.Object{authorsSpec(live)}
	}
	return previous
}

// mainOwners returns the fields of the managers that own most of a manifest's spec, among those that
// apply on the server or among the others.
func mainOwners(live, manifest resource.Object, serverSide bool) (owners []resource.Object) {
	most := 1
	for _, entry := range live.Objects("metadata", "managedFields") {
		if isServerSide := entry.Text("operation") == "Apply"; isServerSide != serverSide || neverAppliesManifests(entry.Text("manager")) {
			continue
		}
		owned := resource.Object{Body: fieldNames(entry.At("fieldsV1")).GetStructValue()}
		if !serverSide && entry.Text("manager") != "helm" {
			// It may have restored the XR, and then owns the revision that Crossplane chose.
			owned.Body = value.Without(owned.Body, value.Keys("spec", "compositionRevisionRef"))
			owned.Body = value.Without(owned.Body, value.Keys("spec", "crossplane", "compositionRevisionRef"))
		}
		switch shared := countShared(owned.At("spec"), manifest.At("spec")); {
		case shared > most:
			owners, most = []resource.Object{owned}, shared
		case shared == most:
			owners = append(owners, owned)
		}
	}
	return owners
}

func neverAppliesManifests(manager string) bool {
	return slices.Contains([]string{"crossplane", "kubectl-edit", "kubectl-patch"}, manager) || strings.HasPrefix(manager, "apiextensions.crossplane.io/")
}

// fieldNames turns {"f:spec": {".": {}, "f:size": {}}} into {spec: {size: {}}}.
func fieldNames(set *structpb.Value) *structpb.Value {
	fields := map[string]*structpb.Value{}
	for key, below := range value.Fields(set) {
		if name, isField := strings.CutPrefix(key, "f:"); isField {
			fields[name] = fieldNames(below)
		}
	}
	return value.Object(fields)
}

// countShared counts the values of a manifest, other than objects, that are among some owned fields.
func countShared(owned, manifest *structpb.Value) (count int) {
	if owned == nil || manifest == nil {
		return 0
	}
	if manifest.GetStructValue() == nil {
		return 1
	}
	for name, below := range value.Fields(manifest) {
		count += countShared(value.Fields(owned)[name], below)
	}
	return count
}

// authorsSpec returns the spec of an object, without the fields that Crossplane defines.
func authorsSpec(o resource.Object) resource.Object {
	spec := value.CopyFields(o.At("spec").GetStructValue())
	for name := range spec.GetFields() {
		if isCrossplanes(name) {
			delete(spec.GetFields(), name)
		}
	}
	return resource.Object{Body: value.With(&structpb.Struct{}, value.Keys("spec"), structpb.NewStructValue(spec))}
}
