// Package report turns findings into conditions and results.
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

// Condition types and reasons.
const (
	ChangesAccepted = "ChangesAccepted"
	reasonAccepted  = "Accepted"
	reasonHeld      = "Held"
	reasonRejected  = "Rejected"
	reasonWouldHold = "WouldHold"

	ResourcesSafe    = "ResourcesSafe"
	reasonNoRiskSeen = "NoRiskSeen"
	// ReasonHandedOver is NoRiskSeen, once the old XR of a hand-over may be deleted.
	ReasonHandedOver = "HandedOver"
	reasonAtRisk     = "AtRisk"
	reasonNotChecked = "NotChecked"
)

// noTTL keeps passwords out of Crossplane's response cache on disk.
const noTTL = 0

// Response returns a response with the conditions, and a result for each one that has news for the XR.
func Response(req *fnv1.RunFunctionRequest, findings []finding.Finding) *fnv1.RunFunctionResponse {
	rsp, observed := response.To(req, noTTL), req.GetObserved()
	risks := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Outcome != finding.Risk })
	changes := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Outcome == finding.Risk || f.Outcome == finding.Passed })
	has := func(o finding.Outcome) bool {
		return slices.ContainsFunc(changes, func(f finding.Finding) bool { return f.Outcome == o })
	}

	status, reason, severity, heading := fnv1.Status_STATUS_CONDITION_FALSE, reasonAccepted, fnv1.Severity_SEVERITY_WARNING, ""
	switch {
	case has(finding.Rejected):
		reason, heading = reasonRejected, "Nothing is applied. Revert each rejected change, or add its entry to allow in the step's input."
	case slices.ContainsFunc(changes, func(f finding.Finding) bool {
		return f.Outcome == finding.Held && (f.Guard != finding.Adoption || f.Allow != "")
	}):
		reason, heading = reasonHeld, "Revert each held change, or add its entry to the annotation "+policy.AllowAnnotation+"."
	case has(finding.Held) && !has(finding.WouldHold):
		reason = reasonHeld // Each line says what to do.
	case has(finding.WouldHold):
		reason, heading = reasonWouldHold, "Audit mode: these changes were applied, but Enforce would stop them. Each stays listed until its entry is allowed."
	default:
		status = fnv1.Status_STATUS_CONDITION_TRUE
		if !slices.ContainsFunc(changes, alarming) {
			severity = fnv1.Severity_SEVERITY_NORMAL
		}
	}
	xr := resource.Object{Body: observed.GetComposite().GetResource()}
	accepted := condition(ChangesAccepted, status, reason, message(heading, changes, historyOf(xr)))
	safe, danger := safety(risks, changes)
	rsp.Conditions = []*fnv1.Condition{accepted, safe}

	// Every result becomes an event, on every reconcile.
	announce := func(c *fnv1.Condition, severity fnv1.Severity) {
		if c.GetMessage() != "" && c.GetMessage() != xr.Condition(c.GetType()).Message {
			rsp.Results = append(rsp.Results, result(c, severity))
		}
	}
	announce(safe, danger)
	if reason == reasonRejected {
		// Crossplane drops the results that follow a Fatal one.
		rsp.Results = append(rsp.Results, result(accepted, fnv1.Severity_SEVERITY_FATAL))
	} else {
		announce(accepted, severity)
	}
	return rsp
}

func safety(risks, changes []finding.Finding) (*fnv1.Condition, fnv1.Severity) {
	if len(risks) > 0 {
		return condition(ResourcesSafe, fnv1.Status_STATUS_CONDITION_FALSE, reasonAtRisk, message("", risks, history{})), fnv1.Severity_SEVERITY_WARNING
	}
	reason, done := reasonNoRiskSeen, slices.DeleteFunc(slices.Clone(changes), func(f finding.Finding) bool { return !f.HandedOver })
	if len(done) > 0 {
		reason = ReasonHandedOver
	}
	return condition(ResourcesSafe, fnv1.Status_STATUS_CONDITION_TRUE, reason, message("", done, history{})), fnv1.Severity_SEVERITY_NORMAL
}

func alarming(f finding.Finding) bool {
	return f.Outcome == finding.Invalid || f.Outcome == finding.Warned && !f.Ordinary
}

// Failure returns the response that stops the pipeline because the function could not do its work.
func Failure(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	accepted := condition(ChangesAccepted, fnv1.Status_STATUS_CONDITION_FALSE, reasonRejected, clip(err.Error(), maxMessage))
	rsp := response.To(req, noTTL)
	rsp.Conditions = []*fnv1.Condition{accepted, condition(ResourcesSafe, fnv1.Status_STATUS_CONDITION_UNKNOWN, reasonNotChecked, "")}
	rsp.Results = []*fnv1.Result{result(accepted, fnv1.Severity_SEVERITY_FATAL)}
	return rsp
}

// FailureOf returns the error that [Failure] made a response of, and nil for any other response.
func FailureOf(rsp *fnv1.RunFunctionResponse) error {
	for _, c := range rsp.GetConditions() {
		if c.GetType() == ResourcesSafe && c.GetReason() == reasonNotChecked {
			return errors.New(rsp.GetResults()[0].GetMessage())
		}
	}
	return nil
}

func condition(conditionType string, status fnv1.Status, reason, message string) *fnv1.Condition {
	c := &fnv1.Condition{Type: conditionType, Status: status, Reason: reason, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
	if message != "" {
		c.Message = &message
	}
	return c
}

func result(c *fnv1.Condition, severity fnv1.Severity) *fnv1.Result {
	return &fnv1.Result{Severity: severity, Reason: new(c.GetReason()), Message: c.GetMessage(), Target: c.GetTarget().Enum()}
}
