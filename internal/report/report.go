// Package report turns findings into the two conditions and their events.
//
// report.go chooses the reasons, group.go the findings that share a line, line.go the words, and
// message.go what fits. audit.go and unsteady.go read what an earlier call has said. offers.go
// gives the plan the same lines and entries.
package report

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// noTTL keeps passwords out of Crossplane's response cache on disk.
const noTTL = 0

const (
	statusTrue    = fnv1.Status_STATUS_CONDITION_TRUE
	statusFalse   = fnv1.Status_STATUS_CONDITION_FALSE
	statusUnknown = fnv1.Status_STATUS_CONDITION_UNKNOWN

	normal  = fnv1.Severity_SEVERITY_NORMAL
	warning = fnv1.Severity_SEVERITY_WARNING
	fatal   = fnv1.Severity_SEVERITY_FATAL
)

// A summary is a condition, and the severity of the event that announces it.
type summary struct {
	conditionType   string
	status          fnv1.Status
	reason, message string
	severity        fnv1.Severity
}

// Response returns a response with the conditions. It has a result for each use of an entry, and for
// each condition that has news for the XR.
func Response(req *fnv1.RunFunctionRequest, findings []finding.Finding, uses []finding.Use) *fnv1.RunFunctionResponse {
	xr := resource.ObservedXR(req)
	accepted, safe := changesAccepted(findings, historyOf(xr)), resourcesSafe(findings)

	rsp := response.To(req, noTTL)
	rsp.Conditions = []*fnv1.Condition{accepted.condition(), safe.condition()}
	for _, use := range uses {
		rsp.Results = append(rsp.Results, summary{reason: finding.ReasonAllowed, message: useMessage(use), severity: warning}.result())
	}
	// Crossplane drops the results that follow a Fatal one, so that comes last.
	for _, s := range []summary{safe, accepted} {
		// It also makes an event of every result, on every reconcile.
		isNews := s.message != "" && s.message != xr.Condition(s.conditionType).Message
		if isNews || s.severity == fatal {
			rsp.Results = append(rsp.Results, s.result())
		}
	}
	return rsp
}

// isChange is true of what ChangesAccepted reports, and isRisk of what ResourcesSafe does.
func isChange(f finding.Finding) bool { return !isRisk(f) && f.Outcome != finding.Passed }
func isRisk(f finding.Finding) bool   { return f.Outcome == finding.Risk }

func changesAccepted(findings []finding.Finding, before history) summary {
	changes := only(findings, isChange)

	s := summary{conditionType: finding.ChangesAccepted, status: statusFalse, severity: warning}
	advice := ""
	switch {
	case finding.Any(changes, finding.Rejected):
		s.reason, s.severity = finding.ReasonRejected, fatal
		advice = "Nothing is applied. Revert each rejected change, or add its entry to allow in the step's input."
	case slices.ContainsFunc(changes, waitsForApproval):
		s.reason = finding.ReasonHeld
		advice = "Revert each held change, or add its entry to the annotation " + policy.AllowAnnotation + "."
	case finding.Any(changes, finding.WouldHold):
		s.reason = finding.ReasonWouldHold
		advice = "Audit mode: these changes were applied, but Enforce would stop them. Each stays listed until its entry is allowed."
	case finding.Any(changes, finding.Held):
		s.reason = finding.ReasonHeld // An adoption or a secret waits, and each line says for what.
	case slices.ContainsFunc(changes, isAlarming):
		s.status, s.reason = statusTrue, finding.ReasonAccepted
	default:
		s.status, s.reason, s.severity = statusTrue, finding.ReasonAccepted, normal
	}
	s.message = message(changes, advice, before)
	return s
}

func waitsForApproval(f finding.Finding) bool {
	saysWhatToDo := f.Guard == finding.Adoption || f.Guard == finding.Passwords
	if saysWhatToDo && f.Allow == "" {
		return false
	}
	return f.Outcome == finding.Held
}

func isAlarming(f finding.Finding) bool {
	if f.Outcome == finding.Warned {
		return !f.Ordinary
	}
	return f.Outcome == finding.Invalid
}

func resourcesSafe(findings []finding.Finding) summary {
	risks := only(findings, isRisk)
	handedOver := only(findings, func(f finding.Finding) bool { return f.HandedOver })
	switch {
	case len(risks) > 0:
		return summary{finding.ResourcesSafe, statusFalse, finding.ReasonAtRisk, message(risks, "", history{}), warning}
	case len(handedOver) > 0:
		return summary{finding.ResourcesSafe, statusTrue, finding.ReasonHandedOver, message(handedOver, "", history{}), normal}
	}
	return summary{finding.ResourcesSafe, statusTrue, finding.ReasonNoRiskSeen, "", normal}
}

// only returns the findings that are wanted. There may be 100,000, so it copies none that are not.
func only(findings []finding.Finding, wanted func(finding.Finding) bool) []finding.Finding {
	count := 0
	for _, f := range findings {
		if wanted(f) {
			count++
		}
	}
	chosen := make([]finding.Finding, 0, count)
	for _, f := range findings {
		if wanted(f) {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// Failure returns the response that stops the pipeline because the function could not do its work.
func Failure(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	accepted := summary{finding.ChangesAccepted, statusFalse, finding.ReasonRejected, clip(err.Error(), finding.MaxMessage), fatal}
	safe := summary{conditionType: finding.ResourcesSafe, status: statusUnknown, reason: finding.ReasonNotChecked}

	rsp := response.To(req, noTTL)
	rsp.Conditions = []*fnv1.Condition{accepted.condition(), safe.condition()}
	rsp.Results = []*fnv1.Result{accepted.result()}
	return rsp
}

// FailureOf returns the error that [Failure] made a response of, and nil for any other response.
func FailureOf(rsp *fnv1.RunFunctionResponse) error {
	for _, c := range rsp.GetConditions() {
		if c.GetType() == finding.ResourcesSafe && c.GetReason() == finding.ReasonNotChecked {
			return errors.New(rsp.GetResults()[0].GetMessage())
		}
	}
	return nil
}

// IsFatal reports whether a result stops the pipeline.
func IsFatal(r *fnv1.Result) bool { return r.GetSeverity() == fatal }

func (s summary) condition() *fnv1.Condition {
	c := &fnv1.Condition{Type: s.conditionType, Status: s.status, Reason: s.reason, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
	if s.message != "" {
		c.Message = &s.message
	}
	return c
}

func (s summary) result() *fnv1.Result {
	return &fnv1.Result{Severity: s.severity, Reason: &s.reason, Message: s.message, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
}
