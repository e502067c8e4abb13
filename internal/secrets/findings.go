package secrets

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// reportSecret says what became of a secret, once for each string that has it.
func (w *Writer) reportSecret(s *secret) {
	dec := w.decisions[s]
	held := s.firstThatDiffers()
	if stay, _ := w.staysWith(held.Node); dec.verdict == waits && dec.why != "" && !stay.Outcome.Waits() {
		w.edits.Report(remark(held.Node, finding.Held, dec.why))
	}
	reported := map[*diff.Node]bool{held.Node: dec.verdict == waits}
	for _, at := range s.sites() {
		o, decided := w.outcomes[at]
		if _, stays := w.staysWith(at.Node); stays || !decided || reported[at.Node] {
			continue
		}
		if findings := w.findingsAt(s, at, o); findings != nil {
			reported[at.Node] = true
			w.edits.Report(findings...)
		}
	}
}

func (s *secret) firstThatDiffers() *site {
	for _, at := range s.places {
		if at.differs() {
			return at
		}
	}
	return s.places[0]
}

func (w *Writer) findingsAt(s *secret, at *site, o outcome) (findings []finding.Finding) {
	dec := w.decisions[s]
	disagrees := dec.lender != nil && at.role == s.role() && o.value == at.live.Value && o.value != dec.value && dec.value != s.rendered
	if disagrees && dec.verdict != waits && !dec.renewing && !at.Resource.IsComposite {
		findings = append(findings, remark(at.Node, finding.Risk, "its live value disagrees with that at "+dec.lender.Resource.Key+" "+value.Format(dec.lender.Path())+
			", though both are rendered from one value. Correct the wrong one, or rotate them"))
	}
	switch {
	case at.placeholder:
		return append(findings, w.ofPlaceholder(s, at, o)...)
	case o.rotated && at.isCredential() && dec.verdict == rotated:
		return append(findings, remark(at.Node, finding.Applied, dec.why))
	case o.rotated && at.isCredential():
		return append(findings, remark(at.Node, finding.Applied, "rotated"))
	case dec.verdict == arrives && at.before.passesAtOnce():
		return append(findings, remark(at.Node, finding.Applied, "it changes at once, because the template has read it back before. "+
			"If it is now random on every render, remove the annotation "+resource.AnnotationSeen+" from this resource"))
	case dec.verdict == arrives && at.role == password && at.differs():
		return append(findings, remark(at.Node, finding.Warned, dec.why))
	case !dec.verdict.keeps(), o.value == s.rendered:
		return findings
	case dec.verdict == asked && s.role().isTokenOrUnnamed(), dec.verdict == asked && s.role() == userName:
		return append(findings, w.firstSightAt(at, dec))
	}
	why := dec.why
	if at.Node != s.places[0].Node || dec.verdict == waits {
		why = "a copy of a value that stays"
	}
	return append(findings, w.judgePassword(w.policy, at, policy.Change{WhyKept: why, Live: structpb.NewStringValue(o.value)}))
}

// firstSightAt lets a fields rule speak at once, since Audit never gets further than this.
func (w *Writer) firstSightAt(at *site, dec *decision) finding.Finding {
	if at.Rule != nil && at.differs() && dec.answer == firstSight {
		if f := w.judgeRule(w.policy, at.Node); f.Outcome.Waits() {
			return f
		}
	}
	return remark(at.Node, finding.FirstSight, dec.why)
}

// ofPlaceholder reports a new password, and lists each placeholder outside a Secret or password field.
func (w *Writer) ofPlaceholder(s *secret, at *site, o outcome) []finding.Finding {
	var note string
	switch isKey := w.generate.keys[at.Node] != nil; {
	case isKey && at.live.Value == "":
		note = "generated; " + s.advice()
	case isKey && at.live.Value != o.value:
		note = "rotated"
	case !at.InSecret && !at.IsPassword:
		note = "has the password " + s.entry.Name + ", outside a Secret or password field"
	default:
		return nil
	}
	return []finding.Finding{at.Remark(finding.Generate, finding.Applied, note)}
}

// judgePassword applies the passwords policy to a site with another value.
func (x *Index) judgePassword(pol *policy.Policy, at *site, c policy.Change) finding.Finding {
	c.Guard, c.Policy, c.Secret, c.Routine = finding.Passwords, at.Resource.Passwords, true, true
	c.Rendered, c.Effect = structpb.NewStringValue(at.rendered.Value), "whoever uses the old password is locked out"
	return x.judgeAt(pol, at.Node, c)
}

// reportUnguarded reports the passwords that change under a policy which does not keep them.
func (d *decider) reportUnguarded() {
	for _, at := range d.unguarded {
		if at.role == password && at.differs() && !strings.HasPrefix(at.rendered.Value, scan.PlaceholderStart) {
			d.report(d.judgePassword(d.policy, at, policy.Change{}))
		}
	}
}
