package preserve

import (
	"cmp"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/edit"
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
func withRecord(req *fnv1.RunFunctionRequest, corrected *fnv1.State) *structpb.Struct {
	record := map[string]*structpb.Value{
		"version": structpb.NewNumberValue(recordVersion),
		"input":   structpb.NewStructValue(cmp.Or(req.GetInput(), &structpb.Struct{})),
		"seeded":  structpb.NewBoolValue(secrets.HasSeed(req) && !value.Blank(value.At(req.GetInput(), "generate"))),
	}
	if c := edit.CorrectionsBetween(req.GetDesired(), corrected); c.Corrected != nil {
		record["rendered"], record["corrected"] = c.Rendered, c.Corrected
	}
	context := value.CopyFields(req.GetContext())
	context.Fields[resource.ContextWrapped] = structpb.NewStructValue(&structpb.Struct{Fields: record})
	return context
}

func withoutRecord(context *structpb.Struct) *structpb.Struct {
	return value.Without(context, value.Keys(resource.ContextWrapped))
}

// takeOver returns a request as it would be without a wrapped function's guards, and the input of
// those. If no wrapped function came before, that is the request itself and nil.
func takeOver(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionRequest, *structpb.Struct, error) {
	found := value.At(req.GetContext(), resource.ContextWrapped)
	if found == nil {
		return req, nil, nil
	}
	record := value.Fields(found)
	input := record["input"].GetStructValue()
	if record["version"].GetNumberValue() != recordVersion || input == nil {
		return nil, nil, errors.Errorf("cannot read %s in the context. An earlier step has changed it, or wraps a newer release than this one", resource.ContextWrapped)
	}
	if record["seeded"].GetBoolValue() && !secrets.HasSeed(req) {
		return nil, nil, errors.New("an earlier step wraps the guards, and generates passwords from a seed. Give this step the same credentials")
	}

	original := value.CopyMessage(req)
	original.Desired = edit.Corrections{Rendered: record["rendered"], Corrected: record["corrected"]}.Undo(req.GetDesired())
	original.Context = withoutRecord(req.GetContext())
	return original, input, nil
}
