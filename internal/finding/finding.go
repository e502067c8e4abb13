package finding

import (
	"cmp"
	"slices"
	"strings"
)

// Composite is what rules and findings call the XR.
const Composite = "composite"

// A Guard is the stage that made a finding. Its values are metric labels.
type Guard string

// The guards.
const (
	Approval     Guard = "approval"
	Moved        Guard = "moved"
	Adoption     Guard = "adoption"
	Generate     Guard = "generate"
	Deletion     Guard = "deletion"
	ExternalName Guard = "external_name"
	Region       Guard = "region"
	Fields       Guard = "fields"
	Profile      Guard = "profile"
	Passwords    Guard = "passwords"
	Provider     Guard = "provider"
)

// Guards lists every guard.
var Guards = []Guard{Approval, Moved, Adoption, Generate, Deletion, ExternalName, Region, Fields, Profile, Passwords, Provider}

// An Outcome is what became of a change. Its values are metric labels.
type Outcome string

// The outcomes.
const (
	// Invalid is an annotation that has no effect because it is wrong.
	Invalid Outcome = "invalid"
	// Rejected stops the pipeline.
	Rejected Outcome = "rejected"
	// Held waits until a person allows or reverts the change.
	Held Outcome = "held"
	// WouldHold is Held or Rejected under Audit.
	WouldHold Outcome = "would_hold"
	// Risk is damage that the function sees and cannot prevent.
	Risk Outcome = "risk"
	// Warned passes, and is reported.
	Warned Outcome = "warned"
	// Allowed passes because of an allow entry.
	Allowed Outcome = "allowed"
	// Applied is a move, a step of an adoption, a new password, a rotation, a renewal or a Usage.
	Applied Outcome = "applied"
	// FirstSight is a new value that waits for the next render to repeat it.
	FirstSight Outcome = "first_sight"
	// Filled is a blank that got the live value.
	Filled Outcome = "filled"
	// Kept is a different value that was replaced, and needs nobody.
	Kept Outcome = "kept"
	// WouldKeep is Filled or Kept under Audit.
	WouldKeep Outcome = "would_keep"
	// Passed is a change that no condition mentions.
	Passed Outcome = "passed"
)

// Outcomes lists every outcome, the most urgent first.
var Outcomes = []Outcome{Invalid, Rejected, Held, WouldHold, Risk, Warned, Allowed, Applied, FirstSight, Filled, Kept, WouldKeep, Passed}

// Words returns the outcome as a message spells it.
func (o Outcome) Words() string { return strings.ReplaceAll(string(o), "_", " ") }

// Waits reports whether a person must act.
func (o Outcome) Waits() bool { return o == Rejected || o == Held || o == WouldHold }

// Keeps reports whether the live value stays.
func (o Outcome) Keeps() bool { return o == FirstSight || o == Filled || o == Kept || o.Waits() }

// A Finding is one decision. All of it is safe to print.
type Finding struct {
	Resource string  `json:"resource"`
	Guard    Guard   `json:"guard"`
	Outcome  Outcome `json:"outcome"`
	// Path is empty if the finding is about the whole resource.
	Path string `json:"path,omitempty"`
	// Rendered and Live are a scalar, or a description in angle brackets.
	Rendered string `json:"rendered,omitempty"`
	Live     string `json:"live,omitempty"`
	// Note explains the finding, or says what the change does if it passes.
	Note string `json:"note,omitempty"`
	// Allow is the entry that lets the change through.
	Allow string `json:"allow,omitempty"`

	// WaitsWith is the resource whose deletion this one waits with.
	WaitsWith string `json:"-"`
	// Many is true if the entry, with * for the resource, may be offered for all such findings.
	Many bool `json:"-"`
	// Ordinary is true of a warning that is no reason for alarm.
	Ordinary bool `json:"-"`
	// Earlier is true of a change that Audit has let through. Its note is what was said then.
	Earlier bool `json:"-"`
	// HandedOver is true of the finding that an old XR may be deleted.
	HandedOver bool `json:"-"`
}

// A Site is what a finding is about.
type Site struct{ Resource, Path string }

// Site returns the finding's.
func (f Finding) Site() Site { return Site{f.Resource, f.Path} }

// Remark reports whether the finding is no change of a value, so that its note
// says it all.
func (f Finding) Remark() bool { return f.Live == "" && f.Outcome != Kept && f.Outcome != WouldKeep }

// Deleted starts the note of a drop that deletes something.
const Deleted = "the resource is deleted"

// Drop reports whether the finding is of a resource that the render leaves out.
func (f Finding) Drop() bool { return f.Guard == Deletion && f.Rendered == Blank }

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

// Sorted returns the findings once each, the most urgent first.
func Sorted(findings []Finding) []Finding {
	slices.SortFunc(findings, compare)
	return slices.Compact(findings)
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
