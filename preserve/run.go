package preserve

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/adopt"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/guard"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/secrets"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

// Run answers a request as the function-preserve step does.
//
// It does not change req, though the response may share unchanged values with it. The error is
// only that of ctx: a bad input, a limit or a rejected change is a Fatal result in the response.
func Run(ctx context.Context, req *fnv1.RunFunctionRequest) (Result, error) {
	var (
		rsp      *fnv1.RunFunctionResponse
		findings []finding.Finding
	)
	err := wire.Admit(ctx, req, func(req *fnv1.RunFunctionRequest, call *limits.Call) (err error) {
		rsp, findings, err = run(req, call)
		return err
	})
	if limits.IsInterruption(err) {
		return Result{}, err
	}
	if err != nil {
		return Result{Response: withTakenOver(req, report.Failure(req, err))}, nil
	}
	finding.Trace(ctx, findings)
	return Result{Response: withTakenOver(req, rsp), Findings: publicFindings(findings)}, nil
}

// run makes three values: the policy, which is what people have asked for; the diff, which is what
// the render would change; and the edits, which are what the guards decide. Only the edits grow.
// The diff is made from the set of resources, once bind has paired each with its live object.
func run(req *fnv1.RunFunctionRequest, call *limits.Call) (*fnv1.RunFunctionResponse, []finding.Finding, error) {
	// Most pipelines have no function that wraps the guards, and then this changes nothing.
	req, wrapped, err := takeOver(req)
	if err != nil {
		return nil, nil, err
	}

	approvals := resource.ObservedXR(req).Annotation(policy.AllowAnnotation)
	pol, err := policy.New(req.GetInput(), wrapped.input, approvals, call)
	if err != nil {
		return nil, nil, err
	}

	set := resource.NewSet(req, pol.Rules, call)
	edits := edit.NewList(set)
	edits.Report(pol.Findings()...)
	reader := adopt.NewReader(req, call)
	if err := bind(pol, set, reader, edits); err != nil {
		return nil, nil, errors.Wrap(err, "invalid input")
	}

	// Addresses come first, because a list item that is named for a held region is no new item.
	addresses := guard.DecideAddresses(pol, set)
	d := diff.Compare(set, addresses.WithoutHeld)
	found, err := secrets.Find(req, d, pol.Input)
	if err != nil {
		return nil, nil, err
	}
	guards := guard.New(pol, d, addresses, found, edits)
	if err := decide(guards, pol, found, edits); err != nil {
		return nil, nil, err
	}

	findings, uses := guards.SpendEntries(edits.Findings(pol.Audit()))
	if pol.Audit() {
		findings = append(findings, report.Remembered(pol, set)...)
		// Crossplane often reads the XR as it was before the last report, and would write that over
		// Audit's only memory. A call with news is not pinned, or the news would be lost instead.
		if !report.HasNews(findings) && set.CanPinStatus() {
			edits.Add(edit.Edit{Action: edit.PinStatus, Resource: set.XR})
		}
	}
	findings = finding.WithIdle(findings, guards.IdleEntries(findings))

	desired := edits.Apply(d, pol.Audit())
	if err := edits.Verify(desired, pol.Audit()); err != nil {
		return nil, nil, err
	}

	rsp := report.Response(req, findings, uses)
	rsp.Desired = desired
	rsp.Requirements = reader.Requirements()
	return rsp, findings, wrapped.checkHeld(req, rsp, findings, edits)
}

// bind settles which live object each key stands for: its own, that of an old key, or a
// predecessor in another XR or a snapshot.
func bind(pol *policy.Policy, set *resource.Set, reader *adopt.Reader, edits *edit.List) error {
	// A Secret that generate fills may be the target of a move, so it comes first.
	added := secrets.AddSecrets(pol, set, edits)
	groupMoves, err := guard.Moved(pol, set, edits)
	if err != nil {
		return err
	}
	adopt.Run(pol, set, groupMoves, reader, edits)
	secrets.CompleteSecrets(set, added, edits)
	return nil
}

// decide runs the guards. They all read the same diff, and the later ones also ask the edits what
// has been kept already, so their order matters.
func decide(guards *guard.Guards, pol *policy.Policy, found *secrets.Index, edits *edit.List) error {
	// First settle which resources exist afterwards, and keep each pointing at the same external resource.
	guards.References()
	guards.HoldVersionsThatLoseACatch()
	guards.HoldWhatWaitsForAddresses()
	lastCopies := guards.Deletions(func() map[*resource.Resource]bool { return found.LastCopiesIn(edits) })
	guards.KeepAddresses()

	// Then keep, rotate or generate the secrets of the resources that are applied as rendered.
	settled, err := found.Settle(pol, edits, lastCopies)
	if err != nil {
		return err
	}

	// Strings and fields come after that, so a frozen password is no change to them. A string that was
	// made from a value that stays, such as an endpoint from a region, stays too.
	guards.Strings()
	guards.Fields(settled.FirstSights())

	// Only now is it known which new values have arrived, and which the next call must look at again.
	settled.Record()

	guards.Risks()
	guards.Protect()
	return nil
}
