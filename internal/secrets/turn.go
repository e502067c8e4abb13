package secrets

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A turn is the tokens that govern one secret. A nil one is no rotation.
//
// A resource gets its new password and its record of the token in one pinned write. So if an
// apply stops half-way, the records tell the copies that have the new value from the others.
type turn struct {
	// own is the token for the whole XR, and named are those for a resource or a path.
	tokens

	// doneIn has the answers of done, which each site asks for.
	doneIn map[*resource.Resource]bool
}

func newTurn() *turn {
	return &turn{tokens: tokens{named: map[string]string{}}, doneIn: map[*resource.Resource]bool{}}
}

// names returns those of the turn's tokens, with "" for the whole XR.
func (t *turn) names() []string {
	names := slices.Collect(maps.Keys(t.named))
	if t.own != "" {
		names = append(names, "")
	}
	return names
}

// namesPath reports whether one of the tokens is for a single value.
func (t *turn) namesPath() bool {
	return t != nil && slices.ContainsFunc(t.names(), func(name string) bool { return strings.Contains(name, ":") })
}

// rotationRecord returns the record that a live resource has.
func rotationRecord(r *resource.Resource) string {
	r.Call().Checkpoint()
	return r.LiveForSecrets().Annotation(resource.AnnotationRotated)
}

// after returns what a resource's record is once it has had this turn.
func (t *turn) after(before string, r *resource.Resource) string {
	record, err := parseTokens(before)
	if err != nil {
		record = tokens{named: map[string]string{}}
	}
	record.own = cmp.Or(t.own, t.named[r.Key], record.own)
	for name, token := range t.named {
		if name != r.Key {
			record.named[name] = token
		}
	}
	return record.String()
}

// done reports whether a live resource has had this turn.
func (t *turn) done(r *resource.Resource) bool {
	done, answered := t.doneIn[r]
	if !answered {
		record := rotationRecord(r)
		done = !r.IsComposite && t.after(record, r) == record
		t.doneIn[r] = done
	}
	return done
}

// hasRecorded is done, and false if there is no turn.
func (t *turn) hasRecorded(r *resource.Resource) bool { return t != nil && t.done(r) }

// hasReached reports whether a site's live value is not due for this turn. A string that was
// frozen whole has had no reason to record the tokens for passwords, which may be old.
func (t *turn) hasReached(at *site) bool {
	if t == nil || t.done(at.Resource) {
		return true
	}
	return at.wasFrozenWhole && !t.namesPath()
}

// rotatedLater reports whether a resource records a rotation of a secret that the lender does not.
func (x *Index) rotatedLater(s *secret, r, lender *resource.Resource) bool {
	if rotationRecord(r) == rotationRecord(lender) {
		return false
	}
	theirs, _ := parseTokens(rotationRecord(r)) // A broken record is none.
	ours, _ := parseTokens(rotationRecord(lender))
	known := sets.New(ours.own, "").Insert(slices.Collect(maps.Values(ours.named))...)
	return !known.Has(theirs.own) || slices.ContainsFunc(x.holders(s), func(holder *resource.Resource) bool {
		return !known.Has(theirs.named[holder.Key])
	})
}

// holders returns the composed resources that record a secret's rotations. A plain copy does not,
// so that it can follow however often two values race.
func (x *Index) holders(s *secret) []*resource.Resource {
	if s.entry != nil {
		return x.generate.holders[s.entry]
	}
	return resourcesOf(s.places)
}

func resourcesOf(sites []*site) (all []*resource.Resource) {
	met := map[*resource.Resource]bool{}
	for _, at := range sites {
		if r := at.Resource; !r.IsComposite && !met[r] {
			all, met[r] = append(all, r), true
		}
	}
	return all
}
