package secrets

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// keepLost refills the passwords that are rendered blank, and puts back those that
// the render drops, if they would be lost.
func (st *settler) keepLost() {
	var dropped []*text
	for _, t := range st.texts {
		if !st.applied(t.Node) || t.Resource.Passwords == v1beta1.PolicyIgnore || t.live == "" || t.live == t.rendered {
			continue
		}
		for _, at := range t.sites {
			if _, decided := st.results[at]; !decided && at.Value == "" && at.live.Value != "" && t.InSecret {
				st.refill(at)
			}
		}
		switch {
		case t.InSecret && slices.ContainsFunc(t.sites, func(at *site) bool { return at.position() && at.live.Value == "" }):
			dropped = append(dropped, t)
		case len(t.sites) > 0 || st.edits.Edited(t.Node):
		case t.IsPassword && t.Rendered != nil:
			st.keepWhole(t, policy.Change{})
		case t.rendered == "" && t.freezesGenerated() && st.recall(t, 0).WasGenerated():
			st.keepGenerated(t)
		case t.IsPassword || t.InSecret:
			dropped = append(dropped, t)
		}
	}
	if len(dropped) == 0 {
		return
	}
	safe := st.notLost()
	for _, t := range dropped {
		lost := func(live scan.Span) bool {
			return live.Value != "" && !safe[live.Value] && (t.IsPassword || live.Kind == scan.URL || live.Kind == scan.JSON || len(t.sites) > 0 && live.Kind == scan.Key && !live.Unsure)
		}
		switch item := t.DroppedItem(); {
		case !slices.ContainsFunc(t.livePositions, lost):
		case len(t.sites) > 0 || item != nil && item.Parent.HasUnclearItem && !t.IsValueOfNamedItem():
			st.edits.Report(t.Remark(finding.Passwords, finding.Warned, "a password goes, because no rendered entry is clearly the one that had it. Give each entry a name of its own"))
		case canPutBack(t.Node):
			// Under a rule that fills blanks, a dropped field is one of them.
			routine := t.Rendered == nil && t.Rule != nil && t.Rule.Policy == v1beta1.PolicyFill && item == nil
			st.keepWhole(t, policy.Change{Removal: !routine, Target: value.Format(t.PathByName())})
		}
	}
}

// keepGenerated refills a generated value that is rendered blank. One that is dropped is
// left to its fields rule, or goes.
func (st *settler) keepGenerated(t *text) {
	switch {
	case t.Rendered != nil:
		st.keepWhole(t, policy.Change{})
		st.remember(t, 0, st.recall(t, 0))
	case t.Rule == nil:
		st.edits.Report(t.Remark(finding.Passwords, finding.Warned, "the render drops this generated value, and it cannot be made again"))
	}
}

// canPutBack reports whether a dropped string can come back alone. A list item that
// goes takes its password along, unless it is only a name and that value.
func canPutBack(node *diff.Node) bool {
	item := node.DroppedItem()
	return node.Rendered != nil || !node.InMetadataOrStatus && !node.Resource.IsComposite && (item == nil || item == node.Parent && node.IsValueOfNamedItem()) && node.ComposerOwns()
}

// notLost returns the live values that may be dropped: those that a composed resource
// goes on to hold or rotates, and those whose issuer goes too.
func (st *settler) notLost() map[string]bool {
	safe := map[string]bool{}
	for _, t := range st.texts {
		if t.Resource.IsComposite || !st.applied(t.Node) {
			continue
		}
		if kept := value.Text(st.edits.Result(t.Node)); t.InSecret && len(t.sites) == 0 || t.IsPassword && st.edits.Edited(t.Node) {
			safe[kept] = true
		}
		for _, at := range t.sites {
			res, decided := st.results[at]
			if !decided {
				res.value = at.Value
			}
			safe[res.value], safe[at.live.Value] = true, safe[at.live.Value] || res.rotated || res.value == at.live.Value
		}
	}
	for _, r := range st.diff.Set.Composed {
		if live := r.Existing(); (r.Dropped() && !st.edits.StaysAsLive(r) || live.Deleting()) && !live.Secret().Exists() {
			eachScalar(nil, live.At("status"), func(_ value.Path, text string) {
				safe[text] = true
			})
			for _, detail := range r.Observed.GetConnectionDetails() {
				safe[string(detail)] = true
			}
		}
	}
	return safe
}

const removed = "the password is removed"

// refill decides on a blank inside a string.
func (st *settler) refill(at *site) {
	f := st.judge(at, policy.Change{Effect: removed})
	res := result{findings: []finding.Finding{f}}
	if f.Outcome.Keeps() {
		res.value, res.reach = at.live.Value, edit.AlreadyThere
		st.stay(at.live.Value)
	}
	st.results[at] = res
}

// keepWhole decides on a string that is blank, dropped, or left without its password.
func (st *settler) keepWhole(t *text, c policy.Change) {
	c.Guard, c.Policy, c.Secret, c.Effect = finding.Passwords, t.Resource.Passwords, true, removed
	c.Rendered = structpb.NewStringValue("")
	keep := edit.Edit{Action: edit.Keep, Node: t.Node, DependsOnLive: true}
	if !st.edits.AddIfKept(st.judgeAt(t.Node, c), keep) {
		return
	}
	if item := t.DroppedItem(); item != nil {
		for _, field := range item.Children {
			st.edits.Add(edit.Edit{Action: edit.Keep, Node: field})
		}
	}
	st.stay(t.live)
}

// stay keeps the strings that were made from the same blank.
func (st *settler) stay(password string) {
	if st.staying[password] {
		return
	}
	st.staying[password], st.stays = true, append(st.stays, edit.Stay{
		Live: password, RenderedInstead: value.Blanks, Guard: finding.Passwords, Note: "a copy of a password that was rendered blank",
		AppliesAt: func(node *diff.Node) bool { return !node.IsPassword && policy.MayEdit(node.Resource.Passwords) },
	})
}
