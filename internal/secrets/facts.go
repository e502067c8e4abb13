package secrets

import (
	"slices"
	"sync"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// facts are what few calls need to know of a request, each worked out once.
type facts struct {
	// inXR has the known values that the XR's author has written somewhere.
	inXR func() map[string]bool
	// heldCopies has a resource whose deletion is held, for each credential that is live in one.
	heldCopies func() map[string]*resource.Resource
	// unknownDigests stay, and are of no known value.
	unknownDigests func() []*secret
	// restoring is true while the XR comes back from a backup.
	restoring func() bool
	// early is true while some provider has shown no status.
	early func() bool
}

func newFacts(d *decider) facts {
	set := d.diff.Set
	return facts{
		inXR:           sync.OnceValue(d.findInXR),
		heldCopies:     sync.OnceValue(d.findHeldCopies),
		unknownDigests: sync.OnceValue(d.findUnknownDigests),
		restoring:      sync.OnceValue(func() bool { return set.Restoring() || set.XR.Live.LostStatusToBackup() }),
		early: sync.OnceValue(func() bool {
			return slices.ContainsFunc(set.Composed, func(r *resource.Resource) bool { return r.Live.HasForProvider() && !r.Live.FoundByProvider() })
		}),
	}
}

func (x *Index) findInXR() map[string]bool {
	found := map[string]bool{}
	x.eachTenantText(func(_ value.Path, text string) {
		x.known.Each(text, func(match scan.Span) { found[match.Value] = true })
		for _, block := range scan.PEMs(text) {
			found[block.Value] = true
		}
	})
	return found
}

func (d *decider) findHeldCopies() map[string]*resource.Resource {
	held := map[string]*resource.Resource{}
	for _, at := range slices.Concat(d.sites, d.gone) {
		if at.live.Value == "" || !d.edits.StaysAsLive(at.Resource) {
			continue
		}
		if at.isCredential() || !scan.IsWeak(at.live.Value) {
			held[at.live.Value] = at.Resource
		}
	}
	return held
}

func (x *Index) findReaders() map[resource.Ref][]*resource.Resource {
	readers := map[resource.Ref][]*resource.Resource{}
	for _, r := range x.diff.Set.Composed {
		for _, secret := range r.SecretsReadBy(r.Existing()) {
			r.Call().Checkpoint()
			readers[secret] = append(readers[secret], r)
		}
	}
	return readers
}

func (x *Index) findPrecious() map[string]bool {
	values := map[string]bool{}
	for _, at := range slices.Concat(x.sites, x.gone) {
		x.call.Checkpoint()
		if at.precious() {
			values[at.live.Value] = true
		}
	}
	return values
}
