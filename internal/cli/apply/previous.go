package apply

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// previousManifests returns the fields that the new manifest's predecessor may have had. There is at
// least one. Nothing says which tool will apply it, so that is taken to be the field manager that
// owns most of its spec. A client-side apply also goes by its annotation.
func previousManifests(live, manifest resource.Object) []resource.Object {
	var (
		previous []resource.Object
		most     = 1
	)
	for _, entry := range live.Objects("metadata", "managedFields") {
		if manager := entry.Text("manager"); manager == "crossplane" || strings.HasPrefix(manager, "apiextensions.crossplane.io/") {
			continue
		}
		owned := resource.Object{Body: fieldNames(entry.At("fieldsV1")).GetStructValue()}
		switch shared := countShared(owned.At("spec"), manifest.At("spec")); {
		case shared > most:
			previous, most = []resource.Object{owned}, shared
		case shared == most:
			previous = append(previous, owned)
		}
	}
	if last := new(structpb.Struct); last.UnmarshalJSON([]byte(live.Annotation(corev1.LastAppliedConfigAnnotation))) == nil {
		previous = append(previous, resource.Object{Body: last})
	}
	if previous == nil {
		return []resource.Object{authorsSpec(live)}
	}
	return previous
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
