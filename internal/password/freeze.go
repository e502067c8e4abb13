package password

import (
	"regexp"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

type freezer struct {
	*survey

	log       *finding.Log
	generated Generated
	matcher   *matcher
	groups    []*group
	byValue   map[string]*group
	sources   sources
	// hashed are the changed strings that have a salted hash.
	hashed []*text
	// refilled are the live passwords that stay in the place of a blank.
	refilled []string
	// checks counts the hashes that were checked in search of their password.
	checks int
}

// Freeze replaces each newly rendered password with the live one, in every copy.
// It leaves the log with what it learnt of the passwords.
func Freeze(req *fnv1.RunFunctionRequest, set *resource.Set, rotation *Rotation, generated Generated, log *finding.Log) {
	f := newFreezer(req, set, generated, log)
	for _, g := range f.groups {
		if g.turn = rotation.turnOf(g.holders()); g.turn == nil || g.neverOne() {
			f.keep(g)
		} else {
			f.rotate(g)
		}
	}
	for _, t := range f.texts {
		f.replaceCopies(t)
	}
	f.refillCopies()
	f.keepHashes()
	for _, shifts := range []bool{false, true} {
		for _, t := range f.texts {
			if len(t.edits) > 0 && t.Shifts() == shifts {
				t.Set(splice.Apply(t.Rendered, t.edits))
			}
		}
	}
	log.Leaks = leaks(set, generated, f.uses, slices.DeleteFunc(set.WithXR(), func(r *resource.Resource) bool { return !unguarded(r) }))
}

func unguarded(r *resource.Resource) bool {
	return r.Desired == nil || r.PutBack || r.Passwords == v1beta1.PolicyIgnore
}

// newFreezer decides on the passwords that need no look at their copies, and
// groups the rest.
func newFreezer(req *fnv1.RunFunctionRequest, set *resource.Set, generated Generated, log *finding.Log) *freezer {
	f := &freezer{log: log, generated: generated, byValue: map[string]*group{}}
	f.survey = newSurvey(slices.DeleteFunc(set.WithXR(), unguarded), generated)
	f.matcher = f.survey.matcher()
	f.narrow(f.matcher)

	f.hashed = slices.DeleteFunc(slices.Clone(f.texts), func(t *text) bool {
		return t.Rendered == t.Live || t.Resource.Passwords != v1beta1.PolicyHold || hashes(t.Rendered) == nil
	})
	f.sources = findSources(req, set, f.uses, f.hashed)
	for _, u := range f.uses {
		switch {
		case u.rendered == "":
			f.refill(u)
		case generated[u.rendered]:
		case u.rendered != u.live && f.sources.has(u.resource(), u.forms()):
			f.warnOfChance(u)
		case u.resource().Passwords != v1beta1.PolicyHold:
			if u.live != "" && u.live != u.rendered && !u.weak {
				log.Decide(change(u))
			}
		default:
			f.join(u)
		}
	}
	f.groups = slices.DeleteFunc(f.groups, func(g *group) bool {
		slices.SortStableFunc(g.uses, func(a, b *use) int { return rank(a) - rank(b) })
		if slices.ContainsFunc(g.uses, func(u *use) bool { return !u.weak }) {
			return false
		}
		delete(f.byValue, g.rendered)
		for _, u := range g.uses {
			// Not a password after all, but it may contain one.
			u.text.uses = slices.DeleteFunc(u.text.uses, func(other *use) bool { return other == u })
		}
		return true
	})
	for _, t := range f.texts {
		f.findCopies(t)
	}
	return f
}

var commonWord = regexp.MustCompile(`^[a-z]+$`)

// warnOfChance reports a sourced password that may equal its source by chance, as a
// template's fallback of "postgres" equals a user name.
func (f *freezer) warnOfChance(u *use) {
	if u.live != "" && !u.weak && commonWord.MatchString(u.rendered) {
		f.note(u.text, finding.Warned, "the password changes, because its new value is also in a field that templates copy from. If that is chance, correct the template and rotate")
	}
}

func (f *freezer) join(u *use) {
	g := f.byValue[u.rendered]
	if g == nil {
		g = &group{rendered: u.rendered, outcome: u.rendered}
		f.byValue[u.rendered], f.groups = g, append(f.groups, g)
	}
	g.uses = append(g.uses, u)
}

func change(u *use) finding.Change {
	return finding.Change{
		Guard: finding.Passwords, Resource: u.resource().Key, Path: u.text.Path, Policy: u.resource().Passwords,
		Rendered: structpb.NewStringValue(u.rendered), Live: structpb.NewStringValue(u.live),
		Secret: true, Routine: true, Effect: "whoever uses the old password is locked out",
	}
}

func (f *freezer) note(t *text, outcome finding.Outcome, note string) {
	f.log.Add(finding.Finding{Resource: t.Resource.Key, Guard: finding.Passwords, Outcome: outcome, Path: value.Format(t.Path), Note: note})
}

// keep gives each use its own live value, or else that of the best copy.
func (f *freezer) keep(g *group) {
	var best *use
	if i := slices.IndexFunc(g.uses, func(u *use) bool { return u.live != "" }); i >= 0 {
		best, g.outcome = g.uses[i], g.uses[i].live
	} else if g.guess != "" {
		g.outcome = g.guess
	}
	for _, u := range g.uses {
		outcome := g.outcome
		if u.live != "" && u.live != outcome && !u.resource().Composite {
			outcome = u.live
			f.note(u.text, finding.Risk, "its live password disagrees with that at "+best.resource().Key+" "+value.Format(best.text.Path)+
				", though both are rendered from one value. Correct the wrong one, or rotate them")
		}
		if outcome != u.rendered && f.frozen(g, u, outcome) {
			u.settle(outcome)
		}
	}
}

// frozen decides on a use whose rendered value gives way to a live one.
func (f *freezer) frozen(g *group, u *use, live string) bool {
	c := change(u)
	c.Live = structpb.NewStringValue(live)
	switch {
	case u != g.uses[0]:
		c.Why = aCopy
	case u.resource().Composite:
		c.Why = "it has no composed copy, so it cannot be rotated"
	default:
		c.Why = advice(u.resource())
	}
	return f.log.Decide(c)
}

// rotate gives all uses one value: that of the first copy that has been rotated
// already, or else the newly rendered one.
func (f *freezer) rotate(g *group) {
	lead := slices.IndexFunc(g.uses, func(u *use) bool { return u.live != "" && g.turn.done(u.resource()) })
	first := slices.IndexFunc(g.uses, func(u *use) bool { return u.live != "" })
	switch {
	case lead >= 0:
		g.outcome = g.uses[lead].live
	case first >= 0 && g.uses[first].resource().Composite:
		// Every record is lost with its resource, so the token may be an old one.
		g.outcome = g.uses[first].live
	case first < 0 && g.guess != "":
		g.outcome = g.guess
	}

	changing := false
	for _, u := range g.uses {
		switch {
		case u.live != "" && u.live != g.outcome:
			changing = changing || !u.resource().Composite
			rotated(u.resource(), u.live, g.outcome)
			f.note(u.text, finding.Applied, "rotated")
		case g.outcome != u.rendered:
			f.frozen(g, u, g.outcome)
		}
		u.settle(g.outcome)
	}
	for _, h := range g.holders() {
		g.turn.record(h)
		// A stale observation must not undo a rotation.
		if changing || !g.turn.done(h) {
			h.Pin()
		}
	}
}
