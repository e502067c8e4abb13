package edit

import "github.com/functionpreserve/function-preserve/internal/finding"

// appliesUnderAudit is true of moved, generate and adoption, which work in both modes. A resource
// with a stand-in has a predecessor's name and secrets only because the guards keep them.
func (e *Edit) appliesUnderAudit() bool {
	switch e.Action {
	case move, supply, name, Await, SetNotReady, PinStatus:
		return true
	default:
		hasStandIn := e.Resource != nil && e.Resource.HasStandIn
		return e.EvenUnderAudit || hasStandIn
	}
}

// comesTrueUnderAudit reports whether what a finding says happens under Audit too. A finding may
// be reported apart from its edit.
func (l *List) comesTrueUnderAudit(e *Edit, f finding.Finding) bool {
	if r := l.set.Get(f.Resource); r != nil && r.HasStandIn {
		return true
	}
	return e.appliesUnderAudit() || f.Guard == finding.Adoption
}
