package preserve

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// A Result is the outcome of [Run].
type Result struct {
	// Response is what Crossplane gets: the corrected desired state, two conditions, and a
	// result for each condition that has changed and for each change that an entry lets through.
	Response *fnv1.RunFunctionResponse
	// Findings are the decisions behind it, the most urgent first. There are none if the
	// function could not do its work, which the response says in a Fatal result.
	Findings []Finding
}

// A Finding is one decision, as the JSON of the plan command has it. It never has a secret.
type Finding struct {
	// Resource is the composition resource name, or "composite" for the XR.
	Resource string  `json:"resource"`
	Guard    Guard   `json:"guard"`
	Outcome  Outcome `json:"outcome"`
	// Path is empty if the finding is about the whole resource.
	Path string `json:"path,omitempty"`
	// Rendered and Live are a scalar, or one of <blank>, <hidden>, <list>, <object> and <text>.
	// For a deletion they are kinds. Both are empty if the finding is no change of a value.
	Rendered string `json:"rendered,omitempty"`
	Live     string `json:"live,omitempty"`
	// Note is for people, and its words may change in any release.
	Note string `json:"note,omitempty"`
	// Allow is the entry that lets the change through, if there is one. It names this resource alone,
	// where a condition or a plan may offer one entry for several.
	Allow string `json:"allow,omitempty"`
}

// A Guard is the part of the function that made a finding.
type Guard string

// The guards.
const (
	// GuardApproval reads the entries of the input and of the XR's allow annotation.
	GuardApproval Guard = "approval"
	// GuardMoved keeps an object whose composition resource name has changed.
	GuardMoved Guard = "moved"
	// GuardAdoption hands resources over between XRs, and recovers them from a snapshot.
	GuardAdoption Guard = "adoption"
	// GuardGenerate makes the passwords that the input asks for.
	GuardGenerate Guard = "generate"
	// GuardDeletion decides on the resources that the render drops, and protects the XR.
	GuardDeletion Guard = "deletion"
	// GuardExternalName keeps external names.
	GuardExternalName Guard = "external_name"
	// GuardRegion keeps regions.
	GuardRegion Guard = "region"
	// GuardFields applies the input's fields rules.
	GuardFields Guard = "fields"
	// GuardProfile keeps safety catches, and the parts of an address besides its region and external name.
	GuardProfile Guard = "profile"
	// GuardPasswords keeps passwords, tokens, keys and certificates.
	GuardPasswords Guard = "passwords"
	// GuardProvider reports damage that shows in a provider's conditions.
	GuardProvider Guard = "provider"
)

// An Outcome is what became of a change.
type Outcome string

// The outcomes, the most urgent first.
const (
	// Invalid is an annotation that has no effect because it is wrong.
	Invalid Outcome = "invalid"
	// Rejected stops the pipeline.
	Rejected Outcome = "rejected"
	// Held waits until a person allows or reverts the change.
	Held Outcome = "held"
	// WouldHold is Held or Rejected under Audit, where the change passes.
	WouldHold Outcome = "would_hold"
	// Idle is an entry that allows nothing, while something waits: it is spent, or matches no resource.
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
	// Kept is a different value that gave way to the live one, and needs nobody.
	Kept Outcome = "kept"
	// WouldKeep is FirstSight, Filled or Kept under Audit, where the change passes.
	WouldKeep Outcome = "would_keep"
	// Passed is a change that no condition mentions.
	Passed Outcome = "passed"
)

// Waits reports whether a person must act, so that ChangesAccepted is False.
func (o Outcome) Waits() bool { return finding.Outcome(o).Waits() }

func publicFindings(findings []finding.Finding) []Finding {
	if len(findings) == 0 {
		return nil
	}
	public := make([]Finding, len(findings))
	for i, f := range findings {
		public[i] = Finding{
			Resource: f.Resource,
			Guard:    Guard(f.Guard),
			Outcome:  Outcome(f.Outcome),
			Path:     f.Path,
			Rendered: f.Rendered.String(),
			Live:     f.Live.String(),
			Note:     f.Explanation(),
			Allow:    f.Allow,
		}
	}
	return public
}
