package finding

import "strings"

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
	// Idle is an entry that allows nothing, while something waits.
	Idle Outcome = "idle"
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
	// WouldKeep is FirstSight, Filled or Kept under Audit.
	WouldKeep Outcome = "would_keep"
	// Passed is a change that no condition mentions.
	Passed Outcome = "passed"
)

// Outcomes lists every outcome, the most urgent first.
var Outcomes = []Outcome{Invalid, Rejected, Held, WouldHold, Idle, Risk, Warned, Allowed, Applied, FirstSight, Filled, Kept, WouldKeep, Passed}

// Words returns the outcome as a message spells it.
func (o Outcome) Words() string { return strings.ReplaceAll(string(o), "_", " ") }

// Waits reports whether a person must act.
func (o Outcome) Waits() bool { return o == Rejected || o == Held || o == WouldHold }

// NeedsPerson reports whether something waits, or an annotation or entry fails to let it through.
func (o Outcome) NeedsPerson() bool { return o.Waits() || o == Invalid || o == Idle }

// Passes reports whether the rendered value is applied because a policy or an entry says so.
func (o Outcome) Passes() bool { return o == Passed || o == Allowed || o == Warned }

// Keeps reports whether the live value stays, with or without waiting for a person.
func (o Outcome) Keeps() bool { return o == FirstSight || o == Filled || o == Kept || o.Waits() }
