package guard

import (
	"crypto/sha256"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A trait is something by which one resource of a kind is told from the others. It has one of its last three fields.
type trait struct {
	kinds        kinds
	externalName string
	objectName   string
	spec         [sha256.Size]byte
}

// renderedTrait returns an object's external name or, with none, its spec.
func renderedTrait(o resource.Object) trait {
	if name := o.Annotation(externalNameKey); name != "" {
		return trait{kinds: kindsOf(o), externalName: name}
	}
	return specTrait(o)
}

func specTrait(o resource.Object) trait {
	data, _ := proto.MarshalOptions{Deterministic: true}.Marshal(o.At("spec")) // It was decoded from the same encoding.
	return trait{kinds: kindsOf(o), spec: sha256.Sum256(data)}
}

// liveTraits returns those of a resource's existing object.
func liveTraits(r *resource.Resource) []trait {
	o := r.Existing()
	traits := []trait{{kinds: kindsOf(o), objectName: o.Name()}}
	if name := o.Annotation(externalNameKey); name != "" {
		traits = append(traits, trait{kinds: kindsOf(o), externalName: name})
	}
	if applied := r.LastApplied(); !value.Blank(applied.At("spec")) {
		traits = append(traits, specTrait(applied))
	}
	return traits
}

// shifts are the live keys that are now rendered as another live resource. That happens if keys are
// positions, and a list loses an item:
//
//	live                            rendered
//	db-0: scratch, db-1: orders     db-0: orders
//
// The dropped key is then that of the very resource which should stay.
type shifts struct {
	*Guards

	// keys has the live keys by the traits that they newly have, and ownerOf the resources that have those now.
	keys    map[trait]*diff.Tree
	ownerOf map[trait]bool
	// moved has the keys of each kind that are rendered as another resource.
	moved map[kinds][]*diff.Tree
}

func (d *deletions) findShifts() *shifts {
	s := &shifts{Guards: d.Guards, keys: map[trait]*diff.Tree{}, ownerOf: map[trait]bool{}, moved: map[kinds][]*diff.Tree{}}
	lasting := map[kinds]bool{}
	for _, r := range d.drops {
		if r.class == policy.Lasting {
			lasting[outerKindOf(r.Existing())] = true
		}
	}

	newTraits := map[*diff.Tree][]trait{}
	for _, t := range d.diff.Composed {
		if t.HasStandIn || !lasting[outerKindOf(t.Existing())] {
			continue
		}
		own := liveTraits(t.Resource)
		for _, key := range own {
			s.ownerOf[key] = true
		}
		if t.Desired != nil && !t.IsNew() {
			newTraits[t] = slices.DeleteFunc(renderedTraits(t.Rendered), func(key trait) bool { return slices.Contains(own, key) })
		}
	}
	for _, t := range d.diff.Composed {
		for _, key := range newTraits[t] {
			if s.ownerOf[key] {
				s.keys[key] = t
				s.moved[outerKindOf(t.Live)] = append(s.moved[outerKindOf(t.Live)], t)
			}
		}
	}
	return s
}

// outerKindOf leaves out a chart and a manifest, which shift too.
func outerKindOf(o resource.Object) kinds { return kinds{object: o.GroupKind()} }

func renderedTraits(o resource.Object) []trait {
	traits := []trait{renderedTrait(o)}
	if o.Name() != "" {
		traits = append(traits, trait{kinds: kindsOf(o), objectName: o.Name()})
	}
	return traits
}

// keyFor returns the live key that is now rendered as a lasting drop, or "".
func (s *shifts) keyFor(r *drop) string {
	if len(s.keys) == 0 || r.class != policy.Lasting {
		return ""
	}
	for _, key := range liveTraits(r.Resource) {
		if t := s.keys[key]; t != nil {
			return t.Key
		}
	}
	return ""
}

// keepShiftedKeys keeps each resource of a drop's kind from getting the spec of its neighbour.
func (s *shifts) keepShiftedKeys(r *drop) {
	kind := outerKindOf(r.Existing())
	for _, t := range s.moved[kind] {
		s.putBack(t, finding.Finding{Resource: t.Key, Guard: finding.Deletion, Outcome: finding.Held, Note: "it stays as it is live, because it is rendered as another live resource"})
	}
	delete(s.moved, kind)
}
