package secrets

import (
	"cmp"
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// A Writer is the last pass.
type Writer struct {
	*Index
	*plan

	policy *policy.Policy
	edits  *edit.List
}

// Settle runs the passes that follow [Find]. It comes after the deletion guard, because a
// resource that is put back still has its credentials. lastCopies is what [Index.LastCopiesIn]
// has told that guard. [Writer.Record] must follow.
func (x *Index) Settle(pol *policy.Policy, edits *edit.List, lastCopies map[*resource.Resource]bool) (*Writer, error) {
	p, err := x.decide(x.group(edits), pol, edits, lastCopies)
	if err != nil {
		return nil, err
	}
	w := &Writer{Index: x, plan: p, policy: pol, edits: edits}
	w.write()
	return w, nil
}

// FirstSights returns each node that has, at or below it, a value which stays for only this render.
func (w *Writer) FirstSights() map[*diff.Node]bool {
	nodes := map[*diff.Node]bool{}
	if !w.policy.HasEntries() {
		return nodes // They matter only to an entry.
	}
	for _, s := range slices.Concat(w.credentials, w.hashes) {
		if w.decisions[s].verdict != asked {
			continue
		}
		for _, at := range s.sites() {
			for node := at.Node; node != nil && !nodes[node]; node = node.Parent {
				nodes[node] = true
			}
		}
	}
	return nodes
}

func (w *Writer) write() {
	w.hideDecided(w.plan)
	w.writeRotationRecords()

	replacements := w.rotatedValues()
	for _, t := range w.texts {
		if applied(t.Node, w.edits) {
			w.rotateLive(t, replacements)
			w.writeText(t)
		}
	}
	// In the order of their findings, so that the edits are the same each time.
	for _, node := range slices.SortedFunc(maps.Keys(w.stays), func(a, b *diff.Node) int {
		return cmp.Or(cmp.Compare(w.stays[a].Resource, w.stays[b].Resource), cmp.Compare(w.stays[a].Path, w.stays[b].Path))
	}) {
		w.writeStay(node)
	}
	w.pinHeldCopies()

	w.edits.Report(w.findings...)
	for _, s := range slices.Concat(w.credentials, w.hashes, w.checksums) {
		w.reportSecret(s)
	}
}

// substitutions returns those that give the sites of a text their outcomes.
func (p *plan) substitutions(t *text, wanted func(*site) bool) (all []edit.Substitution) {
	for _, at := range t.sites {
		t.Call().Checkpoint()
		if at.inner != nil {
			if inside := p.substitutions(at.inner, wanted); inside != nil {
				all = append(all, edit.Substitution{Span: at.rendered, Inside: inside})
			}
			continue
		}
		o := p.outcomes[at]
		if o.reach == 0 || !wanted(at) {
			continue
		}
		s := edit.Substitution{Span: at.rendered, Secret: o.value, With: o.text, Reach: o.reach}
		switch {
		case o.reach == edit.AlreadyThere:
			s.Secret = at.live.In(at.in.live)
		case at.whole && at.placeholder:
			s.Reach = edit.SecretField // An entry's key need not be rendered.
		}
		all = append(all, s)
	}
	return all
}

func everySite(*site) bool { return true }

// result returns the string that a text ends with, unless it stays whole.
func (p *plan) result(t *text) string {
	return edit.Substituting(edit.Substitute, t.Node, p.substitutions(t, everySite)).Value.GetStringValue()
}

func (w *Writer) writeText(t *text) {
	if w.policy.Audit() {
		// What generate writes is an edit of its own, because it alone is applied.
		if ofEntries := w.substitutions(t, func(at *site) bool { return at.placeholder }); ofEntries != nil {
			e := edit.Substituting(edit.Substitute, t.Node, ofEntries)
			e.EvenUnderAudit = true
			w.edits.Add(e)
		}
	}
	if _, stays := w.staysWith(t.Node); stays {
		return
	}
	substitutions := w.substitutions(t, everySite)
	if substitutions == nil {
		return
	}
	w.countSubstituted(substitutions)
	e := edit.Substituting(edit.Substitute, t.Node, substitutions)
	if e.Value.GetStringValue() == t.live {
		e = edit.Edit{Action: edit.Keep, Node: t.Node, DependsOnLive: true} // A number then stays one.
	}
	w.edits.Add(e)
}

func (w *Writer) countSubstituted(substitutions []edit.Substitution) {
	for _, s := range substitutions {
		w.call.CountSubstituted(s.With)
		w.countSubstituted(s.Inside)
	}
}

func (w *Writer) writeStay(node *diff.Node) {
	e := edit.Edit{Action: edit.Keep, Node: node, DependsOnLive: true}
	if node.Parent == nil {
		e = edit.Edit{Action: edit.Withhold, Resource: node.Resource}
	}
	e.Findings = []finding.Finding{w.stays[node]}
	w.edits.Add(e)
}

// pinHeldCopies keeps a resource that is put back from getting an older password than it has.
func (w *Writer) pinHeldCopies() {
	for _, at := range w.gone {
		if w.edits.StaysAsLive(at.Resource) && at.precious() {
			w.edits.Add(edit.Edit{Action: edit.Pass, Resource: at.Resource, DependsOnLive: true})
		}
	}
}

// rotatedValues returns the new value of each strong one that is rotated.
func (w *Writer) rotatedValues() map[string]string {
	replacements := map[string]string{}
	for at, o := range w.outcomes {
		if o.rotated && at.isCredential() && !scan.IsWeak(at.live.Value) {
			// The greater value wins, so that the answer is the same each time.
			replacements[at.live.Value] = max(replacements[at.live.Value], o.value)
		}
	}
	return replacements
}

// rotateLive puts each rotated value into a live string, or a guard that keeps that string would undo the rotation.
func (w *Writer) rotateLive(t *text, replacements map[string]string) {
	if !t.InSecret && w.edits.Edited(t.Node) {
		return // A name or a region that stays is no copy, whatever it spells.
	}
	if substitutions := w.rotationsIn(t, replacements); substitutions != nil {
		w.countSubstituted(substitutions)
		w.edits.Add(edit.Substituting(edit.RotateLive, t.Node, substitutions))
	}
}

func (w *Writer) rotationsIn(t *text, replacements map[string]string) (all []edit.Substitution) {
	add := func(at *site, value string) {
		if at.inner != nil {
			if inside := w.rotationsIn(at.inner, replacements); inside != nil {
				all = append(all, edit.Substitution{Span: at.live, Inside: inside})
			}
			return
		}
		if value == "" {
			return
		}
		with, _ := at.live.Spell(value)
		if o := w.outcomes[at]; o.reach != 0 {
			with = o.text
		} else if o.rotated {
			with = at.rendered.In(t.rendered)
		}
		all = append(all, edit.Substitution{Span: at.live, With: with, Reach: edit.Rotation})
	}
	for _, at := range t.sites {
		if o := w.outcomes[at]; o.rotated || at.inner != nil {
			add(at, o.value)
		}
	}
	for _, at := range t.gone {
		add(at, replacements[at.live.Value])
	}
	return all
}
