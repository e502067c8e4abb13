package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
)

// Spent is a resource's record of the entries that no longer count for it. It has each by its ID.
// This is a stored format, described in docs/contributing/stored-formats.md.
type Spent struct {
	// InUse entries have let a change through in the last write, or have kept it in place since.
	// Each has a digest of the value that it keeps out, once there is one.
	InUse map[string]string `json:"inUse,omitempty"`
	// Used entries have done that, and are no longer needed for it.
	Used []string `json:"used,omitempty"`
	// Older entries were there when the resource got its key, and so were meant for another.
	Older []string `json:"older,omitempty"`
	// Unknown makes every entry spent, until they can be read and listed under Older. That is so if the
	// record was damaged, or the annotation was malformed when the resource got its key.
	Unknown bool `json:"unknown,omitempty"`
}

// IsEmpty reports whether there is nothing to record.
func (s Spent) IsEmpty() bool { return !s.Unknown && len(s.InUse)+len(s.Used)+len(s.Older) == 0 }

func (s Spent) has(id string) bool { return s.Unknown || s.lists(id) }

func (s Spent) lists(id string) bool { return s.hasUsed(id) || slices.Contains(s.Older, id) }

func (s Spent) hasUsed(id string) bool {
	_, isInUse := s.InUse[id]
	return isInUse || slices.Contains(s.Used, id)
}

// id is the entry with a digest for its value, which may be a secret.
func (e Entry) id() string {
	if e.Value != "" {
		e.Value = digest(e.Value)
	}
	return e.String()
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// A Write is what an apply does to a resource, as far as its entries go.
type Write struct {
	Resource string
	// Uses has the entries that let its changes through, as Spent.InUse does.
	Uses map[string]string
	// IsNewUnderKey is true if it creates the object, or moves it to this key.
	IsNewUnderKey bool
}

// SpentAfter returns the record that a write leaves on a resource. It forgets the entries that have gone.
func (p *Policy) SpentAfter(before Spent, w Write) Spent {
	after := Spent{InUse: map[string]string{}}
	if p.annotationError != nil {
		// The entries of a malformed annotation have not gone. They only cannot be read.
		maps.Copy(after.InUse, before.InUse)
		after.Used, after.Older = slices.Clone(before.Used), slices.Clone(before.Older)
		after.Unknown = before.Unknown || w.IsNewUnderKey
	}
	for _, e := range p.entries {
		if !p.isFor(e, w.Resource) {
			continue
		}
		id := e.id()
		delete(after.InUse, id)
		switch overruled, isInUse := w.Uses[id]; {
		case isInUse:
			after.InUse[id] = overruled
		case before.hasUsed(id):
			after.Used = append(after.Used, id)
		case before.has(id) || w.IsNewUnderKey:
			after.Older = append(after.Older, id)
		}
	}
	after.Used, after.Older = sortedSet(after.Used), sortedSet(after.Older)
	return after
}

func sortedSet(ids []string) []string {
	slices.Sort(ids)
	return slices.Compact(ids)
}
