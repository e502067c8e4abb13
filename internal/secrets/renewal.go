package secrets

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	expiring = "a certificate is in the last third of its life"
	misfit   = "the live certificates and keys do not fit together"
)

// renewCertificates lets each random family through that is of no more use. That also completes a
// renewal or a rotation that stopped half-way.
//
// A stale observation looks just like one of those. So each resource first records, in a pinned
// write, a tag of all the live values, and the renewal waits until all have that tag.
func (d *decider) renewCertificates() {
	due := d.dueFamilies()
	var members []*secret
	for _, f := range d.families() {
		if due[f] != "" && f.certified && d.mayRenew(f, due[f]) {
			members = append(members, slices.DeleteFunc(slices.Clone(f.members), func(s *secret) bool { return d.decisions[s].verdict != random })...)
		}
	}
	if len(members) == 0 {
		return
	}
	var (
		resources []*resource.Resource
		values    strings.Builder
	)
	for _, s := range members {
		for _, at := range s.sites() {
			if at.live.Value != "" && !at.Resource.IsComposite {
				at.Call().CountSubstituted(at.live.Value)
				values.WriteString(at.live.Value)
				resources = append(resources, at.Resource)
			}
		}
	}
	tag := seenTag(values.String(), "renewal")
	if !slices.ContainsFunc(resources, func(r *resource.Resource) bool { return d.records[r].Renewal != tag }) {
		for _, s := range members {
			d.decisions[s].pass(s, rotated, "renewed, because "+due[s.family])
		}
		return
	}
	for _, r := range resources {
		d.renewals[r] = tag
	}
	for _, s := range members {
		d.decisions[s].renewing = true
		d.report(remark(s.places[0].Node, finding.FirstSight, "it is renewed on the next render, because "+due[s.family]))
	}
}

// dueFamilies says why each family needs renewing. It also holds a certificate whose names are out of date.
func (d *decider) dueFamilies() map[*family]string {
	due, now := map[*family]string{}, time.Now()
	for _, s := range d.credentials {
		if s.family == nil || d.decisions[s].verdict != random {
			continue
		}
		rendered, live := d.parse(s.rendered), d.parse(d.decisions[s].value)
		// A new certificate that is no better would be renewed on every render.
		if live.Expiring(now) && !rendered.Expiring(now) {
			due[s.family] = expiring
		}
		if live.Names != rendered.Names {
			d.report(remark(s.places[0].Node, finding.Held, "the render wants other names in this certificate, and the live one stays; "+s.advice()))
		}
	}
	for _, t := range d.ties {
		one, other := d.stayingBlock(t.one), d.stayingBlock(t.other)
		if one.PublicKey != "" && other.PublicKey != "" && !t.holds(one, other) {
			due[t.one.family], due[t.other.family] = cmp.Or(due[t.one.family], misfit), cmp.Or(due[t.other.family], misfit)
		}
	}
	return due
}

// stayingBlock returns the live block of a secret, or the zero Block if it gets a new one.
func (d *decider) stayingBlock(s *secret) keys.Block {
	dec := d.decisions[s]
	if dec.lender == nil || dec.verdict.replacesLive() {
		return keys.Block{}
	}
	return d.parse(dec.value)
}

// mayRenew reports whether all of a family is known to be random, and can change.
func (d *decider) mayRenew(f *family, why string) bool {
	isFixed := func(at *site) bool { return at.Resource.Live.Immutable() || at.HasOwnRuleThatWaits() }
	for _, s := range f.members {
		switch v := d.decisions[s].verdict; {
		case v.isPending():
			return false
		case v != random:
		case s.role() == password, slices.ContainsFunc(s.sites(), isFixed):
			d.report(remark(s.places[0].Node, finding.Risk, why+", and nothing is renewed while this value is under secrets, "+
				"under a fields rule of its own or immutable; "+s.advice()))
			return false
		}
	}
	return true
}
