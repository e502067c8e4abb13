package secrets

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A field such as passwords: [a, b], or passwords: a,b, has one for each user. Only the order tells whose is which.

// hasMoreOrFewerPasswords is true of passwords: a,b,c in the place of a,b.
func (at *site) hasMoreOrFewerPasswords() bool {
	isPlural := at.whole && at.differs() && scan.IsPluralPasswordName(at.Name)
	return isPlural && strings.Count(at.rendered.Value, ",") != strings.Count(at.live.Value, ",")
}

// keepListsOfUsers holds a list such as users: [ann, bob] if the passwords beside it would not fit it.
func (d *decider) keepListsOfUsers() {
	for field, kept := range d.keptPlurals() {
		for _, list := range field.Parent.Children {
			d.call.Checkpoint()
			if !namesUsers(list) || scan.Stem(list.Name) != scan.Stem(field.Name) {
				continue
			}
			rendered, live := value.Items(list.Rendered), value.Items(list.Live)
			if len(live) == 0 || slices.EqualFunc(rendered, live, value.Equal) {
				continue
			}
			shorter := min(len(rendered), len(live))
			keepTheirPlaces := slices.EqualFunc(rendered[:shorter], live[:shorter], value.Equal)
			if kept.verdict.isPending() || !keepTheirPlaces {
				d.stay(list, untilNextRenderOr(kept.verdict), kept.why)
			}
		}
	}
}

// keptPlurals returns the fields in which some live password stays, each with what that means for its users.
func (d *decider) keptPlurals() map[*diff.Node]obstacle {
	kept := map[*diff.Node]obstacle{}
	for _, at := range slices.Concat(d.sites, d.gone) {
		field := at.Node
		if at.IsItem() {
			field = at.Parent
		}
		if !at.whole || !at.differs() || !scan.IsPluralPasswordName(field.Name) {
			continue
		}
		s := d.secretAt[at]
		if stay, stays := d.staysWith(at.Node); stays {
			kept[field] = obstacle{verdict: verdictOf(stay), why: "it changes only with the passwords beside it"}
		} else if s != nil && d.outcomes[at].value == at.live.Value {
			kept[field] = obstacle{verdict: d.decisions[s].verdict, why: "another user must not get a live password; " + s.advice()}
		}
	}
	return kept
}
