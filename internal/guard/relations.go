package guard

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// relations say which drops belong together. A bucket without its policy may be public, and a
// database without its Secret has no password. So a drop waits with a held one if either names the
// other, or if its kind starts with that one's.
type relations struct {
	*deletions

	// called has the drops with each name, and naming those that refer to it. An entry goes once
	// it has been followed, so that many drops with one name cost no more than a few.
	called, naming map[mention][]*drop
	names, named   map[*drop][]mention
	inGroup        map[string][]*drop
	finder         *mentionFinder

	followed      map[*drop]bool
	followedKinds map[schema.GroupKind]bool
}

func (d *deletions) newRelations() *relations {
	return &relations{deletions: d, followed: map[*drop]bool{}, followedKinds: map[schema.GroupKind]bool{}}
}

// index is left until something waits.
func (rel *relations) index() {
	if rel.called != nil {
		return
	}
	rel.called, rel.naming, rel.inGroup = map[mention][]*drop{}, map[mention][]*drop{}, map[string][]*drop{}
	rel.names, rel.named = map[*drop][]mention{}, map[*drop][]mention{}

	rel.finder = newMentionFinder(rel.diff.Set)
	for _, r := range rel.drops {
		group := apiGroupOf(r.Existing())
		rel.inGroup[group] = append(rel.inGroup[group], r)
		rel.names[r] = rel.finder.lookFor(r.Resource)
		for _, name := range rel.names[r] {
			rel.called[name] = append(rel.called[name], r)
		}
	}
	for _, r := range rel.drops {
		rel.named[r] = rel.finder.inObject(r.Existing())
		for _, name := range rel.named[r] {
			rel.naming[name] = append(rel.naming[name], r)
		}
	}
}

// holdFollowers holds the open drops that belong to a held one, and then those that belong to them.
func (rel *relations) holdFollowers() {
	for _, r := range rel.drops {
		if r.waits && r.pull != onlyUsages {
			rel.follow(r)
		}
	}
	for _, r := range rel.drops {
		if r.waits && !rel.followed[r] {
			rel.holdUsagesOf(r)
		}
	}
}

func (rel *relations) follow(held *drop) {
	if rel.followed[held] {
		return
	}
	rel.followed[held] = true
	rel.index()

	for _, r := range rel.takeRelativesOf(held) {
		switch {
		case r.isOpen():
			rel.holdWith(r, held)
		case r.pull != onlyUsages:
			continue // It leads others itself.
		}
		if r.waits {
			rel.follow(r)
		}
	}
}

func (rel *relations) takeRelativesOf(held *drop) (related []*drop) {
	held.Call().Checkpoint()
	for _, name := range rel.names[held] {
		related = append(related, rel.naming[name]...)
		delete(rel.naming, name)
	}
	for _, name := range rel.named[held] {
		related = append(related, rel.called[name]...)
		delete(rel.called, name)
	}

	kind := schema.GroupKind{Group: apiGroupOf(held.Existing()), Kind: held.Existing().Content().Text("kind")}
	if !held.leads() || rel.followedKinds[kind] {
		return related
	}
	rel.followedKinds[kind] = true
	for _, r := range rel.inGroup[kind.Group] {
		r.Call().Checkpoint()
		if other := r.Existing().Content().Text("kind"); other != kind.Kind && strings.HasPrefix(other, kind.Kind) {
			related = append(related, r)
		}
	}
	return related
}

// holdWhatKeptValuesName reports whether it has held a drop. A Release whose chart waits still reads its old values.
func (rel *relations) holdWhatKeptValuesName() (held bool) {
	for _, kept := range rel.waiting.kept {
		rel.index()
		for _, name := range rel.finder.in(kept.value) {
			for _, r := range rel.called[name] {
				r.Call().Checkpoint()
				if r.isOpen() {
					rel.hold(r, relatives, " while "+kept.resource+", whose change waits, still names it")
					held = true
				}
			}
		}
	}
	rel.waiting.kept = nil
	return held
}

// holdUsagesOf keeps what protects a held resource from kubectl delete.
func (rel *relations) holdUsagesOf(held *drop) {
	rel.index()
	for _, name := range rel.names[held] {
		for _, r := range rel.naming[name] {
			r.Call().Checkpoint()
			if r.isOpen() && slices.Contains([]string{"Usage", "ClusterUsage"}, r.Existing().Text("kind")) {
				rel.holdWith(r, held)
				r.pull = onlyUsages
			}
		}
	}
}
