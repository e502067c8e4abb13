package secrets

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// fillBlanks gives each credential that is rendered blank its live value, and then its copies.
func (d *decider) fillBlanks() {
	filled := d.fillCredentials()
	var blankStrings []*text
	for _, t := range d.texts {
		if t.rendered == "" && t.Rendered != nil && len(t.sites) == 0 && applied(t.Node, d.edits) {
			blankStrings = append(blankStrings, t)
		}
	}
	for _, t := range blankStrings {
		if _, gone := t.flatten(); t.InSecret && isOneCredential(gone) && d.fillString(t) {
			for _, at := range gone {
				filled[at.live.Value] = true
			}
		}
	}

	for _, at := range d.blanks {
		if at.role != aCopy || at.live.Value == "" {
			continue
		}
		if filled[at.live.Value] || d.preciousValues()[at.live.Value] {
			d.fill(at)
		}
	}
	for _, t := range blankStrings {
		if _, gone := t.flatten(); !t.InSecret && len(gone) == 1 && filled[gone[0].live.Value] {
			d.fillString(t)
		}
	}
	d.keepUnfilled(filled)
	d.keepNewBlanks()
}

// fillCredentials returns the values that it has filled in. One that merely looks generated may be
// a host that is cleared on purpose, unless the same render has a precious blank beside it.
func (d *decider) fillCredentials() map[string]bool {
	isProtected := func(at *site) bool { return at.role != unnamed || at.precious() || scan.IsPEM(at.live.Value) }
	blanks := slices.DeleteFunc(slices.Clone(d.blanks), func(at *site) bool {
		return at.role == aCopy || at.live.Value == "" || at.turnedOff()
	})
	lacksSource := map[*resource.Resource]bool{}
	for _, at := range blanks {
		if isProtected(at) {
			lacksSource[at.Resource] = true
		}
	}
	filled := map[string]bool{}
	for _, at := range blanks {
		if lacksSource[at.Resource] && d.fill(at) {
			filled[at.live.Value] = true
		}
	}
	return filled
}

// keepNewBlanks holds each new password that is blank while another is filled, since it may be a copy of that.
func (d *decider) keepNewBlanks() {
	i := slices.IndexFunc(d.blanks, func(at *site) bool { return at.role == password && d.outcomes[at].reach != 0 })
	if i < 0 {
		return
	}
	for _, at := range d.blanks {
		if at.role == password && at.Live == nil && at.guarded() && !at.Resource.IsComposite {
			d.stay(at.Node, waits, "it is blank, as "+d.blanks[i].name()+" is, and may be a new copy of that. Render that password, or leave this one out")
		}
	}
}

// keepUnfilled keeps each string that loses a value which is blank elsewhere. It may have that
// blank too, in a place that could not be found.
func (d *decider) keepUnfilled(filled map[string]bool) {
	for _, at := range d.gone {
		_, stays := d.stays[at.Node]
		if filled[at.live.Value] && at.Rendered != nil && !stays && !at.goneWithItsUser && applied(at.Node, d.edits) {
			d.stayOrReport(at.Node, d.judgeRemoval(at.Node, true))
		}
	}
}

// isOneCredential is true of a URL with a password and of a chain of certificates. It is false of a
// list of users, which may well become empty.
func isOneCredential(sites []*site) bool {
	isBlock := func(at *site) bool { return scan.IsPEM(at.live.Value) }
	if len(sites) == 0 || sites[0].turnedOff() {
		return false
	}
	return (len(sites) == 1 && sites[0].isCredential()) || slices.ContainsFunc(sites, isBlock)
}

func (d *decider) fill(at *site) bool {
	f := d.judgeRemoval(at.Node, at.whole && getsASecretInstead(at.Node))
	d.report(f)
	if f.Outcome.Keeps() {
		d.keepLive(at)
		d.memories[at] = memory{SeenValue: at.before}
	}
	return f.Outcome.Keeps()
}

func (d *decider) fillString(t *text) bool {
	return d.stayOrReport(t.Node, d.judgeRemoval(t.Node, false))
}

var namesASecret = regexp.MustCompile(`(?i)existing.*secret|secret_?(?:name|ref)$`)

// getsASecretInstead reports whether a field such as existingSecret is set beside a password.
func getsASecretInstead(node *diff.Node) bool {
	if node.InSecret {
		return false
	}
	for key, v := range value.Fields(node.Parent.Rendered) {
		node.Call().Checkpoint()
		if !value.Blank(v) && namesASecret.MatchString(key) {
			return true
		}
	}
	return false
}

// judgeRemoval asks the policy and the allow entries about a credential that would go. One that
// may be meant waits, and any other is filled.
func (d *decider) judgeRemoval(node *diff.Node, mayBeMeant bool) finding.Finding {
	return d.judgeAt(d.policy, node, policy.Change{
		Guard: finding.Passwords, Policy: node.Resource.Passwords, Secret: true, Removal: mayBeMeant,
		Rendered: structpb.NewStringValue(""), Effect: "the credential is removed", Target: value.Format(node.PathByName()),
	})
}
