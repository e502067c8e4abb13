package password

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	// AnnotationRotate on an XR asks for a rotation.
	AnnotationRotate = "preserve.fn.crossplane.io/rotate"
	// AnnotationRotated on a composed resource records the rotations it has had.
	AnnotationRotated = "preserve.fn.crossplane.io/rotated"
)

// A Rotation is what the XR's rotate annotation asks for.
//
// A resource gets its new password and its record of the token in one pinned
// write. So if an apply stops half-way, the records tell the copies that have
// the new value from those that must follow.
type Rotation struct {
	wanted  tokens
	refused map[*resource.Resource]bool
}

// NewRotation reads the XR's request. It reports one that it cannot follow.
func NewRotation(req *fnv1.RunFunctionRequest, set *resource.Set, generate []v1beta1.Password, log *finding.Log) *Rotation {
	invalid := func(err error) {
		log.Add(finding.Finding{
			Resource: set.XR.Key, Guard: finding.Passwords, Outcome: finding.Invalid,
			Note: fmt.Sprintf("the annotation %s rotates nothing here: %s", AnnotationRotate, err),
		})
	}
	wanted, err := parseTokens(set.XR.Live.Annotation(AnnotationRotate))
	if wanted.own != "" && len(wanted.named) > 0 {
		err = errors.New("it must be TOKEN or NAME=TOKEN,... and not both")
	}
	if err != nil {
		invalid(err)
		return &Rotation{}
	}
	for name := range wanted.named {
		if set.Get(name) == nil && !slices.ContainsFunc(generate, func(p v1beta1.Password) bool { return p.Resource == name }) {
			invalid(errors.Errorf("there is no resource %.80q", name))
		}
	}
	r := &Rotation{wanted: wanted, refused: map[*resource.Resource]bool{}}
	if !wanted.empty() && slices.ContainsFunc(set.Composed, immutable) {
		r.refuseImmutable(req, set, generate, log)
	}
	return r
}

func immutable(r *resource.Resource) bool { return r.Live.Secret().Immutable() }

// refuseImmutable refuses each rotation that would have to change an immutable
// Secret. A resource has one record for all its passwords, so the refusal spreads
// to whatever else shares a password with it.
func (r *Rotation) refuseImmutable(req *fnv1.RunFunctionRequest, set *resource.Set, generate []v1beta1.Password, log *finding.Log) {
	var due [][]*resource.Resource
	consider := func(holders, all []*resource.Resource) {
		done := r.done(holders)
		if r.appliesTo(holders) && slices.ContainsFunc(holders, func(h *resource.Resource) bool { return h.Live.Exists() && !done[h] }) {
			due = append(due, all)
		}
	}
	for _, g := range newFreezer(req, set, nil, &finding.Log{}).groups {
		if slices.ContainsFunc(g.uses, func(u *use) bool { return u.live != u.rendered }) {
			consider(g.holders(), g.all())
		}
	}
	for _, p := range generate {
		consider(holdersOf(set, p), holdersOf(set, p))
	}

	shares := map[*resource.Resource][]int{}
	var queue []*resource.Resource
	for i, all := range due {
		for _, h := range all {
			shares[h] = append(shares[h], i)
			if immutable(h) && !r.refused[h] {
				r.refused[h], queue = true, append(queue, h)
				log.Add(finding.Finding{
					Resource: h.Key, Guard: finding.Passwords, Outcome: finding.Held,
					Note: "the rotation is refused, because this Secret is immutable and would keep the old password. Render it without immutable and delete it, or remove the token",
				})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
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

// token returns the token that the XR gives to a resource.
func (r *Rotation) token(h *resource.Resource) string {
	return cmp.Or(r.wanted.own, r.wanted.named[h.Key])
}

// appliesTo reports whether a token governs the password that holders share.
func (r *Rotation) appliesTo(holders []*resource.Resource) bool {
	return slices.ContainsFunc(holders, func(h *resource.Resource) bool { return r.token(h) != "" }) &&
		!slices.ContainsFunc(holders, func(h *resource.Resource) bool { return r.refused[h] })
}

// after returns the record of o, a side of h, once the holders' rotation is done.
func (r *Rotation) after(o resource.Object, h *resource.Resource, holders []*resource.Resource) string {
	record, err := parseTokens(o.Annotation(AnnotationRotated))
	if err != nil {
		record = tokens{named: map[string]string{}}
	}
	record.own = cmp.Or(r.token(h), record.own)
	if len(r.wanted.named) > 0 {
		for _, other := range holders {
			if token := r.token(other); token != "" && other != h {
				record.named[other.Key] = token
			}
		}
	}
	return record.String()
}

// done returns the holders whose live record has all the holders' tokens.
func (r *Rotation) done(holders []*resource.Resource) map[*resource.Resource]bool {
	done := make(map[*resource.Resource]bool, len(holders))
	for _, h := range holders {
		done[h] = r.after(h.Live, h, holders) == h.Live.Annotation(AnnotationRotated)
	}
	return done
}

// record writes the tokens to the holders. It pins them if anything changes, so
// that a stale observation cannot undo a rotation.
func (r *Rotation) record(holders []*resource.Resource, changing bool) {
	done := r.done(holders)
	for _, h := range holders {
		h.Rendered.SetText(resource.AnnotationPath(AnnotationRotated), r.after(h.Rendered, h, holders))
		if changing || !done[h] {
			h.Pin()
		}
	}
}

// CarryRecords keeps each resource's record, which an apply would remove.
func CarryRecords(set *resource.Set) {
	for _, r := range set.Composed {
		if record := r.Live.Annotation(AnnotationRotated); record != "" {
			r.Rendered.SetText(resource.AnnotationPath(AnnotationRotated), record)
		}
	}
}

func advice(r *resource.Resource) string {
	return "to change it, annotate the XR with " + AnnotationRotate + ": " + r.Key + "=NEW-TOKEN"
}

// epoch names the rotation that a password is at, for deriving it from a seed:
// the holders' tokens or, if the XR has none for them, the Secret's own record.
func (r *Rotation) epoch(holders []*resource.Resource) string {
	var all []string
	for _, h := range holders {
		if token := r.token(h); token != "" {
			all = append(all, token)
		}
	}
	if len(all) == 0 {
		record, _ := parseTokens(holders[0].Live.Annotation(AnnotationRotated)) // A broken record is none.
		return record.own
	}
	return strings.Join(slices.Compact(all), ",")
}
