package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/scan"
)

// replacesWithReference is true of ${DB_PASSWORD} in the place of a precious value. It is asked about like
// any value, because a random one can read as a reference.
func (s *secret) replacesWithReference() bool {
	isPlaceholder := s.entry != nil
	return !isPlaceholder && s.isOverPrecious() && scan.IsReference(s.rendered)
}

// noteLosingReferences is law 3 for references. It returns those after which a live value would be in no
// place, and notes their resources, so that a new credential waits as the possible new name.
func (d *decider) noteLosingReferences() map[*secret]bool {
	if !slices.ContainsFunc(d.credentials, (*secret).replacesWithReference) {
		return nil
	}
	safe := d.valuesBesideReferences()
	losing := map[*secret]bool{}
	for _, s := range d.credentials {
		d.call.Checkpoint()
		if !s.replacesWithReference() {
			continue
		}
		for _, at := range s.places {
			if at.differs() && at.precious() && !safe[at.live.Value] {
				losing[s], d.losing[at.Resource] = true, true
			}
		}
	}
	return losing
}

// valuesBesideReferences returns both values of each place in a composed resource that gets no reference.
func (d *decider) valuesBesideReferences() map[string]bool {
	values := map[string]bool{}
	for _, s := range d.credentials {
		d.call.Checkpoint()
		if s.replacesWithReference() {
			continue
		}
		for _, at := range s.places {
			if !at.Resource.IsComposite {
				values[at.live.Value], values[at.rendered.Value] = true, true
			}
		}
	}
	return values
}
