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

// toRenew returns the members of each frozen family that is of no more use. Renewing those
// also completes a renewal or a rotation that stopped half-way.
//
// A stale observation looks just like one of those. So each resource first records, in a
// pinned write, a tag of all the live values, and the renewal waits until all have that tag.
func (st *settler) toRenew() []*secret {
	due := st.dueFamilies()
	var (
		members   []*secret
		resources []*resource.Resource
		values    strings.Builder
	)
	for _, f := range st.families() {
		if due[f] == "" || !f.certified || f.waits() || !st.mayRenew(f, due[f]) {
			continue
		}
		for _, s := range f.members {
			if s.replaced() {
				s.due, members = due[f], append(members, s)
			}
		}
	}
	for _, s := range members {
		for _, at := range s.sites() {
			if r := at.text.Resource; at.live.Value != "" && !r.IsComposite {
				r.Call().CountSubstituted(at.live.Value)
				values.WriteString(at.live.Value)
				resources = append(resources, r)
			}
		}
	}
	tag := seenTag(values.String(), "renewal")
	if slices.ContainsFunc(resources, func(r *resource.Resource) bool { return st.memoryOf(r).live.Renewal != tag }) {
		for _, r := range resources {
			st.memoryOf(r).next.Renewal = tag
		}
		for _, s := range members {
			st.edits.Report(note(s.positions[0], finding.FirstSight, "it is renewed on the next render, because "+s.due))
		}
		return nil
	}
	return members
}

// dueFamilies says why each family needs renewing. It looks only at the values that stay,
// and reports a frozen certificate whose names are out of date.
func (st *settler) dueFamilies() map[*family]string {
	due, live, now := map[*family]string{}, map[*secret][]keys.Block{}, time.Now()
	for _, s := range st.secrets {
		if s.items == nil || !s.replaced() {
			continue
		}
		if items := st.parse(s.value); len(items) == len(s.items) {
			live[s] = items
		}
		for i, item := range live[s] {
			// A new certificate that is no better would be renewed on every render.
			if item.Expiring(now) && !s.items[i].Expiring(now) {
				due[s.family] = expiring
			}
			if item.Names != s.items[i].Names && s.verdict == generated {
				st.edits.Report(note(s.positions[0], finding.Warned, "the render wants other names in this certificate, and the live one stays; "+s.advice()))
			}
		}
	}
	staying := func(p part) (keys.Block, bool) {
		if p.family == nil {
			return p.items[p.nth], true
		}
		if live[p.secret] == nil {
			return keys.Block{}, false
		}
		return live[p.secret][p.nth], true
	}
	for _, t := range st.ties {
		item, stays := staying(t.part)
		if other, too := staying(t.other); stays && too && !t.holds(item, other) {
			due[t.part.family], due[t.other.family] = cmp.Or(due[t.part.family], misfit), cmp.Or(due[t.other.family], misfit)
		}
	}
	return due
}

// mayRenew reports whether all of a family can change.
func (st *settler) mayRenew(f *family, why string) bool {
	fixed := func(at *site) bool { return at.text.Resource.Live.Immutable() || at.text.HasOwnRuleThatWaits() }
	i := slices.IndexFunc(f.members, func(s *secret) bool {
		return s.replaced() && (s.verdict == password || slices.ContainsFunc(s.sites(), fixed))
	})
	if i >= 0 {
		st.edits.Report(note(f.members[i].positions[0], finding.Risk, why+", and nothing is renewed while this value is under secrets, "+
			"under a fields rule of its own or immutable; "+f.members[i].advice()))
	}
	return i < 0
}
