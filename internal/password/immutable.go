package password

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

func immutable(r *resource.Resource) bool { return r.Live.Secret().Immutable() }

// refuseImmutable refuses each rotation that would have to change an immutable
// Secret. A resource has one record for all its passwords, so the refusal spreads
// to whatever else shares a password with it.
func (r *Rotation) refuseImmutable(req *fnv1.RunFunctionRequest, set *resource.Set, generate []v1beta1.Password, log *finding.Log) {
	var (
		due    [][]*resource.Resource
		shares = map[*resource.Resource][]int{}
		stuck  []*resource.Resource
	)
	consider := func(holders, all []*resource.Resource) {
		t := r.turnOf(holders)
		behind := func(h *resource.Resource) bool { return h.Live.Exists() && !t.done(h) }
		if t == nil || !slices.ContainsFunc(holders, behind) {
			return
		}
		for _, h := range all {
			shares[h] = append(shares[h], len(due))
			if immutable(h) && behind(h) {
				stuck = append(stuck, h)
			}
		}
		due = append(due, all)
	}
	for _, g := range newFreezer(req, set, nil, &finding.Log{}).groups {
		if slices.ContainsFunc(g.uses, func(u *use) bool { return u.live != u.rendered }) {
			consider(g.holders(), g.all())
		}
	}
	for _, p := range generate {
		holders := holdersOf(set, p)
		consider(holders, holders)
	}

	for _, h := range stuck {
		r.refused[h] = true
		log.Add(finding.Finding{
			Resource: h.Key, Guard: finding.Passwords, Outcome: finding.Held,
			Note: "the rotation is refused, because this Secret is immutable and would keep the old password. Render it without immutable and delete it, or remove the token",
		})
	}
	for queue := stuck; len(queue) > 0; queue = queue[1:] {
		for _, i := range shares[queue[0]] {
			for _, h := range due[i] {
				if !r.refused[h] {
					r.refused[h], queue = true, append(queue, h)
				}
			}
			due[i] = nil
		}
	}
}
