package secrets

import (
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// An obstacle is what keeps a secret from changing. The zero value is none.
type obstacle struct {
	in *resource.Resource
	// verdict is asked if the obstacle ends with the next render, and otherwise waits.
	verdict verdict
	why     string
}

// holdBackObstructed is law 5. It keeps each secret whose copies, hash, certificate or user could
// not change with it, and reports whether there was any.
func (d *decider) holdBackObstructed(hashes []*hash) (more bool, err error) {
	ofHashes, ofFamilies := d.uncheckedOwners(hashes), d.stayingMembers()
	for _, s := range d.credentials {
		dec := d.decisions[s]
		if !dec.verdict.replacesLive() && !d.isDue(s) {
			continue
		}
		o := firstObstacle(d.obstacleAmongCopies(s), ofHashes[s], ofFamilies.obstacleTo(s, dec), d.obstacleOfDigest(s))
		if o.why == "" {
			continue
		}
		more = true
		if err := d.holdBack(s, o); err != nil {
			return false, err
		}
	}
	if more {
		return true, d.spreadRefusals()
	}
	if more, err = d.keepUsersWithPasswords(); err != nil {
		return false, err
	}
	return more, d.spreadRefusals()
}

func firstObstacle(all ...obstacle) obstacle {
	for _, o := range all {
		if o.why != "" {
			return o
		}
	}
	return obstacle{}
}

// holdBack refuses a secret's rotation, or else keeps the value that would arrive.
func (d *decider) holdBack(s *secret, o obstacle) error {
	if !d.isDue(s) {
		d.decisions[s].keep(o.verdict, "it cannot change yet, because "+o.why)
		return nil
	}
	if o.verdict == waits {
		d.report(finding.Finding{Resource: o.in.Key, Guard: finding.Passwords, Outcome: finding.Held, Note: "the rotation is refused, because " + o.why})
	}
	return d.refuse(s)
}

// obstacleAmongCopies finds a copy that would keep the old value.
func (d *decider) obstacleAmongCopies(s *secret) obstacle {
	dec := d.decisions[s]
	for _, at := range s.sites() {
		d.call.Checkpoint()
		if at.live.Value == "" || d.outcomes[at].value == at.live.Value {
			continue
		}
		stay, stays := d.staysWith(at.Node)
		switch {
		case !at.InMetadataOrStatus && at.Resource.Live.Immutable() && !dec.turn.hasRecorded(at.Resource):
			kind := at.Resource.Live.Content().Text("kind")
			return obstacle{at.Resource, waits, "the " + kind + " " + at.Resource.Key + " is immutable and would keep the old value. Render it without immutable and delete it, or take the change back"}
		case s.entry != nil && d.policy.Audit():
			// Audit holds nothing, and generate runs.
		case stays:
			return obstacle{at.Resource, verdictOf(stay), at.name() + " stays: " + stay.Explanation()}
		case d.edits.HasDeferred(at.Resource) && !d.outcomes[at].rotated:
			// That may be a URL with the old password, or the host that it is for.
			return obstacle{at.Resource, waits, "a string of " + at.Resource.Key + " names something that waits"}
		case dec.verdict.replacesLive() && d.heldCopies()[at.live.Value] != nil:
			return obstacle{at.Resource, waits, "a resource that stays as it is live has this value too, and would keep the old one. Revert or allow the change that it waits for"}
		case d.ruleHolds(s, at):
			return obstacle{at.Resource, waits, "a fields rule holds " + at.name() + ". Allow that change, or take it back"}
		}
	}
	return obstacle{}
}

// ruleHolds reports whether a fields rule keeps a site from changing, and reports the rule's finding.
// A token takes a password or a random value past a rule for a wider path, but not just any edit.
func (d *decider) ruleHolds(s *secret, at *site) bool {
	isEdit := s.role() != password && !slices.ContainsFunc(s.places, func(at *site) bool { return at.before.WasGenerated() })
	rotates := d.outcomes[at].rotated && !isEdit
	if at.Rule == nil {
		return false
	}
	if rotates && !at.HasOwnRuleThatWaits() {
		return false
	}
	f := d.judgeRule(d.policy, at.Node)
	if f.Outcome.Waits() {
		d.report(f)
	}
	return f.Outcome.Waits()
}

func (x *Index) judgeRule(pol *policy.Policy, node *diff.Node) finding.Finding {
	for !node.EndsRulePath {
		node = node.Parent
	}
	return x.judgeAt(pol, node, node.RuleChange())
}

var digest = regexp.MustCompile(`^(?:md5)?(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128})$`)

// obstacleOfDigest finds a random digest that may be made from a password which rotates: one with
// no telling name beside it, or Postgres' md5 of a password and its user anywhere.
func (d *decider) obstacleOfDigest(s *secret) obstacle {
	dec, first := d.decisions[s], s.places[0]
	if s.role() != password || s.entry != nil || dec.verdict != rotated || dec.turn.namesPath() || !first.differs() {
		return obstacle{}
	}
	for _, other := range d.unknownDigests() {
		at := other.places[0]
		at.Call().Checkpoint()
		if at.Resource == first.Resource || strings.HasPrefix(other.rendered, "md5") {
			return obstacle{first.Resource, waits, at.name() + " may be made from the password. If it is, give " + at.name() + " a token too. If not, give the token to " + first.name() + " alone"}
		}
	}
	return obstacle{}
}

func (d *decider) findUnknownDigests() []*secret {
	return d.credentialsWhere(func(s *secret) bool {
		return s.role() == unnamed && d.decisions[s].verdict.keeps() && digest.MatchString(s.rendered)
	})
}
