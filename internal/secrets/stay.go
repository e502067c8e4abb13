package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
)

// stay keeps a string as it is live, which is the one answer to all that cannot be made right.
func (d *decider) stay(node *diff.Node, v verdict, why string) {
	outcome := finding.Held
	if v == asked {
		outcome = finding.FirstSight
	}
	if d.isNewReason(node, outcome) {
		d.stays[staysAlone(node)] = remark(node, outcome, why)
	}
}

// stayOrReport does what a finding of the policy says, and reports whether the string stays.
func (d *decider) stayOrReport(node *diff.Node, f finding.Finding) bool {
	if f.Outcome.Keeps() && d.isNewReason(node, f.Outcome) {
		d.stays[staysAlone(node)] = f
	} else {
		d.report(f)
	}
	return f.Outcome.Keeps()
}

// isNewReason reports whether a reason is the first, or the first that needs a person.
func (d *decider) isNewReason(node *diff.Node, outcome finding.Outcome) bool {
	if d.isHeldWhole(node.Resource) {
		return false
	}
	earlier, stays := d.stays[staysAlone(node)]
	return !stays || (outcome.Waits() && !earlier.Outcome.Waits())
}

// staysAlone returns the least that can stay for a string to do so. A name does not come without
// its value, a flag without its argument, or a valueFrom beside a value, and a new resource is not created.
func staysAlone(node *diff.Node) *diff.Node {
	r := node.Resource
	if !r.IsComposite && !r.Existing().Exists() {
		return node.Root()
	}
	if node.Displaced {
		return node.Displacer()
	}
	if item := node.DroppedItem(); item != nil {
		node = item
	}
	for node.Live == nil && !node.InSecret && node.Parent.Parent != nil && node.Parent.Live == nil {
		node = node.Parent
	}
	if node.Live == nil && node.Parent.Parent != nil && node.Parent.IsIndivisible() {
		return node.Parent // It replaces something of another shape.
	}
	isUnpaired := node.Live == nil || node.Rendered == nil
	if !node.IsItem() || !isUnpaired {
		return node
	}
	if len(node.Children) == 0 || node.Parent.HasUnclearItem {
		return node.Parent
	}
	return node
}

// staysWith returns the finding of what stays at or above a node.
func (p *plan) staysWith(node *diff.Node) (finding.Finding, bool) {
	if p.isHeldWhole(node.Resource) {
		return finding.Finding{Outcome: finding.Held, Note: "all of its resource waits"}, true
	}
	for ; node != nil && len(p.stays) > 0; node = node.Parent {
		if f, stays := p.stays[node]; stays {
			return f, true
		}
	}
	return finding.Finding{}, false
}

func verdictOf(stay finding.Finding) verdict {
	if stay.Outcome == finding.FirstSight {
		return asked
	}
	return waits
}

// keepSettingsTogether keeps what is beside a credential that may be on its way to another value,
// so that a new account or host never meets an old credential.
func (d *decider) keepSettingsTogether() {
	pending := map[*diff.Node]verdict{}
	for _, s := range d.credentials {
		for _, at := range s.places {
			if v := d.verdictBeside(s, at); v.keeps() {
				pending[containerOf(at.Node)] = max(pending[containerOf(at.Node)], v)
			}
		}
	}
	for _, at := range d.blanks {
		if at.InSecret && d.outcomes[at].reach != 0 && d.wouldPassOn(at) {
			pending[at.Parent] = waits
		}
	}
	for container, v := range pending {
		for _, node := range fieldsOf(container) {
			d.call.Checkpoint()
			if d.wouldChange(node) {
				d.stay(node, v, "it changes only with the credential beside it")
			}
		}
	}
}

// verdictBeside returns what becomes of the edits beside a place.
func (d *decider) verdictBeside(s *secret, at *site) verdict {
	dec := d.decisions[s]
	stay, stays := d.staysWith(at.Node)
	switch {
	case !at.differs(), at.Resource.IsComposite:
	case at.role == userName && dec.verdict.isPending():
		return dec.verdict
	case !at.InSecret:
	case dec.waitsAsAnEdit:
		return waits
	case s.role().isTokenOrUnnamed() && dec.verdict == asked && dec.answer == firstSight:
		return asked
	case stays && dec.verdict.keeps() && d.wouldPassOn(at):
		return verdictOf(stay)
	}
	return unchanged
}

// fieldsOf returns the fields of an object, or the values of a list such as env.
func fieldsOf(container *diff.Node) (fields []*diff.Node) {
	for _, child := range container.Children {
		fields = append(fields, child)
		for _, below := range child.Children {
			if below.IsNamedValue() {
				fields = append(fields, below)
			}
		}
	}
	return fields
}

// wouldChange reports whether a key that is both live and rendered gets another value, leaving salts aside.
func (d *decider) wouldChange(node *diff.Node) bool {
	t := d.textAt[node]
	rendered, live := node.Texts()
	switch {
	case node.Rendered == nil, live == "", d.edits.Edited(node):
		return false
	case t == nil:
		return rendered != live
	case slices.ContainsFunc(t.sites, func(at *site) bool { return at.role == saltedHash }):
		return false // It follows its password.
	}
	return d.result(t) != live
}
