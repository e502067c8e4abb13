package preserve

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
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
)

// An API is the version of the protocol that a request came in.
type API int

// Only Crossplane 1.16 and earlier call V1Beta1.
const (
	V1 API = iota
	V1Beta1
)

// A Result is what a call has to say besides the desired state.
type Result struct {
	Findings []finding.Finding
	// Requirements are the objects that adoption reads, or nil.
	Requirements *fnv1.Requirements
	// Provisional is true if the request lacks some of those. Crossplane then calls again.
	Provisional bool
}

// Response returns the answer to a request that Run has corrected, or failed on.
func (r Result) Response(req *fnv1.RunFunctionRequest, failure error) *fnv1.RunFunctionResponse {
	// A TTL of zero keeps passwords out of Crossplane's response cache on disk.
	rsp := response.To(req, 0)
	if failure != nil {
		report.Failure(rsp, failure)
		return rsp
	}
	rsp.Requirements = r.Requirements
	report.Findings(rsp, req.GetObserved(), r.Findings)
	return rsp
}

// Run corrects the request's desired state in place, and returns what it found.
// After an error the desired state must not be applied.
func Run(req *fnv1.RunFunctionRequest, api API, call *limits.Call) (result Result, err error) {
	err = call.Run(func() error {
		reader := adopt.NewReader(req, call)
		findings, err := run(req, api, reader, call)
		result = Result{findings, reader.Requirements(), reader.Unanswered()}
		return err
	})
	return result, err
}

func run(req *fnv1.RunFunctionRequest, api API, reader *adopt.Reader, call *limits.Call) ([]finding.Finding, error) {
	checkLength(call, "the input", proto.Size(req.GetInput()))
	in, err := policy.DecodeInput(req.GetInput())
	if err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}
	set := resource.NewSet(req, policy.NewRules(in.Rules), call)
	edits := newEdits(in, set.XR)
	if err := bindKeys(set, in, api, reader, edits); err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}

	d := diff.Compare(set, guard.WithoutMoves(set, edits))
	found := secrets.Find(req, d)
	edits.HoldsSecret = found.HoldsSecret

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
		if err := guard.Protect(set, api == V1Beta1, edits); err != nil {
			return nil, errors.Wrap(err, "invalid input")
		}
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
func bindKeys(set *resource.Set, in *v1beta1.Input, api API, reader *adopt.Reader, edits *edit.List) error {
	added := secrets.AddSecrets(set, in.Generate)
	regrouped, err := guard.Moved(set, in.Moved, edits)
	if err != nil {
		return err
	}
	adopt.Step(set, in, regrouped, reader, edits)
	return secrets.CompleteSecrets(set, added, api == V1Beta1, edits)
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
