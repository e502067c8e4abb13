package guard

import (
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Strings keeps the strings that follow a value that stays. It returns the warnings of those
// that name a rendered value and cannot stay, which a later call with more stays may overrule.
func (g *Guards) Strings(stays []edit.Stay) []finding.Finding {
	if len(stays) == 0 {
		return nil
	}
	f := follower{edits: g.edits, matcher: scan.NewMatcher(g.diff.Set.Call()), stays: map[string][]edit.Stay{}, strayMatcher: scan.NewMatcher(g.diff.Set.Call()), strays: map[string]edit.Stay{}}
	for _, s := range stays {
		f.stays[s.Live] = append(f.stays[s.Live], s)
		f.matcher.Add(s.Live)
		for _, text := range s.RenderedInstead {
			if s.StrayWarning != "" && !value.BlankText(text) {
				f.strays[text] = s
				f.strayMatcher.Add(text)
			}
		}
	}
	for _, t := range g.diff.All {
		for _, node := range t.Strings {
			if node.Rendered != nil && !g.edits.StaysAsLive(t.Resource) {
				f.follow(node)
			}
		}
	}
	return f.warnings
}

type follower struct {
	edits   *edit.List
	matcher *scan.Matcher
	stays   map[string][]edit.Stay

	strayMatcher *scan.Matcher
	strays       map[string]edit.Stay
	warnings     []finding.Finding
}

func (f *follower) follow(node *diff.Node) {
	if node.Rendered.GetStringValue() == node.Live.GetStringValue() {
		return
	}
	result, live := f.edits.Result(node), value.Text(f.edits.Live(node))
	text := result.GetStringValue()
	if result == nil || text == live || text == "" && !value.Blank(result) {
		return
	}
	var (
		options  []scan.Splice
		findings []finding.Finding
	)
	instead := map[string][]string{}
	for _, at := range f.matcher.Find(live, func(scan.Span) bool { return true }) {
		spelling := live[at.Start:at.End]
		if instead[spelling] == nil {
			instead[spelling] = []string{spelling}
			for _, s := range f.stays[at.Value] {
				if s.AppliesAt(node) {
					instead[spelling], findings = append(instead[spelling], s.RenderedInstead...), append(findings, node.Remark(s.Guard, finding.Kept, s.Note))
				}
			}
		}
		options = append(options, scan.Splice{Start: at.Start, End: at.End, With: instead[spelling]})
	}
	if findings != nil && scan.SplicesYield(node.Call(), live, options, text) {
		f.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: findings})
		return
	}
	for _, at := range f.strayMatcher.Find(text, func(m scan.Span) bool { return scan.Whole(text, m) }) {
		node.Call().Checkpoint()
		if s := f.strays[at.Value]; !strings.Contains(live, at.Value) && s.AppliesAt(node) {
			f.warnings = append(f.warnings, node.Remark(s.Guard, finding.Warned, s.StrayWarning))
			return
		}
	}
}
