package policy

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// allows reports whether an entry lets a change through. If the finding prints the rendered
// value, the entry must spell it out.
func (p *Policy) allows(c *Change, printed bool) bool {
	if len(p.inInput)+len(p.inAnnotation) == 0 {
		return false
	}
	path := value.Format(value.FoldStringData(c.Path))
	return p.hasEntry(c.Policy, func(e Entry) bool {
		sameField := e.Target == path || e.Target == c.Target
		return sameField && matchGlob(p.call, e.Resource, c.Resource) && allowsValue(e, c, printed)
	})
}

func allowsValue(e Entry, c *Change, printed bool) bool {
	switch {
	case c.isDeletion():
		return true
	case c.isBlank():
		return e.Value == ""
	case c.Guard == finding.Passwords:
		// A standing entry would let a new password through on every render.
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

// AllowsDeletionByName reports whether an entry allows a deletion under some policy, and names
// its resource without a glob.
func (p *Policy) AllowsDeletionByName(resource string, under v1beta1.Policy) bool {
	exact := EntryFor(resource, TargetDelete, "")
	return p.hasEntry(under, func(e Entry) bool { return e == exact })
}

// Covers reports whether the entries allow what an offered one would, for a resource.
func (p *Policy) Covers(offered Entry, resource string) bool {
	return p.hasEntry(v1beta1.PolicyHold, func(e Entry) bool {
		return e.Target == offered.Target && e.Value == offered.Value && matchGlob(p.call, e.Resource, resource)
	})
}

func (p *Policy) hasEntry(under v1beta1.Policy, fits func(Entry) bool) bool {
	p.call.Checkpoint()
	if slices.ContainsFunc(p.inInput, fits) {
		return true
	}
	// A claim's author can set the annotation, so it never overrules Reject.
	return under != v1beta1.PolicyReject && slices.ContainsFunc(p.inAnnotation, fits)
}
