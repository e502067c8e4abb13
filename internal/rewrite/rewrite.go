package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Stay is a live value that stays in the place of others.
type Stay struct {
	Live string
	// Instead is what the render may have where the live string has Live.
	Instead []string

	Guard finding.Guard
	Note  string
	// Stray is the warning for a changed string that has one of Instead and does not stay. Optional.
	Stray string
	// Reaches reports whether the string at a place stays with the value.
	Reaches func(*diff.Node) bool
}

// Strings edits the strings of a diff. It completes each Substitute and Renew with
// its value, and then keeps the strings that follow a value that stays. It returns the
// warnings of strays, which a later call with more stays may overrule.
func Strings(d *diff.Diff, substitutions []edit.Edit, stays []Stay, edits *edit.List) []finding.Finding {
	for _, e := range substitutions {
		if e.Substitutions != nil {
			e.Value = structpb.NewStringValue(substitute(e.Text(), e.Substitutions))
		}
		edits.Add(e)
	}
	if len(stays) == 0 {
		return nil
	}
	f := follower{edits: edits, matcher: scan.NewMatcher(edits.Call), stays: map[string][]Stay{}, strayMatcher: scan.NewMatcher(edits.Call), strays: map[string]Stay{}}
	for _, s := range stays {
		f.stays[s.Live] = append(f.stays[s.Live], s)
		f.matcher.Add(s.Live)
		for _, text := range s.Instead {
			if s.Stray != "" && !value.BlankText(text) {
				f.strays[text] = s
				f.strayMatcher.Add(text)
			}
		}
	}
	for _, t := range d.All {
		for _, node := range t.Strings {
			if node.Rendered != nil && !edits.StaysAsLive(t.Resource) {
				f.follow(node)
			}
		}
	}
	return f.warnings
}

func substitute(text string, substitutions []edit.Substitution) string {
	slices.SortFunc(substitutions, func(a, b edit.Substitution) int { return cmp.Compare(a.Start, b.Start) })
	edits := make([]scan.Splice, len(substitutions))
	for i := range substitutions {
		s := &substitutions[i]
		if s.Inside != nil {
			s.With = scan.Base64.Encode(substitute(s.Value, s.Inside))
		}
		edits[i] = scan.Splice{Start: s.Start, End: s.End, With: []string{s.With}}
	}
	return scan.ApplySplices(text, edits)
}

type follower struct {
	edits   *edit.List
	matcher *scan.Matcher
	stays   map[string][]Stay

	strayMatcher *scan.Matcher
	strays       map[string]Stay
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
				if s.Reaches(node) {
					instead[spelling], findings = append(instead[spelling], s.Instead...), append(findings, edit.Note(node, s.Guard, finding.Kept, s.Note))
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
		if s := f.strays[at.Value]; !strings.Contains(live, at.Value) && s.Reaches(node) {
			f.warnings = append(f.warnings, edit.Note(node, s.Guard, finding.Warned, s.Stray))
			return
		}
	}
}
