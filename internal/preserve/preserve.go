// Package preserve runs the stages over a request. The server and the plan
// command share it.
package preserve

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/guard"
	"github.com/functionpreserve/function-preserve/internal/password"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
)

// Run corrects the request's desired state in place, and returns what it found.
// After an error the desired state must not be applied.
func Run(req *fnv1.RunFunctionRequest) ([]finding.Finding, error) {
	if err := decode(req); err != nil {
		return nil, err
	}
	in, err := DecodeInput(req.GetInput())
	if err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}
	set := resource.NewSet(req, rules.New(in.Rules))
	log := newLog(in, set.XR)

	added := password.AddSecrets(set, in.Generate)
	if err := guard.Moved(set, in.Moved, log); err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}
	password.CompleteSecrets(set, added, log)
	password.CarryRecords(set)
	rotation := password.NewRotation(req, set, in.Generate, log)
	generated, err := password.Generate(req, set, in.Generate, rotation, log)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate passwords")
	}
	log.Leaks = password.Leaks(set, generated)

	if log.Audit {
		// The guards do all their work, on a copy, so that Audit reports exactly
		// what Enforce would do.
		set.Detach()
	}
	held := guard.Regions(set, log)
	guard.Deletions(set, held, log)
	guard.ExternalNames(set, log)
	guard.KeepObserving(set, log)
	held.Follow(set, log)
	guard.EarlyFields(set, log)
	password.Freeze(req, set, rotation, generated, log)
	rotation.ReportUnused(set, log)
	// A URL may have differed by both its region and its password until now.
	held.Follow(set, log)
	held.Refill(set, log)
	guard.LateFields(set, log)
	guard.Risks(set, log)

	return log.Findings(), nil
}

func newLog(in *v1beta1.Input, xr *resource.Resource) *finding.Log {
	log := &finding.Log{Audit: in.Mode == v1beta1.ModeAudit}
	for _, text := range in.Allow {
		entries, _ := allow.Parse(text) // Validation has parsed it before.
		log.Input = append(log.Input, entries...)
	}
	var err error
	if log.Annotation, err = allow.Parse(xr.Live.Annotation(allow.Annotation)); err != nil {
		log.Add(finding.Finding{
			Resource: xr.Key, Guard: finding.Approval, Outcome: finding.Invalid,
			Note: "the annotation " + allow.Annotation + " is malformed and allows nothing: " + err.Error(),
		})
	}
	return log
}
