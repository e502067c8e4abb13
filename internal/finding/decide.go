package finding

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/glob"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Change is a rendered value that is blank or differs from the live one.
type Change struct {
	Guard    Guard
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

func (c *Change) blank() bool { return c.Target != allow.Delete && value.Blank(c.Rendered) }

// Approvals are the allow entries of the input and of the XR's annotation.
type Approvals struct {
	Input, Annotation []allow.Entry
	// HalfMoves has the parts of an address whose entries do not count yet.
	HalfMoves map[Site]bool

	Call *limits.Call
}

const onlyTheInputAllows = ". Under Reject, only the step's input can allow it"

// Decide returns what becomes of a change.
func (a *Approvals) Decide(c Change) Finding {
	a.Call.At(c.Resource).Checkpoint()
	f := Finding{Resource: c.Resource, Guard: c.Guard, Outcome: byPolicy(&c), Path: value.Format(c.Path), Note: c.Effect, With: c.With, Ordinary: c.Ordinary}
	f.Live, f.Rendered = describe(c.Live, c.Secret), describe(c.Rendered, c.Secret)
	switch {
	case f.Outcome == Passed || !a.allowed(&c, &f):
	case a.HalfMoves[f.Site()] && f.Outcome.Keeps():
		f.Note += ". Its entry counts once the rest of the move is allowed too"
	default:
		f.Outcome = Allowed
	}
	if f.Outcome == Filled || f.Outcome == Kept {
		f.Note = c.Why
	}
	if f.Outcome == Kept && c.Policy == v1beta1.PolicyReject {
		f.Note += onlyTheInputAllows
	}
	// No entry lets a new password through.
	if f.Outcome.Waits() || f.Outcome == Kept && c.Guard != Passwords {
		f.Allow = entry(&c, &f)
		// No two resources share a name, and * for a deletion or a value would allow too much.
		f.Many = c.Target != allow.Delete && c.Guard != ExternalName && (Spelled(f.Rendered) || c.blank())
	}
	return f
}

func byPolicy(c *Change) Outcome {
	switch {
	case c.Policy == v1beta1.PolicyIgnore, c.Harmless && !c.blank():
		return Passed
	case c.Policy == v1beta1.PolicyWarn:
		return Warned
	case c.Policy == v1beta1.PolicyHold && c.Removal:
		return Held
	case c.Policy == v1beta1.PolicyReject && c.Removal:
		return Rejected
	case c.blank():
		return Filled
	case c.Policy == v1beta1.PolicyFill:
		return Passed
	case c.Routine:
		return Kept
	case c.Policy == v1beta1.PolicyReject:
		return Rejected
	}
	return Held
}

func (a *Approvals) allowed(c *Change, f *Finding) bool {
	if len(a.Input)+len(a.Annotation) == 0 {
		return false
	}
	rendered, scalar := value.Scalar(c.Rendered)
	path := value.Format(value.FoldStringData(c.Path))
	permits := func(e allow.Entry) bool {
		if e.Target != path && e.Target != c.Target || !glob.Match(a.Call, e.Resource, c.Resource) {
			return false
		}
		switch {
		case c.Target == allow.Delete:
			return true
		case c.blank():
			return e.Value == ""
		case c.Guard == Passwords:
			// A standing entry would let a new password through on every render.
			return false
		case e.Value == allow.Any && !Spelled(f.Rendered):
			return true
		}
		return scalar && (e.Value == rendered || c.Equivalent != nil && c.Equivalent(e.Value, rendered))
	}
	return a.some(c.Policy, permits)
}

// AllowsByName reports whether an entry allows a deletion, and names its resource without a glob.
func (a *Approvals) AllowsByName(c Change) bool {
	exact := allow.Entry{Resource: allow.Escape(c.Resource), Target: allow.Delete}
	return a.some(c.Policy, func(e allow.Entry) bool { return e == exact })
}

// Cover reports whether the entries allow what an offered one would, for a resource.
func (a *Approvals) Cover(offered allow.Entry, resource string) bool {
	return a.some(v1beta1.PolicyHold, func(e allow.Entry) bool {
		return e.Target == offered.Target && e.Value == offered.Value && glob.Match(a.Call, e.Resource, resource)
	})
}

func (a *Approvals) some(policy v1beta1.Policy, permits func(allow.Entry) bool) bool {
	a.Call.Checkpoint()
	// A claim's author can set the annotation, so it never overrules Reject.
	return slices.ContainsFunc(a.Input, permits) || policy != v1beta1.PolicyReject && slices.ContainsFunc(a.Annotation, permits)
}

func entry(c *Change, f *Finding) string {
	to := f.Rendered
	if c.blank() {
		to = ""
	} else if !Spelled(to) {
		to = allow.Any
	}
	return allow.For(c.Resource, cmp.Or(c.Target, f.Path), to)
}
