package guard

import (
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Strings keeps the strings that were rendered for an address or a resource that they will not get.
//
// One that differs from its live value only by a part that stays follows that part: while us-east-1
// stays for eu-west-1, so does db.us-east-1.example.org. That shows the value to nobody new.
// Any other string that names a waiting value waits.
func (g *Guards) Strings() {
	if len(g.addresses.stays) > 0 {
		f := g.newFollower()
		for _, t := range g.diff.All {
			for _, node := range t.Strings {
				if node.Rendered != nil && !g.edits.StaysAsLive(t.Resource) {
					f.follow(node)
				}
			}
		}
	}
	g.waiting.keepStrings()
	g.holdReadersOfMissingKeys()
}

// renderedInstead has, for each live value that stays, what the render has in its place.
type renderedInstead map[string]map[finding.Guard][]string

func (a *Addresses) findWhatStays() renderedInstead {
	all := renderedInstead{}
	for _, part := range a.all {
		guard := part.guard()
		switch {
		case !part.Quoted || !part.stays():
		case part.change.Rendered == nil:
			// A template that leaves the field out may never have had the value, so no string has the blank.
		case value.Blank(part.change.Rendered):
			all.add(guard, part.live(), value.Blanks...)
		default:
			all.add(guard, part.live(), part.rendered())
			if guard == finding.Region {
				all.add(guard, normalRegion(part.live()), normalRegion(part.rendered()))
			}
		}
	}
	return all
}

func (all renderedInstead) add(guard finding.Guard, live string, rendered ...string) {
	if live == "" {
		return
	}
	if all[live] == nil {
		all[live] = map[finding.Guard][]string{}
	}
	for _, text := range rendered {
		if !slices.Contains(all[live][guard], text) {
			all[live][guard] = append(all[live][guard], text)
		}
	}
}

type follower struct {
	*Guards

	liveValues *scan.Matcher
	// overruled finds the rendered external names that are left out without waiting.
	overruled *nameFinder
}

func (g *Guards) newFollower() *follower {
	call := g.diff.Set.Call()
	f := &follower{Guards: g, liveValues: scan.NewMatcher(call), overruled: newNameFinder(call)}
	for _, live := range slices.Sorted(maps.Keys(g.addresses.stays)) {
		f.liveValues.Add(live)
	}
	if !slices.ContainsFunc(g.addresses.all, func(part *addressPart) bool { return part.guard() == finding.ExternalName && part.stays() }) {
		return f
	}
	for _, part := range g.addresses.all {
		switch {
		case part.guard() != finding.ExternalName:
		case part.verdict.Outcome == finding.Kept:
			f.overruled.add(part.rendered(), scan.Whole)
		case !part.stays() && part.rendered() != "":
			// Register allowed renames too, so that a held db-1 does not match inside db-10.
			f.liveValues.Add(part.live())
			f.overruled.hide(part.rendered())
		}
	}
	return f
}

var followNotes = map[finding.Guard]string{
	finding.Region:       "it names the live region",
	finding.ExternalName: "it names the live external name",
	finding.Profile:      "it names a project, group, namespace or object whose change waits",
}

func (f *follower) follow(node *diff.Node) {
	if node.Rendered.GetStringValue() == node.Live.GetStringValue() {
		return
	}
	result, live := f.edits.Result(node), value.Text(f.edits.Live(node))
	text := result.GetStringValue()
	if result == nil || text == live {
		return
	}
	if isText := text != "" || value.Blank(result); !isText {
		return
	}

	options, findings := f.optionsIn(node, live)
	if findings != nil && scan.SplicesYield(node.Call(), live, options, text) {
		f.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: findings})
		return
	}
	if len(f.overruled.newlyIn(text, live)) > 0 && f.followsAt(node, finding.ExternalName) {
		f.edits.Report(node.Remark(finding.ExternalName, finding.Warned,
			"it names an external resource by a rendered name that is not applied, and it is new or changes in another way too. Render the live name there"))
	}
}

// optionsIn returns what the render may have for each value in a live string, and a finding for each that stays.
func (f *follower) optionsIn(node *diff.Node, live string) (options []scan.Splice, findings []finding.Finding) {
	instead := map[string][]string{}
	for _, at := range f.liveValues.Find(live, func(scan.Span) bool { return true }) {
		spelling := at.In(live)
		if instead[spelling] == nil {
			instead[spelling] = []string{spelling}
			for guard, rendered := range f.addresses.stays[at.Value] {
				if f.followsAt(node, guard) {
					instead[spelling] = append(instead[spelling], rendered...)
					findings = append(findings, node.Remark(guard, finding.Kept, followNotes[guard]))
				}
			}
		}
		options = append(options, scan.Splice{Start: at.Start, End: at.End, With: instead[spelling]})
	}
	return options, findings
}

// followsAt reports whether a string stays with what a guard holds. It does not if a policy or an
// entry lets it go, or if that guard lets its own resource move.
func (g *Guards) followsAt(node *diff.Node, guard finding.Guard) bool {
	r := node.Resource
	own := g.addresses.of[r]
	if own.moves(guard) {
		return false
	}
	if node.Rule != nil && node.Rule.Policy == v1beta1.PolicyIgnore {
		return false
	}
	if part := own.at(node); part != nil && part.hasLastWord() {
		return false
	}

	setting := v1beta1.PolicyHold
	switch guard {
	case finding.Region:
		setting = r.Region
	case finding.ExternalName:
		setting = r.ExternalName
	default:
	}
	if !policy.MayEdit(setting) {
		return false
	}
	return !g.letGoByEntry(node, policy.Change{Guard: guard, Policy: setting, Effect: "it does not stay with what it names"})
}

// letGoByEntry reports whether an entry allows the change of a string. If so it adds the finding, which spends the entry.
func (g *Guards) letGoByEntry(node *diff.Node, change policy.Change) bool {
	f := g.judge(node, change)
	if f.Outcome == finding.Allowed && !g.edits.StaysAsLive(node.Resource) {
		g.edits.Report(f)
	}
	return f.Outcome == finding.Allowed
}

// hasLastWord reports whether the part stays already, or somebody has said that it may change.
func (p *addressPart) hasLastWord() bool {
	return p.stays() || p.verdict.Outcome == finding.Allowed || p.change.Policy == v1beta1.PolicyIgnore
}
