package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// substitutions returns the edits that the results ask for. What generate writes is
// an edit of its own too, because Audit applies it alone.
func (st *settler) substitutions() (all []edit.Edit) {
	for _, t := range st.texts {
		if len(t.sites)+len(t.runs) == 0 {
			continue
		}
		generated, rest := edit.Edit{Place: t.Place, Always: true}, edit.Edit{Place: t.Place}
		generated.Substitutions = st.substitute(t, func(res result) bool { return res.generated }, nil)
		rest.Substitutions = st.substitute(t, func(result) bool { return true }, &rest.Findings)
		if generated.Substitutions != nil {
			generated.Action = edit.Substitute
			all = append(all, generated)
		}
		if rest.Substitutions != nil {
			rest.Action = edit.Substitute
		}
		if rest.Substitutions != nil || rest.Findings != nil {
			all = append(all, rest)
		}
	}
	return all
}

func (st *settler) substitute(t *text, chosen func(result) bool, findings *[]finding.Finding) (all []edit.Substitution) {
	for _, at := range t.sites {
		res := st.results[at]
		if findings != nil {
			*findings = append(*findings, res.findings...)
		}
		if res.reach == 0 || !chosen(res) {
			continue
		}
		all = append(all, edit.Substitution{Span: at.Span, Secret: res.value, With: at.spell(res), Reach: res.reach})
	}
	for _, run := range t.runs {
		if inside := st.substitute(run, chosen, findings); inside != nil {
			all = append(all, edit.Substitution{Span: run.span, Inside: inside})
		}
	}
	return all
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
				e.Substitutions, end = append(e.Substitutions, edit.Substitution{Span: span, With: span.Encoding.Encode(span.Value), Reach: edit.Rotation}), span.End
			}
		}
		if e.Substitutions != nil {
			all = append(all, e)
			st.edits.Pin(t.Resource, false)
		}
	}
	return all
}
