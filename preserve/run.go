package preserve

import (
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/adopt"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/guard"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rewrite"
	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// Run answers a request as the function-preserve step does.
//
// It does not change req, though the response may share unchanged values with it. The error is
// only that of ctx: a bad input, a limit or a rejected change is a Fatal result in the response.
func Run(ctx context.Context, req *fnv1.RunFunctionRequest) (Result, error) {
	var result Result
	err := wire.Admit(ctx, req, func(req *fnv1.RunFunctionRequest, call *limits.Call) error {
		reader := adopt.NewReader(req, call)
		findings, err := run(req, reader, call)
		if err != nil {
			return err
		}
		finding.Trace(ctx, findings)
		result = Result{report.Response(req, findings), publicFindings(findings)}
		result.Response.Requirements = reader.Requirements()
		return nil
	})
	switch {
	case limits.IsInterruption(err):
		return Result{}, err
	case err != nil:
		return Result{Response: report.Failure(req, err)}, nil
	}
	return result, nil
}

func run(req *fnv1.RunFunctionRequest, reader *adopt.Reader, call *limits.Call) ([]finding.Finding, error) {
	checkLength(call, "the input", proto.Size(req.GetInput()))
	in, err := policy.DecodeInput(req.GetInput())
	if err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}
	set := resource.NewSet(req, policy.NewRules(in.Rules), call)
	edits := newEdits(in, set.XR)
	if err := bindKeys(set, in, reader, edits); err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}

	d := diff.Compare(set, guard.WithoutMoves(set, edits))
	found := secrets.Find(req, d)
	edits.HoldsSecret = found.ContainsSecret

	edits.HalfMoves = guard.HalfMoves(d, edits)
	regions := guard.Regions(d, edits)
	guard.Deletions(d, regions, edits)
	names := guard.ExternalNames(d, regions, edits)
	settled, err := found.Settle(in.Generate, edits)
	if err != nil {
		return nil, err
	}
	stays := slices.Concat(settled.Stays, regions.Stays(), names.Stays())
	strays := rewrite.Strings(d, settled.Substitutions, stays, edits)
	if places := guard.Profile(d, regions, edits).Stays(); places != nil {
		// A place may itself follow a region or a name, so what follows it comes second.
		strays = rewrite.Strings(d, nil, slices.Concat(stays, places), edits)
	}
	edits.Add(edit.Edit{Findings: strays})
	guard.Fields(d, edits)
	settled.Record()
	guard.Risks(d, edits)
	if in.Protect {
		guard.Protect(set, edits)
	}

	if err := edits.Verify(); err != nil {
		return nil, err
	}
	edits.Apply(d)
	if edits.Audit {
		return remember(set, edits), nil
	}
	return edits.Findings(), nil
}

// remember returns the findings with those that Audit has let through before. Crossplane often
// reads the XR as it was before its last report, and would write that over the only record. So
// a call with nothing to add is pinned. One with news is not, or the news would be lost instead.
func remember(set *resource.Set, edits *edit.List) []finding.Finding {
	findings := append(edits.Findings(), report.Earlier(set.XR.Live, &edits.Approvals)...)
	if !report.HasNews(findings) {
		set.PinStatus()
	}
	return findings
}

// bindKeys settles which live object each key stands for, or which predecessor.
func bindKeys(set *resource.Set, in *v1beta1.Input, reader *adopt.Reader, edits *edit.List) error {
	added := secrets.AddSecrets(set, in.Generate)
	regrouped, err := guard.Moved(set, in.Moved, edits)
	if err != nil {
		return err
	}
	adopt.Run(set, in, regrouped, reader, edits)
	secrets.CompleteSecrets(set, added, edits)
	return nil
}

func newEdits(in *v1beta1.Input, xr *resource.Resource) *edit.List {
	call, text := xr.Call(), xr.Live.Annotation(policy.AllowAnnotation)
	checkLength(call, "the annotation "+policy.AllowAnnotation, len(text))
	annotation, err := policy.ParseEntries(text)
	edits := edit.NewList(policy.Approvals{Annotation: annotation, Call: call})
	edits.Audit, edits.Strict = in.Mode == v1beta1.ModeAudit, in.Profile == v1beta1.ProfileStrict
	if err != nil {
		edits.Report(finding.Finding{
			Resource: xr.Key, Guard: finding.Approval, Outcome: finding.Invalid,
			Note: "the annotation " + policy.AllowAnnotation + " is malformed and allows nothing: " + err.Error(),
		})
	}
	for _, text := range in.Allow {
		entries, _ := policy.ParseEntries(text) // Validation has parsed it before.
		edits.Input = append(edits.Input, entries...)
	}
	return edits
}

// checkLength stops a call whose input or allow annotation is too long to parse.
func checkLength(call *limits.Call, what string, length int) {
	if length > limits.InputBytes {
		call.Stop(errors.Errorf("%s is longer than %d MiB", what, limits.InputBytes>>20))
	}
}
