package policy

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// HasEntries reports whether the input or the annotation has any, or may have.
func (p *Policy) HasEntries() bool {
	return len(p.entries) > 0 || p.annotationError != nil
}

// entriesUnder returns those that count under a policy. A claim's author can set the annotation, so
// that never overrules Reject.
func (p *Policy) entriesUnder(policy v1beta1.Policy) []Entry {
	p.call.Checkpoint()
	if policy == v1beta1.PolicyReject {
		return p.inInput
	}
	return p.entries
}

// isFor reports whether an entry is for a resource. A glob never deletes, because it also matches
// the resources that its author did not think of.
func (p *Policy) isFor(e Entry, resource string) bool {
	return matchGlob(p.call, e.Resource, resource) && !e.deletesByGlob()
}

// approvalsOf returns the IDs of the entries that let a change through. All of them are used by it,
// or one would be left for the next change. If the finding prints the rendered value, an entry must
// spell it out.
func (p *Policy) approvalsOf(c *Change, printed bool) (ids []string) {
	if !p.HasEntries() {
		return nil
	}
	path := c.entryPath()
	for _, e := range p.entriesUnder(c.Policy) {
		isSameField := e.Target == path || e.Target == c.Target
		if !isSameField || !p.isFor(e, c.Resource) || !allowsValue(e, c, printed) {
			continue
		}
		if id := e.id(); !c.Spent.has(id) || c.continues(id) {
			ids = append(ids, id)
		}
	}
	return sortedSet(ids)
}

func allowsValue(e Entry, c *Change, printed bool) bool {
	switch {
	case c.isDeletion():
		return true
	case c.isBlank():
		return e.Value == ""
	case c.Guard == finding.Passwords:
		// Nobody could tell which of a template's random passwords it would let through.
		return false
	case e.Value == AnyValue && !printed:
		return true
	}
	rendered, scalar := value.Scalar(c.Rendered)
	switch {
	case !scalar:
		return false
	case e.Value == rendered:
		return true
	}
	return c.Equivalent != nil && c.Equivalent(e.Value, rendered)
}

// AllowsDeletion reports whether an entry that is not spent allows a deletion under some policy.
func (p *Policy) AllowsDeletion(resource string, spent Spent, under v1beta1.Policy) bool {
	return p.approvalsOf(&Change{Resource: resource, Target: TargetDelete, Spent: spent, Policy: under}, false) != nil
}

// Offer gives an entry a number above those that are spent for a resource.
func (p *Policy) Offer(offered Entry, spent Spent) Entry {
	if spent.IsEmpty() {
		return offered
	}
	for _, e := range p.entries {
		p.call.Checkpoint()
		if e.Resource == offered.Resource && e.allowsTheSame(offered) && spent.has(e.id()) {
			offered.Repeats = max(offered.Repeats, e.Repeats+1)
		}
	}
	// An entry that has just been removed is still in the record.
	for spent.lists(offered.id()) {
		p.call.Checkpoint()
		offered.Repeats++
	}
	return offered
}

// Covers reports whether the entries allow what an offered one would, for a resource. Those with a
// lower number were spent when it was offered.
func (p *Policy) Covers(offered Entry, resource string, spent Spent) bool {
	p.call.Checkpoint()
	covers := func(e Entry) bool {
		wasSpent := e.Resource == offered.Resource && e.Repeats < offered.Repeats
		return e.allowsTheSame(offered) && p.isFor(e, resource) && !wasSpent && !spent.has(e.id())
	}
	return slices.ContainsFunc(p.entries, covers)
}
