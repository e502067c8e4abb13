package secrets

import (
	"slices"
	"time"

	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

const (
	waitsForRender = "first sight of a new value, so the live one stays until the next render. The new one passes if that render has it too"
	cannotBeTold   = "an edit cannot be told from a random value"
)

// decideCredential decides on one secret, as if nothing else depended on it.
func (d *decider) decideCredential(s *secret) error {
	s.places[0].Call().Checkpoint()
	dec := &decision{value: s.rendered, turn: d.rotation.turns[s]}
	d.decisions[s] = dec
	dec.lender = s.firstLive(dec.turn)

	switch {
	case dec.lender == nil && s.firstLive(nil) != nil:
		dec.pass(s, rotated, "rotated")
	case dec.lender == nil:
		d.decideNew(s, dec)
	case s.entry != nil:
		dec.keep(random, "")
	case s.differs() && d.isDue(s) && dec.lender.live.Value == s.rendered:
		dec.pass(s, rotated, "rotated") // The rotation has stopped half-way.
	case s.differs():
		dec.answer = d.ask(s)
		if v, why := d.judge(s, dec); v.keeps() {
			dec.keep(v, why)
			dec.waitsAsAnEdit = v == waits && dec.answer != differsAgain && !d.isDue(s)
		} else {
			dec.pass(s, v, why)
		}
	}
	if s.entry == nil || dec.verdict.keeps() {
		return nil
	}
	var err error
	dec.value, err = d.generate.newPassword(s.entry, d.rotation.wanted)
	return err
}

// judge is law 2. It gives the verdict on a rendered value that differs from the live one.
func (d *decider) judge(s *secret, dec *decision) (verdict, string) {
	live, isSteady := dec.lender.live.Value, dec.answer >= steady
	mayBeFallback := s.isWeakOverPrecious() && !s.replacesWithReference()

	if source := d.sources.of(s, mayBeFallback, isSteady); source != "" {
		return arrives, "the password changes, because its new value is that of " + source
	}
	switch {
	case mayBeFallback && isSteady, mayBeFallback && len(s.rendered) != len(live):
		return waits, "the new value is weak, and may be a template's fallback; " + s.advice()
	case keys.IsExpiringJWT(live, time.Now()) && !keys.IsExpiringJWT(s.rendered, time.Now()):
		return arrives, "it changes, because the live token is at the end of its life"
	case s.isOnlyInXR() && s.role() != password:
		return unchanged, ""
	case s.isOnlyInXR() && dec.lender.getsAnotherUser():
		return arrives, "the password changes with its user"
	case dec.lender.Resource.IsComposite:
		return random, "only the XR's connection details have it, where " + cannotBeTold + ", so it never changes. Render it in a Secret too"
	case isSteady:
		return d.judgeSteady(s, dec)
	case dec.answer != differsAgain:
		return asked, d.whileAsking(s)
	case slices.ContainsFunc(s.places, (*site).hasMoreOrFewerPasswords):
		return waits, "the number of passwords in it changes, and they can only stay or change together; " + s.advice()
	case scan.IsWeak(live) && !scan.IsWeak(s.rendered) && !scan.LooksGenerated(live, s.rendered):
		return waits, "the template makes a random value, and the live one is weak; " + s.advice()
	case s.role() == password:
		return random, s.advice()
	}
	return random, "it is generated anew on every render; " + s.advice()
}

// judgeSteady decides on a value that two renders agree on, and that has no source of its own.
func (d *decider) judgeSteady(s *secret, dec *decision) (verdict, string) {
	why := ""
	switch {
	case s.role() == userName, s.isOneNameForAnother():
	case d.losingReferences[s]:
		why = "the new value reads as a reference, and the live one would be lost; "
	case dec.answer == doubted:
		why = "it changed with a restore or an adoption, so it may be made from the XR's UID; "
	case slices.ContainsFunc(s.places, func(at *site) bool { return at.IsUnderSecretsPath() && at.differs() }):
		why = "its path is under secrets; "
	case s.role() == password && d.policy.Strict():
		why = "Strict holds a new password that has no source; "
	}
	if why == "" {
		return arrives, "the password changes, because two renders in a row have had the new value"
	}
	// This search is slow, and without it the value would only have come one render later.
	if source := d.sources.containing(s.rendered); source != "" {
		return arrives, "the password changes, because its new value is in " + source
	}
	return waits, why + s.advice()
}

func (d *decider) whileAsking(s *secret) string {
	switch {
	case s.role() != password:
		return waitsForRender
	case d.policy.Audit():
		return "under Audit " + cannotBeTold + ". Enforce lets an edit through, and keeps a random one; " + s.advice()
	}
	return s.advice() // Most are random, and the message then need not change.
}

// decideNew decides on a secret that no place has live.
func (d *decider) decideNew(s *secret, dec *decision) {
	for _, at := range s.places {
		stay, stays := d.staysWith(at.Node)
		switch {
		case at.role == userName, d.sources.of(s, scan.IsWeak(s.rendered), false) != "":
			return
		case stays && at.Live != nil, at == s.places[0] && d.isHeldWhole(at.Resource):
			dec.keep(verdictOf(stay), "it waits with "+at.name())
			return
		case d.mayBeNewName(at):
			dec.keep(waits, waitsAsNewName)
			return
		}
	}
	d.askReaders(s, dec)
}

// firstLive returns the most trusted place that has a live value. In a rotation, only those count
// that it has reached.
func (s *secret) firstLive(t *turn) *site {
	for _, at := range s.places {
		if at.live.Value != "" && at.mayLendTo(s) && t.hasReached(at) {
			return at
		}
	}
	return nil
}

// mayLendTo is false of what merely stood in the place of a new copy, such as a host name.
func (at *site) mayLendTo(s *secret) bool {
	if at.role >= s.role() || at.precious() {
		return true
	}
	return len(at.live.Value) == len(s.rendered) && scan.LooksGenerated(at.live.Value, s.rendered)
}

func (s *secret) isOnlyInXR() bool {
	return !slices.ContainsFunc(s.places, func(at *site) bool { return !at.Resource.IsComposite })
}

// differs reports whether a place would get another value. The XR only follows the others.
func (s *secret) differs() bool {
	xrLeads := s.firstLive(nil).Resource.IsComposite
	return slices.ContainsFunc(s.places, func(at *site) bool {
		leads := xrLeads || !at.Resource.IsComposite
		return leads && at.differs()
	})
}

func (s *secret) isOverPrecious() bool {
	return slices.ContainsFunc(s.places, func(at *site) bool { return at.differs() && at.precious() })
}

func (s *secret) isWeakOverPrecious() bool {
	return s.isOverPrecious() && scan.IsWeak(s.rendered) && !s.isOneNameForAnother()
}

// isOneNameForAnother is true of proxy_pass: backend-green in the place of backend-blue, outside a Secret.
func (s *secret) isOneNameForAnother() bool {
	return scan.IsName(s.rendered) && !slices.ContainsFunc(s.places, func(at *site) bool {
		mayBeName := !at.InSecret && !at.IsUnderSecretsPath() && scan.IsName(at.live.Value)
		return at.differs() && !mayBeName
	})
}

// decideRest lets the edit of a string through once all that is no site of it is steady.
func (d *decider) decideRest(s *secret) {
	at := s.places[0]
	dec := &decision{answer: d.ask(s), lender: at}
	d.decisions[s] = dec
	_, staysAnyway := d.staysWith(at.Node)
	switch {
	case dec.answer >= steady, d.sources.of(s, false, false) != "":
		dec.pass(s, arrives, "")
	case staysAnyway:
		dec.keep(asked, "")
	case dec.answer == differsAgain:
		dec.keep(waits, "a part of it is random, and cannot be told from the rest, so all of it stays. "+
			"Give that part a key of its own, or set generated: Ignore for this resource")
	default:
		dec.keep(asked, waitsForRender)
	}
	if dec.verdict.keeps() {
		d.stay(at.Node, dec.verdict, dec.why)
	}
}
