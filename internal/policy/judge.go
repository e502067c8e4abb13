package policy

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Change is a rendered value that is blank or differs from the live one.
type Change struct {
	Guard    finding.Guard
	Resource string
	Path     value.Path
	Policy   v1beta1.Policy

	// Rendered and Live are the values. For a deletion they are the kinds.
	Rendered, Live *structpb.Value
	// Secret values are never printed.
	Secret bool

	// Target is the allow entry's own word for the path, if it has one.
	Target string
	// Equivalent compares an entry's value with the rendered one. Optional.
	Equivalent func(a, b string) bool

	// Effect says what happens if the change passes.
	Effect string
	// Why explains a live value that stays without anybody's attention.
	Why string

	// Routine is a different value that Hold and Reject replace without ado.
	Routine bool
	// Removal is a blank that Hold and Reject treat as a different value.
	Removal bool
	// Harmless is a different value that passes under every policy.
	Harmless bool

	// With and Ordinary are those of the finding.
	With     string
	Ordinary bool
}

func (c *Change) blank() bool { return c.Target != TargetDelete && value.Blank(c.Rendered) }

// Approvals are the allow entries of the input and of the XR's annotation.
type Approvals struct {
	Input, Annotation []Entry
	// HalfMoves has the parts of an address whose entries do not count yet.
	HalfMoves map[finding.Site]bool

	Call *limits.Call
}

// Decide returns what becomes of a change.
func (a *Approvals) Decide(c Change) finding.Finding {
	a.Call.At(c.Resource).Checkpoint()
	f := finding.Finding{Resource: c.Resource, Guard: c.Guard, Outcome: byPolicy(&c), Path: value.Format(c.Path), Note: c.Effect, With: c.With, Ordinary: c.Ordinary}
	f.Live, f.Rendered = finding.Describe(c.Live, c.Secret), finding.Describe(c.Rendered, c.Secret)
	switch {
	case f.Outcome == finding.Passed || !a.allowed(&c, &f):
	case a.HalfMoves[f.Site()] && f.Outcome.Keeps():
		f.Note += ". Its entry counts once the rest of the move is allowed too"
	default:
		f.Outcome = finding.Allowed
	}
	if f.Outcome == finding.Filled || f.Outcome == finding.Kept {
		f.Note = c.Why
	}
	if f.Outcome == finding.Kept && c.Policy == v1beta1.PolicyReject {
		f.Note += finding.OnlyTheInputAllows
	}
	// No entry lets a new password through.
	if f.Outcome.Waits() || f.Outcome == finding.Kept && c.Guard != finding.Passwords {
		f.Allow = entry(&c, &f)
		// No two resources share a name, and * for a deletion or a value would allow too much.
		f.Many = c.Target != TargetDelete && c.Guard != finding.ExternalName && (finding.Spelled(f.Rendered) || c.blank())
	}
	return f
}

func byPolicy(c *Change) finding.Outcome {
	switch {
	case c.Policy == v1beta1.PolicyIgnore, c.Harmless && !c.blank():
		return finding.Passed
	case c.Policy == v1beta1.PolicyWarn:
		return finding.Warned
	case c.Policy == v1beta1.PolicyHold && c.Removal:
		return finding.Held
	case c.Policy == v1beta1.PolicyReject && c.Removal:
		return finding.Rejected
	case c.blank():
		return finding.Filled
	case c.Policy == v1beta1.PolicyFill:
		return finding.Passed
	case c.Routine:
		return finding.Kept
	case c.Policy == v1beta1.PolicyReject:
		return finding.Rejected
	}
	return finding.Held
}

func (a *Approvals) allowed(c *Change, f *finding.Finding) bool {
	if len(a.Input)+len(a.Annotation) == 0 {
		return false
	}
	rendered, scalar := value.Scalar(c.Rendered)
	path := value.Format(value.FoldStringData(c.Path))
	permits := func(e Entry) bool {
		if e.Target != path && e.Target != c.Target || !matchGlob(a.Call, e.Resource, c.Resource) {
			return false
		}
		switch {
		case c.Target == TargetDelete:
			return true
		case c.blank():
			return e.Value == ""
		case c.Guard == finding.Passwords:
			// A standing entry would let a new password through on every render.
			return false
		case e.Value == AnyValue && !finding.Spelled(f.Rendered):
			return true
		}
		return scalar && (e.Value == rendered || c.Equivalent != nil && c.Equivalent(e.Value, rendered))
	}
	return a.some(c.Policy, permits)
}

// AllowsByName reports whether an entry allows a deletion, and names its resource without a glob.
func (a *Approvals) AllowsByName(c Change) bool {
	exact := Entry{Resource: EscapeGlob(c.Resource), Target: TargetDelete}
	return a.some(c.Policy, func(e Entry) bool { return e == exact })
}

// Cover reports whether the entries allow what an offered one would, for a resource.
func (a *Approvals) Cover(offered Entry, resource string) bool {
	return a.some(v1beta1.PolicyHold, func(e Entry) bool {
		return e.Target == offered.Target && e.Value == offered.Value && matchGlob(a.Call, e.Resource, resource)
	})
}

func (a *Approvals) some(setting v1beta1.Policy, permits func(Entry) bool) bool {
	a.Call.Checkpoint()
	// A claim's author can set the annotation, so it never overrules Reject.
	return slices.ContainsFunc(a.Input, permits) || setting != v1beta1.PolicyReject && slices.ContainsFunc(a.Annotation, permits)
}

func entry(c *Change, f *finding.Finding) string {
	to := f.Rendered
	if c.blank() {
		to = ""
	} else if !finding.Spelled(to) {
		to = AnyValue
	}
	return EntryFor(c.Resource, cmp.Or(c.Target, f.Path), to)
}
