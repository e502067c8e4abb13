package secrets

import (
	"fmt"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// reportTokens holds each rotation token that cannot act, since somebody believes that it has.
func (d *decider) reportTokens() {
	r := d.rotation
	if r.wanted.empty() {
		return
	}
	const byPath = ". A token or a key is rotated only by NAME:PATH=TOKEN"
	spent := d.spentTokens()
	if r.wanted.own != "" && !r.met[""] && !spent[""] {
		d.reportIdleToken("no rendered resource has a password" + byPath)
	}
	for name := range r.wanted.named {
		switch named := d.diff.Set.Get(name); {
		case r.met[name], spent[name]:
		case named != nil && d.edits.StaysAsLive(named):
			d.reportIdleToken(fmt.Sprintf("%.80q is held, and is rotated once it is rendered again", name))
		case isPath(d.diff.Set, name):
			d.reportIdleToken(fmt.Sprintf("%.200q is no rendered credential", name))
		default:
			d.reportIdleToken(fmt.Sprintf("%.80q is not a resource with a password of its own", name) + byPath)
		}
	}
	d.reportUnrotated()
}

// spentTokens returns the names whose tokens a live resource has recorded, and "" for the whole XR.
func (d *decider) spentTokens() map[string]bool {
	spent, wanted := map[string]bool{}, d.rotation.wanted
	for _, r := range d.diff.Set.Composed {
		record, _ := parseTokens(rotationRecord(r)) // A broken record is none.
		if record.own != "" {
			spent[""] = spent[""] || record.own == wanted.own
			spent[r.Key] = spent[r.Key] || record.own == wanted.named[r.Key]
		}
		for name, token := range record.named {
			spent[name] = spent[name] || token == wanted.named[name]
		}
	}
	return spent
}

func (d *decider) reportIdleToken(why string) {
	d.report(finding.Finding{
		Resource: resource.CompositeKey, Guard: finding.Passwords, Outcome: finding.Held,
		Note: "the annotation " + annotationRotate + " rotates nothing here: " + why,
	})
}

// reportUnrotated reports the secrets that a token has left as they were, for as long as it is
// set. That is only a warning if the token has changed another, since an XR may well have a literal too.
func (d *decider) reportUnrotated() {
	replaced := map[string]bool{}
	for at, o := range d.outcomes {
		if o.rotated {
			replaced[at.live.Value] = true
		}
	}
	var unrotated []*secret
	hasActed := map[string]bool{}
	for _, s := range slices.Concat(d.credentials, d.hashes) {
		t := d.rotation.turns[s]
		switch {
		case t == nil:
		// A mirror of a password that is replaced follows a reconcile later.
		case d.isUnrotated(s) && !replaced[s.rendered]:
			unrotated = append(unrotated, s)
		default:
			for _, name := range t.names() {
				hasActed[name] = true
			}
		}
	}
	for _, s := range unrotated {
		outcome := finding.Held
		if slices.ContainsFunc(d.rotation.turns[s].names(), func(name string) bool { return hasActed[name] }) {
			outcome = finding.Warned
		}
		d.unrotated = append(d.unrotated, s.places...)
		d.report(remark(s.places[0].Node, outcome, "the rotation did not change it, because the render had the live value. "+
			"If the template reads it back, render a random one instead, which this step keeps, and set a new token. Otherwise change it at its source, and remove the token"))
	}
}

func (d *decider) isUnrotated(s *secret) bool {
	switch d.decisions[s].verdict {
	case rotated:
		return s.entry == nil && s.liveValues[s.rendered] && !s.differs()
	case unchanged:
		return slices.ContainsFunc(s.places, func(at *site) bool {
			return slices.Contains(d.records[at.Resource].Unrotated, value.Format(at.LivePath()))
		})
	default:
		return false
	}
}
