package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// LastCopiesIn returns the dropped Secrets that have the last copy of a precious credential.
func (x *Index) LastCopiesIn(edits *edit.List) map[*resource.Resource]bool {
	secrets := map[*resource.Resource]bool{}
	for _, at := range x.lastCopies(edits, func(at *site) bool { return at.InSecret && at.Resource.Dropped() }) {
		if policy.MayWait(at.Resource.Passwords) {
			secrets[at.Resource] = true
		}
	}
	return secrets
}

// keepLastCopies keeps each key, field or string that would lose the last copy of a credential.
// It also notes which of the dropped Secrets with such a copy are held.
func (d *decider) keepLastCopies(dropped map[*resource.Resource]bool) {
	isRendered := func(at *site) bool {
		return applied(at.Displacer(), d.edits) && !d.edits.Edited(at.Node) && !d.edits.IsDeferred(at.Node)
	}
	judged := map[*diff.Node]bool{}
	for _, at := range d.lastCopies(d.edits, isRendered) {
		node := whatComesBack(at.Node)
		if _, isFilled := d.stays[node]; node == nil || judged[node] || isFilled || ruleHoldsWhatReplaces(at.Node) {
			continue
		}
		judged[node] = true
		// Under a rule that fills blanks, a dropped field is one of them.
		fillsBlanks := node.Rule != nil && node.Rule.Policy == v1beta1.PolicyFill
		isRoutine := fillsBlanks && node.Rendered == nil && !node.Displaced && node.DroppedItem() == nil

		f := d.judgeRemoval(node, !isRoutine)
		if d.stayOrReport(node, f) && f.Outcome.Waits() {
			d.losing[at.Resource] = true
			d.keepLookalikes(at)
		}
	}
	for r := range dropped {
		if d.edits.StaysAsLive(r) {
			d.losing[r] = true
		}
	}
}

// ruleHoldsWhatReplaces reports whether a string gives way to something of another shape, which a fields
// rule holds. One change then needs only one entry, which is the rule's.
func ruleHoldsWhatReplaces(node *diff.Node) bool {
	place := node.Displacer()
	isReplaced := node.Displaced || (node.Rendered != nil && node.RendersNoScalar())
	return isReplaced && place.Rule != nil && policy.MayWait(place.Rule.Policy)
}

// keepLookalikes holds each new key of a Secret whose value is no credential by its own looks, but
// may be from the generator of one that is held. A short random value can read as words.
func (d *decider) keepLookalikes(held *site) {
	if !held.InSecret || !held.whole {
		return
	}
	for _, node := range held.Parent.Children {
		d.call.Checkpoint()
		t := d.textAt[node]
		if node.Live != nil || t == nil || len(t.sites) != 1 || t.sites[0].role != aCopy {
			continue
		}
		if scan.LooksGenerated(t.rendered, held.live.Value) {
			d.stay(node, waits, waitsAsNewName)
		}
	}
}

const waitsAsNewName = "it may be the new name of a credential that would be lost, so it waits with that. To keep the value, first render it under both names"

// mayBeNewName reports whether a new credential may be a held one in another place: anything in
// its resource, and a password or a token in any Secret.
func (d *decider) mayBeNewName(at *site) bool {
	if len(d.losing) == 0 {
		return false
	}
	return d.losing[at.Resource] || (at.InSecret && at.role != unnamed && !at.Resource.IsComposite)
}

// lastCopies returns the wanted sites that have gone, and whose precious value would be in no place afterwards.
func (x *Index) lastCopies(edits *edit.List, wanted func(*site) bool) []*site {
	var candidates []*site
	for _, at := range x.gone {
		x.call.Checkpoint()
		if wanted(at) && !at.goneWithItsUser && !at.turnedOff() && at.precious() {
			candidates = append(candidates, at)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	safe := x.valuesThatMayGo(edits)
	return slices.DeleteFunc(candidates, func(at *site) bool { return safe[at.live.Value] || x.declared()[at.live.Value] != "" })
}

// valuesThatMayGo returns those that a composed resource goes on to have, and those whose issuer or reader goes too.
func (x *Index) valuesThatMayGo(edits *edit.List) map[string]bool {
	safe := map[string]bool{}
	for _, at := range x.sites {
		if !applied(at.Node, edits) || at.Resource.IsComposite {
			continue
		}
		waits := edits.IsDeferred(at.Node)
		if !waits {
			safe[at.rendered.Value] = true
		}
		if waits || (at.isCredential() && at.guarded()) {
			safe[at.live.Value] = true // It stays, or something that was meant replaces it.
		}
	}
	unread := x.secretsOfLeavingReaders(edits)
	for _, at := range x.gone {
		if at.InSecret && unread[at.Resource.SecretMadeBy(at.Resource.Existing())] {
			safe[at.live.Value] = true
		}
	}
	for _, r := range x.diff.Set.Composed {
		if !leaves(r, edits) || r.Existing().Secret().Exists() {
			continue
		}
		value.EachScalar(nil, r.Existing().At("status"), func(_ value.Path, text string) { safe[text] = true })
		for _, detail := range r.Observed.GetConnectionDetails() {
			safe[string(detail)] = true
		}
	}
	return safe
}

// secretsOfLeavingReaders returns the Secrets that some resource reads which goes, and none that stays.
func (x *Index) secretsOfLeavingReaders(edits *edit.List) map[resource.Ref]bool {
	unread := map[resource.Ref]bool{}
	for secret, readers := range x.readers() {
		unread[secret] = !slices.ContainsFunc(readers, func(r *resource.Resource) bool { return !leaves(r, edits) })
	}
	// A reader under a new key has no live object yet.
	for _, r := range x.diff.Set.Composed {
		for _, secret := range r.SecretsReadBy(r.Rendered) {
			delete(unread, secret)
		}
	}
	return unread
}

func leaves(r *resource.Resource, edits *edit.List) bool {
	return r.Existing().Deleting() || (r.Dropped() && !edits.StaysAsLive(r))
}

// whatComesBack returns what must stay for a dropped string to do so, or nil if it may go. An item
// that has other fields is a user's entry, and takes its password along, unless it may still be
// there in an edited form, as a container with its variables is under a new name.
func whatComesBack(node *diff.Node) *diff.Node {
	if node.Rendered != nil {
		return node
	}
	isOfAnotherKind := node.Displacer().Parent == nil // That is the deletion guard's business.
	if isOfAnotherKind || node.InMetadataOrStatus || node.Resource.IsComposite || !node.ComposerOwns() {
		return nil
	}
	item := node.DroppedItem()
	switch {
	case item == nil, item == node, node.Displaced, item.Parent.HasUnclearItem:
		return node
	case !node.IsValueOfNamedItem():
		return nil
	case item == node.Parent:
		return node
	case slices.ContainsFunc(item.Parent.Children, func(other *diff.Node) bool { return other.Live == nil }):
		return item.Parent
	}
	return nil
}
