package plan

import (
	"fmt"

	"github.com/functionpreserve/function-preserve/internal/report"
)

// verdict is the report in a sentence or two.
func (r *Report) verdict() string {
	text := r.tally()
	if r.Fleet != nil && r.Unguarded && len(r.XRs) > 0 {
		text = "There is no preserve step, so nothing would be held or kept. With one: " + text
	}
	if r.Weakens() {
		text = "A guard is weakened. " + text
	}
	return text
}

func (r *Report) tally() string {
	waiting, xrs := r.count(func(f Finding) bool { return f.Outcome.Waits() })
	switch {
	case r.Fleet == nil:
		return summary(waiting)
	case r.Incomplete():
		return fmt.Sprintf("The plan is incomplete: %d of %s failed.", len(r.Failed), countXRs(len(r.XRs)))
	case len(r.XRs) == 0:
		return "No XR would get this change."
	case waiting > 0:
		return fmt.Sprintf("Changes wait in %d of %s.", xrs, countXRs(len(r.XRs)))
	case len(r.Unchecked) > 0:
		return fmt.Sprintf("Nothing waits in %s, as far as could be checked.", countXRs(len(r.XRs)))
	}
	return fmt.Sprintf("Nothing waits in %s.", countXRs(len(r.XRs)))
}

// routine counts the live values that stay and need nobody, or returns "".
func (r *Report) routine() string {
	switch values, xrs := r.count(func(f Finding) bool { return report.IsRoutine(f.Finding) }); values {
	case 0:
		return ""
	case 1:
		return "1 live value is kept, which needs nobody."
	default:
		return fmt.Sprintf("%d live values are kept in %s, which needs nobody.", values, countXRs(xrs))
	}
}

// count returns how many findings pass a test, and in how many XRs.
func (r *Report) count(test func(Finding) bool) (findings, xrs int) {
	names := map[string]bool{}
	for _, f := range r.Findings {
		if test(f) {
			findings, names[f.XR] = findings+1, true
		}
	}
	return findings, len(names)
}
