package policy

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Change is a rendered value that is blank or differs from the live one. A guard says what it
// knows of the change, and [Policy.Judge] says what the user's policies and entries make of that.
type Change struct {
	Guard finding.Guard
	// Policy is what the resource's rules give that guard.
	Policy v1beta1.Policy
	// Effect says what happens if the change passes.
	Effect string
	// WhyKept explains a live value that stays without anybody's attention.
	WhyKept string

	// The fields from Resource to HasArrived are filled in by diff.Node.Complete.
	Resource string
	Path     value.Path
	Node     finding.Node
	// For a deletion, Rendered and Live are the kinds.
	Rendered, Live *structpb.Value
	// Secret values are never printed.
	Secret bool
	// Spent is the resource's record.
	Spent Spent
	// HasArrived is true if the live object has the rendered value already, and Live is from elsewhere,
	// such as its status.
	HasArrived bool

	// Target is the allow entry's own word for the path, if it has one, such as "region".
	Target string
	// Equivalent compares an entry's value with the rendered one. Optional.
	Equivalent func(a, b string) bool

	// Routine is a different value that Hold and Reject replace without waiting, as for a random password.
	Routine bool
	// Removal is a blank that Hold and Reject treat as a different value, and do not just fill.
	Removal bool
	// Incomplete is a part of a move whose other parts wait, so that its entry does not count yet.
	Incomplete bool
	// HasFirstSight is true if a credential at or below the path stays for one render.
	HasFirstSight bool
	// NeverAllowed is a change that no entry lets through.
	NeverAllowed bool

	// Deletes, WaitsWith and Ordinary are those of the finding.
	Deletes   bool
	WaitsWith string
	Ordinary  bool
}

// continues reports whether this is the very change that an entry has just let through. A removed
// external name would otherwise come back from the provider's status. Another value there ends it.
func (c *Change) continues(id string) bool {
	overruled, isInUse := c.Spent.InUse[id]
	return isInUse && c.HasArrived && (overruled == "" || overruled == c.overrules())
}

// overrules returns a digest of the value that would undo a change which has arrived, or "".
func (c *Change) overrules() string {
	if !c.HasArrived || c.Secret {
		return ""
	}
	text, _ := value.Scalar(c.Live)
	return digest(text)
}

// entryPath is the path as a parsed entry has it.
func (c *Change) entryPath() string { return value.Format(value.FoldStringData(c.Path)) }

func (c *Change) isDeletion() bool { return c.Target == TargetDelete }

func (c *Change) isBlank() bool { return !c.isDeletion() && value.Blank(c.Rendered) }

// Judge returns what becomes of a change. The guard's policy gives an outcome, and an allow entry
// may then let the change through.
func (p *Policy) Judge(c Change) finding.Finding {
	p.call.At(c.Resource).Checkpoint()
	f := finding.Finding{
		Resource:  c.Resource,
		Guard:     c.Guard,
		Outcome:   outcomeWithoutEntries(&c),
		Path:      value.Format(c.Path),
		Rendered:  finding.Describe(c.Rendered, c.Secret),
		Live:      finding.Describe(c.Live, c.Secret),
		Note:      c.Effect,
		Deletes:   c.Deletes,
		WaitsWith: c.WaitsWith,
		Ordinary:  c.Ordinary,
	}
	if f.Outcome == finding.Passed {
		return f
	}

	if c.NeverAllowed {
		// Under Audit it passes all the same, and a line stays in the condition only if it has an entry.
		if p.Audit() {
			p.offerEntry(&f, &c)
		}
		return f
	}

	if ids := p.approvalsOf(&c, f.Rendered.IsLiteral()); ids != nil {
		waitsForOtherEntries := c.Incomplete && f.Outcome.Keeps()
		if !waitsForOtherEntries {
			return p.allowed(f, &c, ids)
		}
		f.Note += ". Its entry counts once the rest of the move is allowed too"
	}

	switch f.Outcome {
	case finding.Filled:
		f.Note = c.WhyKept
	case finding.Kept:
		f.Note = c.WhyKept
		if c.Policy == v1beta1.PolicyReject {
			f.Note += finding.OnlyTheInputAllows
		}
		// No entry lets a new password through: that takes a rotation.
		if c.Guard != finding.Passwords {
			p.offerEntry(&f, &c)
		}
	case finding.Held, finding.Rejected:
		p.offerEntry(&f, &c)
	default:
	}
	return f
}

// allowed returns the finding of a change that has its entries.
func (p *Policy) allowed(f finding.Finding, c *Change, ids []string) finding.Finding {
	if c.HasFirstSight && f.Outcome.Waits() && !p.Audit() {
		// The entry would be spent on a new host, and the password that goes with it would then wait.
		f.Outcome, f.Note = finding.FirstSight, "its entry counts on the next render, which shows whether a credential in it has changed too"
		return f
	}
	f.Outcome = finding.Allowed
	f.Grant = &finding.Grant{IDs: ids, Continues: slices.ContainsFunc(ids, c.continues), Overrules: c.overrules(), Node: c.Node}
	return f
}

// outcomeWithoutEntries is the table of policies in docs/input.md.
func outcomeWithoutEntries(c *Change) finding.Outcome {
	switch c.Policy {
	case v1beta1.PolicyIgnore:
		return finding.Passed
	case v1beta1.PolicyWarn:
		return finding.Warned
	case v1beta1.PolicyFill:
		if c.isBlank() {
			return finding.Filled
		}
		return finding.Passed
	case v1beta1.PolicyReject:
		return waitingOutcome(c, finding.Rejected)
	default:
		return waitingOutcome(c, finding.Held)
	}
}

// waitingOutcome is for Hold and Reject, under which only a change that somebody may have meant waits.
func waitingOutcome(c *Change, waits finding.Outcome) finding.Outcome {
	switch {
	case c.Removal:
		return waits
	case c.isBlank():
		return finding.Filled
	case c.Routine:
		return finding.Kept
	}
	return waits
}

// offerEntry gives a finding the entry that would allow its change.
func (p *Policy) offerEntry(f *finding.Finding, c *Change) {
	to := AnyValue
	switch {
	case c.isDeletion(), c.isBlank():
		to = ""
	case f.Rendered.IsLiteral():
		to = f.Rendered.Text
	}
	entry := EntryFor(c.Resource, cmp.Or(c.Target, c.entryPath()), to)
	f.Allow = p.Offer(entry, c.Spent).String()
	// No two resources share a name, a glob never deletes, and * for a value would allow too much.
	if c.Guard != finding.ExternalName && !c.isDeletion() && to != AnyValue {
		f.AllowAll = p.Offer(entry.ForAll(), c.Spent).String()
	}
}
