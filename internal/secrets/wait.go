package secrets

import (
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const waitsForRender = "first sight of a new value, so the live one stays until the next render. The new one passes if that render has it too"

// whileWaiting replaces what would be said of a site, since it may be an edit after all.
func (w writer) whileWaiting(at *site, res result) result {
	switch t := at.text; {
	case res.reach == 0:
		return result{value: res.value}
	case w.verdict != firstSight:
	case at.live.Value != "" && w.ruleWaits(t.Node):
		return result{value: w.rendered} // The rule holds or rejects it at once.
	case !t.Resource.Live.Exists() && t.Resource.Rendered.Immutable():
		return result{value: w.rendered} // It could not take an edit later.
	}
	res.findings = []finding.Finding{at.text.Remark(finding.Passwords, finding.FirstSight, waitsForRender)}
	return res
}

// ruleWaits reports whether a change of a place would wait under its fields rule.
func (st *settler) ruleWaits(node *diff.Node) bool {
	if node.Rule == nil {
		return false
	}
	for !node.EndsRulePath {
		node = node.Parent
	}
	return st.judgeAt(node, node.RuleChange()).Outcome.Waits()
}

// waitWhole keeps the other values of a Secret until its first sight is settled, so that a
// new user name does not meet an old token. A rotation goes on, since Keep has its value.
func (st *settler) waitWhole() {
	var secrets []*diff.Node
	for _, s := range st.secrets {
		for _, at := range s.positions {
			if t := at.text; s.verdict == firstSight && t.InSecret && at.live.Value != "" && !t.Resource.IsComposite && !st.edits.Changes(t.Node) {
				secrets = append(secrets, t.Parent)
			}
		}
	}
	for _, data := range distinct(secrets) {
		for _, node := range data.Children {
			live := value.Text(st.edits.Live(node))
			if result := st.edits.Result(node); live != "" && result != nil && result.GetStringValue() != live && st.edits.Changes(node) {
				why := node.Remark(finding.Passwords, finding.FirstSight, "it changes with the rest of its Secret, on the next render")
				st.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{why}, DependsOnLive: true})
			}
		}
	}
}
