package adopt

import (
	"fmt"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// An outlook is what deleting the old XR of a hand-over would lose.
type outlook struct {
	// agreed is true if the new XR names the old one.
	agreed bool
	lost   []string
}

func (o outlook) waits() bool { return !o.agreed || o.lost != nil }

// reportOutlook says whether the old XR may be deleted, in the same words on both XRs.
func (s *step) reportOutlook() {
	if s.to.valid() {
		s.say(s.xr.Ref(), s.to.other, s.outlookOf(s.own(), s.read(s.to.other)))
	}
	if !s.from.valid() {
		return
	}
	if giver := s.giver(); giver != nil {
		s.say(s.from.other, s.xr.Ref(), s.outlookOf(giver, s.own()))
	} else if len(s.awaited) == 0 {
		f := note(resource.CompositeKey, finding.Warned, "nothing is handed over from %s. If the hand-over is finished, remove the annotation %s, or no new resource is created", s.from.other, resource.AnnotationAdoptFrom)
		f.Ordinary = true
		s.edits.Report(f)
	}
}

const goAhead = "%s has adopted everything, so %s may be deleted"

// hasHandedOverTo reports whether a nested XR says that it may be deleted. The reason alone
// may be left from a hand-over in which it was the new XR.
func (m member) hasHandedOverTo(heir resource.Ref) bool {
	safe := m.Condition(report.ResourcesSafe)
	return named(m.Object, resource.AnnotationHandOverTo) == heir.String() &&
		safe.Reason == report.ReasonHandedOver && strings.Contains(safe.Message, fmt.Sprintf(goAhead, heir, m.Ref()))
}

func (s *step) say(old, heir resource.Ref, o outlook) {
	f := note(resource.CompositeKey, finding.Applied, goAhead, heir, old)
	switch {
	case !o.agreed:
		f.Note = fmt.Sprintf("do not delete %s yet. First %s needs the annotation %s: %[1]s", old, heir, resource.AnnotationAdoptFrom)
	case o.lost != nil:
		f.Note = fmt.Sprintf("do not delete %s yet. That would lose %s", old, list(o.lost))
	}
	// On an XR that is offered to another, people take the reason to mean that XR itself.
	f.HandedOver = !o.waits() && (old.Is(s.xr.Ref()) || !s.to.set)
	if s.edits.Report(f); o.waits() {
		f.Outcome = finding.Risk
		s.edits.Report(f)
	}
}

// outlookOf looks into the new XR only while that agrees. The answer would otherwise let a
// tenant test guesses against its secrets.
func (s *step) outlookOf(old, heir *party) outlook {
	if old == nil || !heir.adoptsFrom(old.xr.Object) {
		return outlook{}
	}
	has, o := s.inventory(old, heir), outlook{agreed: true}
	for _, m := range old.members {
		if !heir.keeps(m) {
			o.lost = append(o.lost, has.lostWith(m)...)
		}
	}
	if len(old.lacks) > 0 || len(old.members) == 0 {
		o.lost = append(o.lost, "the record of resources that it renders or lists, but does not have")
	}
	// An annotation that was left over agrees with any new XR of that name, so it takes an adoption too.
	if len(old.members) > 0 && o.lost == nil {
		o.lost = has.lostSecrets(old.xr)
	}
	return o
}

func list(all []string) string {
	const most = 10
	if len(all) > most {
		return fmt.Sprintf("%s; and %d more", strings.Join(all[:most], "; "), len(all)-most)
	}
	return strings.Join(all, "; ")
}
