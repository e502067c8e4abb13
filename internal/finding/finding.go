// Package finding is what the function has to say. Conditions, events, metrics and the plan
// are all made from the findings of a call.
//
// Code reads a finding's fields, and never the words of its note. What a later call must read
// back from a condition is a [Line].
package finding

import (
	"cmp"
	"slices"
	"strings"
)

// Composite is what rules and findings call the XR.
const Composite = "composite"

// A Finding is one decision. All of it is safe to print.
type Finding struct {
	Resource string
	Guard    Guard
	Outcome  Outcome
	// Path is empty if the finding is about the whole resource.
	Path string
	// For a deletion, Rendered and Live are kinds.
	Rendered Value
	Live     Value

	// Note explains the finding, or says what the change does if it passes. Print [Finding.Explanation].
	Note string
	// Deletes is true of a drop that deletes something. Note then has only what there is to add.
	Deletes bool

	// Allow is the entry that lets the change through. AllowAll is that with * for the resource,
	// if it may be offered for all the resources that have the same change.
	Allow    string
	AllowAll string
	// Grant is nil unless the change is allowed.
	Grant *Grant

	// WaitsWith is the resource whose deletion this one waits with.
	WaitsWith string
	// Ordinary is true of a warning that is no reason for alarm.
	Ordinary bool
	// HandedOver is true of the finding that an old XR may be deleted.
	HandedOver bool
	// Remembered is true of a change that Audit has let through in an earlier call. Resource
	// has all the names of its line, and Note is that line.
	Remembered bool
}

// A Site is what a finding is about.
type Site struct{ Resource, Path string }

// Site returns what the finding is about.
func (f Finding) Site() Site { return Site{f.Resource, f.Path} }

// Explanation returns the note as people read it.
func (f Finding) Explanation() string {
	if f.Deletes {
		return "the resource is deleted" + f.Note
	}
	return f.Note
}

// IsRemark reports whether the finding is no change of a value, so that its note says it all.
func (f Finding) IsRemark() bool {
	return f.Live == Value{} && f.Outcome != Kept && f.Outcome != WouldKeep
}

// IsDrop reports whether the finding is of a resource that the render leaves out.
func (f Finding) IsDrop() bool { return f.Guard == Deletion && f.Rendered.Form == Blank }

// Any reports whether one of the findings has an outcome.
func Any(findings []Finding, outcome Outcome) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Outcome == outcome })
}

// Waiting reports whether a person must act on any of the findings.
func Waiting(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Outcome.Waits() })
}

// OnlyTheInputAllows ends the note of a change under Reject that does not stop the pipeline.
const OnlyTheInputAllows = ". Under Reject, only the step's input can allow it"

// UnderAudit returns the finding as Audit has it. Unless its edit is applied, it says what would
// happen, and it never stops the pipeline.
func (f Finding) UnderAudit(applied bool) Finding {
	switch {
	case applied && f.Outcome == Rejected:
		f.Outcome = Held
		f.Note += OnlyTheInputAllows
	case applied:
		return f
	case f.Outcome.Waits():
		f.Outcome = WouldHold
	case f.Outcome.Keeps():
		f.Outcome = WouldKeep
	}
	return f
}

// Concealed returns the finding without its values. It offers no entry that would spell one out.
func (f Finding) Concealed() Finding {
	if f.Live.IsLiteral() {
		f.Live = Value{Form: Hidden}
	}
	if !f.Rendered.IsLiteral() {
		return f
	}
	if field, _, offered := strings.Cut(f.Allow, "="+f.Rendered.Text); offered {
		f.Note += ". Its entry is " + field + "= and the rendered value"
	}
	f.Rendered, f.Allow, f.AllowAll = Value{Form: Hidden}, "", ""
	return f
}

// Sorted returns the findings once each, the most urgent first.
func Sorted(findings []Finding) []Finding {
	slices.SortFunc(findings, compare)
	return slices.Compact(findings)
}

// WithIdle puts the findings about idle entries in their place among sorted ones.
func WithIdle(findings, idle []Finding) []Finding {
	at := slices.IndexFunc(findings, func(f Finding) bool { return !f.Outcome.NeedsPerson() })
	if at < 0 {
		at = len(findings)
	}
	return slices.Insert(findings, at, Sorted(idle)...)
}

func compare(a, b Finding) int {
	if a.Outcome != b.Outcome {
		return slices.Index(Outcomes, a.Outcome) - slices.Index(Outcomes, b.Outcome)
	}
	if a.Resource != b.Resource {
		return cmp.Compare(a.Resource, b.Resource)
	}
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Guard, b.Guard), cmp.Compare(a.Note, b.Note), cmp.Compare(a.Allow, b.Allow))
}
