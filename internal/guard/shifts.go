package guard

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A trait is something by which one resource of a kind is told from the others. It has one of its last four fields.
type trait struct {
	kinds        kinds
	externalName string
	objectName   string
	// place is a name or an identifier in the parameters, or the namespace and name in an Object.
	place string
	spec  fingerprint
}

// renderedTrait returns an object's external name or, with none, its spec.
func renderedTrait(o resource.Object) trait {
	if name := o.Annotation(externalNameKey); name != "" {
		return trait{kinds: kindsOf(o), externalName: name}
	}
	return specTrait(o)
}

func specTrait(o resource.Object) trait {
	return trait{kinds: kindsOf(o), spec: fingerprintOf(o.At("spec"))}
}

// A fingerprint stands for some values in the key of a map.
type fingerprint [sha256.Size]byte

func fingerprintOf(values ...*structpb.Value) fingerprint {
	data, _ := proto.MarshalOptions{Deterministic: true}.Marshal(&structpb.ListValue{Values: values}) // They were decoded from the same encoding.
	return sha256.Sum256(data)
}

// namingTraits returns those that an object has besides its spec.
func namingTraits(o resource.Object) []trait {
	kinds := kindsOf(o)
	traits := []trait{
		{kinds: kinds, externalName: o.Annotation(externalNameKey)},
		{kinds: kinds, objectName: o.Name()},
		{kinds: kinds, place: o.Text("spec", "forProvider", "identifier")},
		{kinds: kinds, place: o.Text("spec", "forProvider", "name")},
	}
	if manifest := o.Manifest(); manifest.Name() != "" {
		traits = append(traits, trait{kinds: kinds, place: manifest.Namespace() + "/" + manifest.Name()})
	}
	return slices.DeleteFunc(traits, func(t trait) bool { return t == trait{kinds: kinds} })
}

// liveTraits returns all those of a resource's existing object.
func liveTraits(r *resource.Resource) []trait {
	traits := namingTraits(r.Existing())
	if applied := r.LastApplied(); !value.Blank(applied.At("spec")) {
		traits = append(traits, specTrait(applied))
	}
	return traits
}

// shifts are the live keys that are now rendered as a dropped resource. That happens if keys are
// positions, and a list loses an item:
//
//	live                            rendered
//	db-0: scratch, db-1: orders     db-0: orders
//
// The dropped key is then that of the very resource which should stay.
type shifts struct {
	// found is true if a drop is rendered under another live key.
	found bool
	// keys has the live keys by the traits that they newly have.
	keys map[trait]string
	// changed has the resources that the render changes, of each kind that has a drop.
	changed []*diff.Tree
}

func (d *deletions) findShifts() *shifts {
	droppedKinds := map[kinds]bool{}
	for _, r := range d.drops {
		droppedKinds[kinds{object: kindsOf(r.Existing()).object}] = true // A chart and a manifest shift too.
	}
	s := &shifts{keys: map[trait]string{}}
	for _, t := range d.diff.Composed {
		if t.Desired == nil || t.IsNew() || !droppedKinds[kinds{object: kindsOf(t.Live).object}] {
			continue
		}
		own := liveTraits(t.Resource)
		isOwn := func(key trait) bool { return slices.Contains(own, key) }
		newTraits := slices.DeleteFunc(append(namingTraits(t.Rendered), renderedTrait(t.Rendered)), isOwn)
		for _, key := range newTraits {
			s.keys[key] = t.Key
		}
		if len(newTraits) > 0 || !isOwn(specTrait(t.Rendered)) {
			s.changed = append(s.changed, t)
		}
	}
	s.found = slices.ContainsFunc(d.drops, func(r *drop) bool { return !r.isLetGo() && s.keyFor(r) != "" })
	return s
}

// keyFor returns the live key that is now rendered as a drop, or "". A disposable resource can take
// its neighbour's spec, but not its external name: to remove ann must not delete bob.
func (s *shifts) keyFor(r *drop) string {
	if len(s.keys) == 0 || onlyObserved(r.Existing()) {
		return ""
	}
	name := r.Existing().Annotation(externalNameKey)
	for _, key := range r.traits() {
		// Many kinds take their external name from metadata.name.
		isExternalName := name != "" && cmp.Or(key.externalName, key.objectName) == name
		if s.keys[key] != "" && (r.class == policy.Lasting || isExternalName) {
			return s.keys[key]
		}
	}
	return ""
}

// keepShiftedKeys keeps each resource from getting the spec of its neighbour. Every kind that has a
// drop may be in the same list: the lifecycle rule of the scratch bucket must not reach the archive.
func (d *deletions) keepShiftedKeys() {
	if !d.shifts.found {
		return
	}
	for _, t := range d.shifts.changed {
		d.shifted[t.Resource] = true
		d.waiting.holdWhole(t, finding.Finding{Resource: t.Key, Guard: finding.Deletion, Outcome: finding.Held, Note: "it stays as it is live, because its key may have shifted"})
	}
}
