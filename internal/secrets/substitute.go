package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// substitutions returns the edits that the results ask for. Under Audit, what generate
// writes is an edit of its own too, because it alone is applied.
func (st *settler) substitutions() (all []edit.Edit) {
	for _, t := range st.texts {
		if st.policy.Audit() {
			if ofEntries, _ := st.substitute(t, true); ofEntries != nil {
				e := edit.Substituting(edit.Substitute, t.Node, ofEntries)
				e.EvenUnderAudit = true
				all = append(all, e)
			}
		}
		substitutions, findings := st.substitute(t, false)
		if substitutions != nil {
			e := edit.Substituting(edit.Substitute, t.Node, substitutions)
			e.Findings = findings
			all = append(all, e)
		} else if findings != nil {
			all = append(all, edit.Edit{Action: edit.Pass, Node: t.Node, Findings: findings})
		}
	}
	return all
}

func (st *settler) substitute(t *text, onlyEntries bool) (all []edit.Substitution, findings []finding.Finding) {
	for _, at := range t.sites {
		t.Call().Checkpoint()
		res := st.results[at]
		findings = append(findings, res.findings...)
		if res.reach != 0 && (res.fromEntry || !onlyEntries) {
			with := at.spell(res)
			t.Call().CountSubstituted(with)
			all = append(all, edit.Substitution{Span: at.Span, Secret: at.secret(res), With: with, Reach: res.reach})
		}
	}
	for _, run := range t.runs {
		inside, more := st.substitute(run, onlyEntries)
		if findings = append(findings, more...); inside != nil {
			all = append(all, edit.Substitution{Span: run.span, Inside: inside})
		}
	}
	return all, findings
}

// secret returns a result as the live string has it, for verify to find.
func (at *site) secret(res result) string {
	if res.reach == edit.AlreadyThere && res.value == at.live.Value {
		return at.text.live[at.live.Start:at.live.End]
	}
	return res.value
}

// spell encodes a result as the site is encoded. The live value keeps its live spelling,
// unless the render shows that it wants another.
func (at *site) spell(res result) string {
	if res.value == at.live.Value && !res.fromEntry && !at.respelled() {
		return at.text.live[at.live.Start:at.live.End]
	}
	return at.Spell(res.value)
}

// respelled reports whether the render shows that a site is not encoded as its live partner is.
func (at *site) respelled() bool {
	switch live := at.live; {
	case live.Kind != at.Kind || live.InURL != at.InURL || live.Newline != at.Newline:
		return true
	case live.Encoding == at.Encoding, at.Value == "":
		return false
	case at.InURL && at.Encoding == scan.Raw:
		return false // The template may escape only signs that this value lacks.
	default:
		// A value with no special characters fits several encodings.
		return live.Encoding.Encode(at.Value) != at.text.rendered[at.Start:at.End]
	}
}

// rotateLive puts each rotated password into the live strings, so that a guard that
// keeps such a string does not undo the rotation.
func (st *settler) rotateLive() (all []edit.Edit) {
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
		searched := len(to) > 0 && t.Resource.Passwords == v1beta1.PolicyHold && st.applied(t.Node) && (t.Rule != nil || st.edits.Edited(t.Node))
		if substitutions := st.rotateIn(t, to, searched); substitutions != nil {
			all = append(all, edit.Substituting(edit.RotateLive, t.Node, substitutions))
		}
	}
	return all
}

// rotateIn returns the substitutions for the sites of a live text and, if it is searched, for
// its other copies.
func (st *settler) rotateIn(t *text, to map[string]string, searched bool) []edit.Substitution {
	var all []edit.Substitution
	add := func(span scan.Span, value string) {
		t.Call().Checkpoint()
		with := span.Spell(value)
		t.Call().CountSubstituted(with)
		all = append(all, edit.Substitution{Span: span, With: with, Reach: edit.Rotation})
	}
	for _, at := range t.sites {
		if res := st.results[at]; res.rotated {
			add(scan.Span{Start: at.live.Start, End: at.live.End, Encoding: at.Encoding, Newline: at.live.Newline}, res.value)
		}
	}
	for _, run := range t.runs {
		if inside := st.rotateIn(run, to, searched); inside != nil {
			all = append(all, edit.Substitution{Span: run.liveSpan, Inside: inside})
		}
	}
	if searched {
		for _, old := range st.known.Find(t.live, func(m scan.Span) bool { return to[m.Value] != "" && scan.Whole(t.live, m) }) {
			add(old, to[old.Value])
		}
	}
	slices.SortStableFunc(all, func(a, b edit.Substitution) int { return a.Start - b.Start })
	end := 0
	return slices.DeleteFunc(all, func(s edit.Substitution) (overlaps bool) {
		if overlaps = s.Start < end; !overlaps {
			end = s.End
		}
		return overlaps
	})
}
