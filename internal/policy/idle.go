package policy

import (
	"github.com/functionpreserve/function-preserve/internal/finding"
)

// mostIdleEntries leaves a message room for what waits.
const mostIdleEntries = 10

// A Candidate is a resource that an entry may have been meant for.
type Candidate struct {
	Key   string
	Spent Spent
	// Waits is true if one of its changes does.
	Waits bool
}

// IdleEntries names the entries that somebody may be counting on while a change waits.
func (p *Policy) IdleEntries(resources []Candidate) (findings []finding.Finding) {
	for i, e := range p.entries {
		if len(findings) == mostIdleEntries {
			break
		}
		why := p.whyIdle(e, resources)
		if why == "" {
			continue
		}
		name := e.Head()
		if i < len(p.inInput) {
			name += " in the step's input"
		}
		findings = append(findings, finding.Finding{
			Resource: finding.Composite, Guard: finding.Approval, Outcome: finding.Idle, Note: "the entry " + name + " " + why,
		})
	}
	return findings
}

// whyIdle returns "" for an entry that counts, or that is only spent where nothing waits.
func (p *Policy) whyIdle(e Entry, resources []Candidate) string {
	if e.deletesByGlob() {
		return "allows nothing, because a glob never deletes"
	}
	id, matches := e.id(), false
	for _, r := range resources {
		if !p.isFor(e, r.Key) {
			continue
		}
		matches = true
		switch {
		case r.Waits && r.Spent.hasUsed(id):
			return "is spent for " + r.Key + ", because it has been used"
		case r.Waits && r.Spent.Unknown:
			return "is spent for " + r.Key + ", whose record of spent entries is damaged or incomplete"
		case r.Waits && r.Spent.has(id):
			return "is spent for " + r.Key + ", because it was there before that resource or its record"
		}
	}
	if !matches {
		return "matches no resource"
	}
	return ""
}
