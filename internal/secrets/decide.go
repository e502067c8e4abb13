package secrets

import (
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A verdict is what becomes of a secret.
type verdict int

const (
	// unchanged is new, or as it is live.
	unchanged verdict = iota
	// arrives was meant, and replaces the live value.
	arrives
	// rotated replaces it because of a token or a renewal.
	rotated

	// With the rest, the live value stays.

	// asked stays for one render.
	asked
	// random stays for good.
	random
	// waits stays until a person acts.
	waits
)

func (v verdict) replacesLive() bool { return v == arrives || v == rotated }
func (v verdict) keeps() bool        { return v >= asked }
func (v verdict) isPending() bool    { return v == asked || v == waits }

// untilNextRenderOr returns the verdict on what cannot change while something else stays.
func untilNextRenderOr(other verdict) verdict {
	if other == asked {
		return asked
	}
	return waits
}

// A decision is a verdict with its reasons.
type decision struct {
	verdict verdict
	why     string
	// value is the one that every copy should have. It is empty if a new secret waits.
	value string
	// lender is the place that has the live value, or nil.
	lender *site
	// answer is what the renders so far have shown.
	answer answer
	// turn is the rotation that governs the secret, or nil.
	turn *turn
	// renewing is true while its certificates are about to be renewed.
	renewing bool
	// waitsAsAnEdit is true if the rendered value may be meant, and waits for a person.
	waitsAsAnEdit bool
}

func (dec *decision) pass(s *secret, v verdict, why string) {
	dec.verdict, dec.value, dec.why = v, s.rendered, why
}

func (dec *decision) keep(v verdict, why string) {
	dec.verdict, dec.value, dec.why = v, "", why
	if dec.lender != nil {
		dec.value = dec.lender.live.Value
	}
}

// An outcome is what one site ends with.
type outcome struct {
	value string
	// text is how that is spelled there. Without a reach, the site stays as rendered.
	text  string
	reach edit.Reach
	// rotated is true if the new value is this function's doing, and so no change to a fields rule.
	rotated bool
}

// A plan is what the third pass returns.
type plan struct {
	*groups

	decisions map[*secret]*decision
	outcomes  map[*site]outcome
	// stays has what cannot be made right, and stays as it is live: a string, a list or a new resource.
	stays    map[*diff.Node]finding.Finding
	findings []finding.Finding
	// isHeldWhole is true of a rendered resource that another guard keeps from being applied.
	isHeldWhole func(*resource.Resource) bool

	// These are for the records.
	memories  map[*site]memory
	renewals  map[*resource.Resource]string
	unrotated []*site
	// changesWith has the secrets whose turn a resource records although it has no place of theirs.
	changesWith map[*resource.Resource][]*secret
}

// A decider is the work of the third pass.
type decider struct {
	*Index
	*plan

	policy *policy.Policy
	// edits are only asked, and never added to.
	edits    *edit.List
	sources  *sources
	rotation *rotation
	hasher   *keys.Hasher
	// losing has the resources in which the last copy of a credential is held.
	losing map[*resource.Resource]bool
	// losingReferences are those that would replace a last copy.
	losingReferences map[*secret]bool
	facts
}

// decide is the third pass.
func (x *Index) decide(g *groups, pol *policy.Policy, edits *edit.List, lastCopies map[*resource.Resource]bool) (*plan, error) {
	xr := x.diff.Set.XR.Live
	d := &decider{
		Index: x, policy: pol, edits: edits, sources: x.findSources(g), losing: map[*resource.Resource]bool{},
		hasher: keys.NewHasher(x.call, xr.Text("metadata", "uid")+xr.Namespace()+"/"+xr.Name()),
		plan: &plan{
			groups: g, decisions: map[*secret]*decision{}, outcomes: map[*site]outcome{}, stays: map[*diff.Node]finding.Finding{},
			isHeldWhole: func(r *resource.Resource) bool { return isHeldWhole(r, edits) },
			memories:    map[*site]memory{}, renewals: map[*resource.Resource]string{}, changesWith: map[*resource.Resource][]*secret{},
		},
	}
	d.facts = newFacts(d)

	// First what would be lost, and the strings that cannot be taken apart.
	d.fillBlanks()
	d.keepLastCopies(lastCopies)
	d.losingReferences = d.noteLosingReferences()
	for _, s := range g.rests {
		d.decideRest(s)
	}

	// Then each secret alone.
	d.planRotation()
	for _, s := range g.credentials {
		if err := d.decideCredential(s); err != nil {
			return nil, err
		}
	}
	d.bringUsersAlong()
	d.renewCertificates()
	hashes := d.findOwners()

	// What stays may keep something else from changing, which may do so in its turn.
	certain := d.stays
	for more := true; more; {
		d.stays = maps.Clone(certain)
		d.giveValues()
		d.keepUsersOfBlanks()
		d.keepListsOfUsers()
		d.keepSettingsTogether()
		var err error
		if more, err = d.holdBackObstructed(hashes); err != nil {
			return nil, err
		}
	}

	// Last what is made from the secrets.
	if err := d.decideHashes(hashes); err != nil {
		return nil, err
	}
	d.decideChecksums()

	d.reportTokens()
	d.reportUnguarded()
	for _, s := range slices.Concat(g.credentials, g.rests, g.hashes) {
		d.remember(s)
	}
	return d.plan, nil
}

func (d *decider) report(findings ...finding.Finding) {
	d.call.Checkpoint()
	d.findings = append(d.findings, findings...)
}

// judgeAt asks the policy and the allow entries about a change of a node.
func (x *Index) judgeAt(pol *policy.Policy, node *diff.Node, c policy.Change) finding.Finding {
	return pol.Judge(node.Complete(c, x))
}

func remark(node *diff.Node, outcome finding.Outcome, note string) finding.Finding {
	return node.Remark(finding.Passwords, outcome, note)
}
