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
// The two may be of different releases, so docs/stored-formats.md describes the record.
const recordVersion = 1

// withRecord returns the context of a request, with the record of what the guards made of it.
// The writer tells the wrapped function's own record from another's.
func withRecord(req *fnv1.RunFunctionRequest, result Result, writer string) *structpb.Struct {
	held := &structpb.ListValue{}
	for _, f := range result.Findings {
		if f.Outcome == Held {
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

// finish checks the step's answer against the wrapped function's, and says on the XR who has decided.
//
// The step may hold more than that function, but never less. A step between the two may have
// built on what was held, so letting it go could delete a resource that is rendered after all.
func (t takeover) finish(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, findings []finding.Finding) error {
	if t.input == nil || resource.LacksRequired(req, rsp) {
		return nil
	}
	waiting := map[string]bool{}
	for _, f := range findings {
		if f.Outcome.Waits() {
			waiting[siteName(f.Resource, f.Path)] = true
		}
	}
	if i := slices.IndexFunc(t.held, func(site *structpb.Value) bool { return !waiting[site.GetStringValue()] }); i >= 0 {
		return errors.Errorf("an earlier step wraps the guards and holds %.500q, which this step would not. "+
			"Allow that in the XR's annotation or in that function's input, and let no step between the two change it", t.held[i].GetStringValue())
	}
	rsp.Conditions = append(rsp.Conditions, takenOver(resource.ObservedXR(req)))
	return nil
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
