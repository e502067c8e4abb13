package password

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/splice"
)

// maxChecks bounds the hashing that one call spends on finding out which password
// a hash belongs to.
const maxChecks = 16

func (u *use) replaced() bool { return u.outcome != u.rendered }
func (u *use) changing() bool { return u.outcome != u.live }
func (u *use) frozen() bool   { return u.replaced() && !u.changing() }

// keepHashes makes each salted hash agree with its password.
func (f *freezer) keepHashes() {
	if len(f.hashed) == 0 {
		return
	}
	beside, seen := map[*resource.Resource][]*use{}, map[string]bool{}
	var anywhere []*use
	for _, u := range f.uses {
		if u.weak || u.outcome == "" || hashes(u.outcome) != nil {
			continue
		}
		beside[u.resource()] = append(beside[u.resource()], u)
		if (u.replaced() || u.live != "" && u.changing()) && !seen[u.rendered] {
			anywhere, seen[u.rendered] = append(anywhere, u), true
		}
	}
	for _, t := range f.hashed {
		if f.sources.has(t.Resource, inBase64Too(t.Rendered)) {
			continue
		}
		rendered := hashes(t.Rendered)
		for i, live := range pairSpans(rendered, hashes(t.Live)) {
			switch hash := rendered[i]; {
			case f.generated[hash.decoded] || hash.decoded == live.decoded || f.sources.has(t.Resource, hashForms(hash)):
			case beside[t.Resource] != nil:
				f.keepHash(t, hash, live.decoded, beside[t.Resource])
			default:
				f.keepDistantHash(t, hash, live.decoded, anywhere)
			}
		}
	}
}

// keepHash takes a hash to belong to one of the passwords in its resource. Only
// when one of them changes is it worth finding out which.
func (f *freezer) keepHash(t *text, hash span, live string, beside []*use) {
	if live != "" && slices.ContainsFunc(beside, (*use).changing) || live == "" && slices.ContainsFunc(beside, (*use).replaced) {
		if owner := f.ownerOf(hash.decoded, beside); owner != nil && (live == "" || !owner.frozen()) {
			f.rehash(t, hash, owner)
			return
		}
	}
	switch {
	case live != "" && slices.ContainsFunc(beside, (*use).frozen):
		f.keepLiveHash(t, hash, live)
	case slices.ContainsFunc(beside, (*use).replaced) && (!checkable(hash.decoded) || f.checks > maxChecks):
		f.note(t, finding.Risk, cannotRehash)
	}
}

// keepDistantHash touches a hash in a resource with no password only if it is
// proven to belong to one.
func (f *freezer) keepDistantHash(t *text, hash span, live string, passwords []*use) {
	if slices.ContainsFunc(passwords, func(u *use) bool { return u.replaced() && f.check(live, u.outcome) }) {
		f.keepLiveHash(t, hash, live)
	} else if owner := f.ownerOf(hash.decoded, passwords); owner != nil {
		f.rehash(t, hash, owner)
	}
}

func (f *freezer) ownerOf(hash string, passwords []*use) *use {
	for _, u := range passwords {
		if f.check(hash, u.rendered) {
			return u
		}
	}
	return nil
}

func (f *freezer) check(hash, password string) bool {
	if !checkable(hash) {
		return false
	}
	if _, known := checked.Get(checkedKey(hash, password)); !known {
		if f.checks++; f.checks > maxChecks {
			return false
		}
	}
	return isHashOf(hash, password)
}

func (f *freezer) keepLiveHash(t *text, hash span, live string) {
	if t.replace(hash, live); !t.named {
		f.note(t, finding.Kept, "the hash of a frozen password")
	}
}

const cannotRehash = "it may be the hash of a value that a frozen password replaced, and cannot be computed again. Rotate the password"

// rehash makes a hash that of the value its password ends with.
func (f *freezer) rehash(t *text, hash span, owner *use) {
	if !owner.replaced() {
		t.replace(hash, hash.decoded)
	} else if fresh, err := newHash(owner.outcome); err == nil {
		t.replace(hash, fresh)
	} else {
		f.note(t, finding.Risk, cannotRehash)
	}
}

// replace sets one part of the text, overruling the edits that overlap it.
func (t *text) replace(part span, with string) {
	overlaps := func(e splice.Edit) bool { return e.Start < part.end && part.start < e.End }
	if i := slices.IndexFunc(t.edits, overlaps); i >= 0 && strings.Contains(t.edits[i].With[0], with) {
		return
	}
	t.edits = append(slices.DeleteFunc(t.edits, overlaps), splice.Edit{Start: part.start, End: part.end, With: []string{with}})
}
