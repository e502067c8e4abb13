package edit

import (
	"encoding/base64"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// Corrections are what an earlier run of the guards has changed in a desired state. Each side has
// only the fields in which the two differ, in the shape of a State's JSON:
//
//	Rendered:  {resources: {db: {resource: {spec: {forProvider: {region: eu-west-1}}}}}}
//	Corrected: {resources: {db: {resource: {spec: {forProvider: {region: us-east-1}}}}, backups: {}}}
//
// A resource that was added, such as one that is put back, is an empty object.
type Corrections struct {
	Rendered, Corrected *structpb.Value
}

// CorrectionsBetween returns what tells a corrected state from the rendered one.
func CorrectionsBetween(rendered, corrected *fnv1.State) Corrections {
	before, after := stateAsValue(rendered), stateAsValue(corrected)
	for key := range resourcesOf(after) {
		if resourcesOf(before)[key] == nil {
			resourcesOf(after)[key] = value.Object(nil)
		}
	}
	before, after = differences(before, after)
	return Corrections{Rendered: before, Corrected: after}
}

// differences returns two values without the fields that are equal. Both are nil if all are.
func differences(a, b *structpb.Value) (onlyA, onlyB *structpb.Value) {
	if a.GetStructValue() == nil || b.GetStructValue() == nil {
		if value.Equal(a, b) {
			return nil, nil
		}
		return a, b
	}
	inA, inB := map[string]*structpb.Value{}, map[string]*structpb.Value{}
	for name := range namesOfEither(a, b) {
		fieldA, fieldB := differences(value.Fields(a)[name], value.Fields(b)[name])
		setOrDelete(inA, name, fieldA)
		setOrDelete(inB, name, fieldB)
	}
	if len(inA) == 0 && len(inB) == 0 {
		return nil, nil
	}
	return value.Object(inA), value.Object(inB)
}

// Undo returns a desired state without the corrections. What a step has changed since then stays.
func (c Corrections) Undo(desired *fnv1.State) *fnv1.State {
	if c.Corrected == nil {
		return desired
	}
	undone := undo(stateAsValue(desired), c.Rendered, c.Corrected)

	state := value.CopyMessage(desired)
	state.Composite = resourceFromValue(desired.GetComposite(), value.Fields(undone)["composite"])
	state.Resources = map[string]*fnv1.Resource{}
	for key, v := range resourcesOf(undone) {
		wasAdded := resourcesOf(c.Corrected)[key] != nil && resourcesOf(c.Rendered)[key] == nil
		if !wasAdded {
			state.Resources[key] = resourceFromValue(desired.GetResources()[key], v)
		}
	}
	return state
}

func undo(current, rendered, corrected *structpb.Value) *structpb.Value {
	hadFields := rendered.GetStructValue() != nil || value.Blank(rendered)
	if !hadFields || current.GetStructValue() == nil || corrected.GetStructValue() == nil {
		if value.Equal(current, corrected) {
			return rendered
		}
		return current
	}
	fields := value.CopyFields(current.GetStructValue()).GetFields()
	for name := range namesOfEither(rendered, corrected) {
		setOrDelete(fields, name, undo(fields[name], value.Fields(rendered)[name], value.Fields(corrected)[name]))
	}
	if len(fields) == 0 && value.Blank(rendered) {
		return rendered // The object was only there for the corrections.
	}
	return value.Object(fields)
}

func namesOfEither(a, b *structpb.Value) map[string]*structpb.Value {
	all := value.CopyFields(a.GetStructValue()).GetFields()
	maps.Copy(all, value.Fields(b))
	return all
}

func setOrDelete(fields map[string]*structpb.Value, name string, v *structpb.Value) {
	if v == nil {
		delete(fields, name)
	} else {
		fields[name] = v
	}
}

func resourcesOf(state *structpb.Value) map[string]*structpb.Value {
	return value.Fields(value.Fields(state)["resources"])
}

// stateAsValue shares the resources' bodies, where protojson would copy them.
func stateAsValue(state *fnv1.State) *structpb.Value {
	resources := map[string]*structpb.Value{}
	for key, r := range state.GetResources() {
		resources[key] = resourceAsValue(r)
	}
	fields := map[string]*structpb.Value{"resources": value.Object(resources)}
	if xr := state.GetComposite(); xr != nil {
		fields["composite"] = resourceAsValue(xr)
	}
	return value.Object(fields)
}

func resourceAsValue(r *fnv1.Resource) *structpb.Value {
	fields := map[string]*structpb.Value{}
	if r.GetResource() != nil {
		fields["resource"] = structpb.NewStructValue(r.GetResource())
	}
	if r.GetReady() != fnv1.Ready_READY_UNSPECIFIED {
		fields["ready"] = structpb.NewNumberValue(float64(r.GetReady()))
	}
	if len(r.GetConnectionDetails()) > 0 {
		details := map[string]*structpb.Value{}
		for key, detail := range r.GetConnectionDetails() {
			details[key] = structpb.NewStringValue(base64.StdEncoding.EncodeToString(detail))
		}
		fields["connectionDetails"] = value.Object(details)
	}
	return value.Object(fields)
}

// resourceFromValue takes from the original, which may be nil, the fields that a value does not have.
func resourceFromValue(original *fnv1.Resource, v *structpb.Value) *fnv1.Resource {
	if v == nil {
		return nil
	}
	r := withBody(original, value.Fields(v)["resource"].GetStructValue())
	r.Ready = fnv1.Ready(value.Fields(v)["ready"].GetNumberValue())
	r.ConnectionDetails = map[string][]byte{}
	for key, encoded := range value.Texts(value.Fields(v)["connectionDetails"]) {
		r.ConnectionDetails[key], _ = base64.StdEncoding.DecodeString(encoded) // Only resourceAsValue writes these.
	}
	return r
}
