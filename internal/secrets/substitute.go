package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// substitutions returns the edits that the results ask for. Under Audit, what generate
// writes is an edit of its own too, because it alone is applied.
func (st *settler) substitutions() (all []edit.Edit) {
	for _, t := range st.texts {
		if st.edits.Audit {
			if generated, _ := st.substitute(t, true); generated != nil {
				all = append(all, edit.Edit{Action: edit.Substitute, Place: t.Place, Substitutions: generated, Always: true})
			}
		}
		e := edit.Edit{Place: t.Place}
		e.Substitutions, e.Findings = st.substitute(t, false)
		if e.Substitutions != nil {
			e.Action = edit.Substitute
		}
		if e.Substitutions != nil || e.Findings != nil {
			all = append(all, e)
		}
	}
	return all
}

func (st *settler) substitute(t *text, onlyGenerated bool) (all []edit.Substitution, findings []finding.Finding) {
	for _, at := range t.sites {
		res := st.results[at]
		findings = append(findings, res.findings...)
		if res.reach != 0 && (res.generated || !onlyGenerated) {
			all = append(all, t.paidFor(edit.Substitution{Span: at.Span, Secret: res.value, With: at.spell(res), Reach: res.reach}))
		}
	}
	for _, run := range t.runs {
		inside, more := st.substitute(run, onlyGenerated)
		if findings = append(findings, more...); inside != nil {
			all = append(all, edit.Substitution{Span: run.span, Inside: inside})
		}
	}
	return all, findings
}

// paidFor pays for writing a substitution, and for checking it.
func (t *text) paidFor(s edit.Substitution) edit.Substitution {
	t.Budget().Hold(256 + 3*len(s.With))
	t.Budget().Spend(20*budget.Lookup + 30*len(s.With))
	return s
}

// spell encodes a result as the site is encoded. A rendered value with no special
// characters does not show that, so a live site of the same kind does.
func (at *site) spell(res result) string {
	t, live := at.text, at.live
	if res.value == live.Value && !res.generated && live.Kind == at.Kind && (live.Encoding == at.Encoding || live.Encoding.Encode(at.Value) == t.rendered[at.Start:at.End]) {
		return t.live[live.Start:live.End]
	}
	return at.Encoding.Encode(res.value)
}

// renewals put each rotated password into the live strings, so that a guard that
// keeps such a string does not undo the rotation.
func (st *settler) renewals() (all []edit.Edit) {
	to := map[string]string{}
	for at, res := range st.results {
		if res.rotated && at.position() && len(at.live.Value) >= distinctive {
			// The greater value wins, so that the answer is the same each time.
			to[at.live.Value] = max(to[at.live.Value], res.value)
		}
	}
	for _, t := range st.texts {
		if t.isHeldName(st.edits) {
			continue
		}
		var spans []scan.Span
		for _, at := range t.sites {
			if res := st.results[at]; res.rotated {
				spans = append(spans, scan.Span{Start: at.live.Start, End: at.live.End, Value: res.value, Encoding: at.Encoding})
			}
		}
		if len(to) > 0 && t.Resource.Passwords == v1beta1.PolicyHold && st.applied(t.Place) && (t.Rule != nil || st.edits.Edited(t.Place)) {
			for _, old := range st.known.Find(t.live, func(m scan.Span) bool { return to[m.Value] != "" && scan.Whole(t.live, m) }) {
				old.Value = to[old.Value]
				spans = append(spans, old)
			}
		}
		slices.SortStableFunc(spans, func(a, b scan.Span) int { return a.Start - b.Start })
		e, end := edit.Edit{Action: edit.Renew, Place: t.Place}, 0
		for _, span := range spans {
			if span.Start >= end {
				e.Substitutions, end = append(e.Substitutions, t.paidFor(edit.Substitution{Span: span, With: span.Encoding.Encode(span.Value), Reach: edit.Rotation})), span.End
			}
		}
		if e.Substitutions != nil {
			all = append(all, e)
			st.edits.Pin(t.Resource, false)
		}
	}
	return all
}
