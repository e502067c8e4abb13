package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A pendingLoss is what deleting the old XR of a hand-over would lose.
type pendingLoss struct {
	// agreed is true if the new XR names the old one.
	agreed bool
	lost   []string
}

func (o pendingLoss) waits() bool { return !o.agreed || o.lost != nil }

// reportLosses says whether the old XR may be deleted, in the same words on both XRs.
func (a *adopter) reportLosses() {
	if a.to.valid() {
		a.reportLoss(a.xr.Ref(), a.to.other, a.lossOf(a.own(), a.read(a.to.other)))
	}
	if !a.from.valid() {
		return
	}
	if oldXR := a.oldXR(); oldXR != nil {
		a.reportLoss(a.from.other, a.xr.Ref(), a.lossOf(oldXR, a.own()))
	} else if len(a.lackingKinds) == 0 {
		f := note(resource.CompositeKey, finding.Warned,
			"nothing is handed over from %s. If the hand-over is finished, remove the annotation %s, or no new resource is created",
			a.from.other, resource.AnnotationAdoptFrom)
		f.Ordinary = true
		a.edits.Report(f)
	}
}

// hasHandedOverTo reports whether a nested XR says that it may be deleted. The reason alone
// may be left from a hand-over in which it was the new XR.
func (m member) hasHandedOverTo(newXR resource.Ref) bool {
	safe := m.Condition(finding.ResourcesSafe)
	if named(m.Object, resource.AnnotationHandOverTo) != newXR.String() || safe.Reason != finding.ReasonHandedOver {
		return false
	}
	return slices.ContainsFunc(finding.Lines(safe.Message), func(line finding.Line) bool {
		return line.SaysMayBeDeleted(m.Ref().String(), newXR.String())
	})
}

func (a *adopter) reportLoss(old, newXR resource.Ref, o pendingLoss) {
	f := note(resource.CompositeKey, finding.Applied, "%s", finding.MayBeDeleted(old.String(), newXR.String()))
	switch {
	case !o.agreed:
		f.Note = fmt.Sprintf("do not delete %s yet. First %s needs the annotation %s: %[1]s", old, newXR, resource.AnnotationAdoptFrom)
	case o.lost != nil:
		f.Note = fmt.Sprintf("do not delete %s yet. That would lose %s", old, list(o.lost))
	}
	// On an XR that is offered to another, people take the reason to mean that XR itself.
	mayMislead := a.to.present && !old.Is(a.xr.Ref())
	f.HandedOver = !o.waits() && !mayMislead
	a.edits.Report(f)
	if o.waits() {
		f.Outcome = finding.Risk
		a.edits.Report(f)
	}
}

// lossOf looks into the new XR only while that agrees. The answer would otherwise let a
// tenant test guesses against its secrets.
func (a *adopter) lossOf(oldXR, newXR *party) pendingLoss {
	if oldXR == nil || !newXR.adoptsFrom(oldXR.xr.Object) {
		return pendingLoss{}
	}
	inv, o := a.inventory(oldXR, newXR), pendingLoss{agreed: true}
	for _, m := range oldXR.members {
		if !newXR.keeps(m) {
			o.lost = append(o.lost, inv.lostWith(m)...)
		}
	}
	if len(oldXR.lackingKinds) > 0 || len(oldXR.members) == 0 {
		o.lost = append(o.lost, "the record of resources that it renders or lists, but does not have")
	}
	// An annotation that was left over agrees with any new XR of that name, so it takes an adoption too.
	if len(oldXR.members) > 0 && o.lost == nil {
		o.lost = inv.lostSecrets(oldXR.xr)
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
