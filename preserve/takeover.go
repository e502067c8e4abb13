package preserve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A step that follows a wrapped function must not judge the corrected render. It would find nothing
// to hold, and say so over the conditions that tell what waits. It would also take a frozen password
// for one that the template reads back. So the wrapped function leaves a record in the pipeline's
// context, with which the step undoes the corrections and decides once, for both.
//
// The two may be of different releases, so docs/contributing/stored-formats.md describes the record.
const recordVersion = 1

// withRecord returns the context of a request, with the record of what the guards made of it.
// The writer tells the wrapped function's own record from another's.
func withRecord(req *fnv1.RunFunctionRequest, result Result, writer string) *structpb.Struct {
	held := &structpb.ListValue{}
	for _, f := range result.Findings {
		// Adoption holds a resource that is rendered only to wait for another XR, or for its own input.
		waitsForAdoption := f.Guard == GuardAdoption && req.GetDesired().GetResources()[f.Resource] != nil
		// A rotation token that cannot act here has corrected nothing, and may be for the step's generate.
		isIdleToken := f.Guard == GuardPasswords && f.Resource == resource.CompositeKey && f.Path == ""
		if f.Outcome == Held && !waitsForAdoption && !isIdleToken && !waitsWithAnother(f) {
			held.Values = append(held.Values, structpb.NewStringValue(siteName(f.Resource, f.Path)))
		}
	}
	generates := !value.Blank(value.At(req.GetInput(), "generate"))
	record := map[string]*structpb.Value{
		"version": structpb.NewNumberValue(recordVersion),
		"writer":  structpb.NewStringValue(writer),
		"input":   structpb.NewStructValue(cmp.Or(req.GetInput(), &structpb.Struct{})),
		"seeded":  structpb.NewBoolValue(generates && secrets.HasSeed(req)),
		"held":    structpb.NewListValue(held),
	}
	if c := edit.CorrectionsBetween(req.GetDesired(), result.Response.GetDesired()); c.Corrected != nil {
		record["rendered"], record["corrected"] = c.Rendered, c.Corrected
	}
	context := value.CopyFields(req.GetContext())
	context.Fields[resource.ContextWrapped] = value.Object(record)
	return context
}

// waitsWithAnother reports whether a finding only tells what another hold keeps from being created
// or named. That one is in the record, and a step that moves or fills it may let this one go.
func waitsWithAnother(f Finding) bool {
	ofResources := []Guard{GuardDeletion, GuardRegion, GuardExternalName, GuardProfile}
	return f.Live == "" && slices.Contains(ofResources, f.Guard)
}

func withoutRecord(context *structpb.Struct) *structpb.Struct {
	return value.Without(context, value.Keys(resource.ContextWrapped))
}

func siteName(resource, path string) string {
	if path == "" {
		return resource
	}
	return resource + " " + path
}

// A takeover is what the step has from a wrapped function. The zero one is of no such function.
type takeover struct {
	input *structpb.Struct
	held  []*structpb.Value
}

// takeOver returns a request as it would be without a wrapped function's guards.
func takeOver(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionRequest, takeover, error) {
	found := value.At(req.GetContext(), resource.ContextWrapped)
	if found == nil {
		return req, takeover{}, nil
	}
	record := value.Fields(found)
	t := takeover{input: record["input"].GetStructValue(), held: value.Items(record["held"])}
	if record["version"].GetNumberValue() != recordVersion || t.input == nil {
		return nil, t, errors.Errorf("cannot read %s in the context. An earlier step has changed it, or wraps a newer release than this one", resource.ContextWrapped)
	}
	if record["seeded"].GetBoolValue() && !secrets.HasSeed(req) {
		return nil, t, errors.New("an earlier step wraps the guards, and generates passwords from a seed. Give this step the same credentials")
	}

	original := value.CopyMessage(req)
	original.Desired = edit.Corrections{Rendered: record["rendered"], Corrected: record["corrected"]}.Undo(req.GetDesired())
	original.Context = withoutRecord(req.GetContext())
	return original, t, nil
}

// checkHeld returns an error if the step lets through a change that the wrapped function holds.
//
// A step between the two may have rendered just what was held, and the undoing cannot tell. To let
// the change through could then delete a resource that is rendered after all.
func (t takeover) checkHeld(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, findings []finding.Finding, edits *edit.List) error {
	if len(t.held) == 0 || resource.LacksRequired(req, rsp) {
		return nil
	}
	caredFor := map[string]bool{}
	for _, f := range findings {
		if f.Outcome.Waits() {
			caredFor[siteName(f.Resource, f.Path)] = true
		}
	}
	// A field that the step corrects, or a resource that it adds, needs no hold. Its generate may fill it, say.
	for _, site := range edits.CorrectedSites() {
		caredFor[siteName(site.Resource, site.Path)] = true
	}
	for key := range rsp.GetDesired().GetResources() {
		if req.GetDesired().GetResources()[key] == nil {
			caredFor[siteName(key, "")] = true
		}
	}

	for _, site := range t.held {
		if !caredFor[site.GetStringValue()] {
			return errors.Errorf("an earlier step wraps the guards and holds %.500q, which this step would not. "+
				"Move the entry or rule that lets it through to that function's input, and let no step between the two change it", site.GetStringValue())
		}
	}
	return nil
}

// withTakenOver adds the condition takenOver to the step's answer, if a wrapped function came before it.
func withTakenOver(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) *fnv1.RunFunctionResponse {
	if value.At(req.GetContext(), resource.ContextWrapped) != nil {
		rsp.Conditions = append(rsp.Conditions, takenOver(resource.ObservedXR(req)))
	}
	return rsp
}

// takenOver is the condition by which a wrapped function knows that the step follows it, and leaves
// the other two to the step. Two writers would give those a new time on each reconcile.
//
// It is for one generation, because an XR gets a new one when its Composition loses the step.
func takenOver(xr resource.Object) *fnv1.Condition {
	return &fnv1.Condition{
		Type:    "GuardsTakenOver",
		Status:  fnv1.Status_STATUS_CONDITION_TRUE,
		Reason:  "StepFollows",
		Message: new(fmt.Sprintf("In generation %d, the preserve step decides for a wrapped function.", xr.Generation())),
	}
}

func isTakenOver(xr resource.Object) bool {
	want := takenOver(xr)
	return xr.Condition(want.GetType()).Message == want.GetMessage()
}
