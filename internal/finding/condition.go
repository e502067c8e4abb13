package finding

// The condition that says whether all of the render was applied, and its reasons.
const (
	ChangesAccepted = "ChangesAccepted"

	ReasonAccepted  = "Accepted"
	ReasonHeld      = "Held"
	ReasonRejected  = "Rejected"
	ReasonWouldHold = "WouldHold"
)

// The condition that says whether the function sees damage, and its reasons.
const (
	ResourcesSafe = "ResourcesSafe"

	ReasonNoRiskSeen = "NoRiskSeen"
	// ReasonHandedOver is NoRiskSeen, once the old XR of a hand-over may be deleted.
	ReasonHandedOver = "HandedOver"
	ReasonAtRisk     = "AtRisk"
	ReasonNotChecked = "NotChecked"
)

// MaxMessage is the length of a condition's message. It leaves room below 4 KiB for the count
// of what was left out.
const MaxMessage = 4000
