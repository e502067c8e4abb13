package secrets

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A liveRecord is the seen record that a resource has now.
type liveRecord struct {
	SeenRecord

	// withRandomPart has the paths of the strings of which some part is known to be random.
	withRandomPart map[string]bool
}

// readRecords returns none under Audit, which writes none.
func readRecords(set *resource.Set, mode v1beta1.Mode) map[*resource.Resource]liveRecord {
	records := map[*resource.Resource]liveRecord{}
	for _, r := range set.Composed {
		text := r.LiveForSecrets().Annotation(resource.AnnotationSeen)
		if text == "" || mode == v1beta1.ModeAudit {
			continue
		}
		r.Call().Checkpoint()
		record := liveRecord{SeenRecord: parseSeen(text), withRandomPart: map[string]bool{}}
		for slot, v := range record.Values {
			if at := strings.LastIndex(slot, partMark); at >= 0 && v.WasGenerated() && slot[at:] != restSlot {
				record.withRandomPart[slot[:at]] = true
			}
		}
		records[r] = record
	}
	return records
}

// A slot is the path of a string and, for a part of it, one of these suffixes.
const (
	blockMark = "#"
	partMark  = "@"
	restSlot  = partMark + "rest"
)

// recall gives the sites of a text their slots, and what the live resource remembers of them.
// It then takes the role from those that are no credentials after all.
func (x *Index) recall(t *text) {
	sites, gone := t.flatten()
	all := slices.Concat(sites, gone)
	if !slices.ContainsFunc(all, func(at *site) bool { return at.whole }) {
		nameSlots(t, all)
	}
	if t.rest != nil {
		t.rest.slot, t.rest.liveSlot = restSlot, restSlot
		all = append(all, t.rest)
	}
	if record, ok := x.records[t.Resource]; ok {
		record.give(t, all)
	}
	for _, at := range all {
		x.call.Checkpoint()
		if at.isCredential() && !worthAsking(at) {
			at.role = aCopy
		}
	}
}

func (record liveRecord) give(t *text, sites []*site) {
	path := value.Format(t.LivePath())
	if !scan.MayContainPEM(t.live) {
		t.before = record.Values[path] // Otherwise that is the slot of the first block.
	}
	for _, at := range sites {
		if at.live.Value == "" {
			continue
		}
		at.before = record.Values[path+at.liveSlot]
		// A string may be one value in one render and have parts in the next, as with a fallback.
		switch {
		case at.before.State != "", at.role == aCopy:
		case at.whole && record.withRandomPart[path]:
			at.before = SeenValue{State: StateGenerated}
		case t.before.passesAtOnce():
			at.before = t.before
		case t.before.WasGenerated() && at.isCredential() && at.differs():
			at.before, at.wasFrozenWhole = SeenValue{State: StateGenerated}, true
		}
	}
}

// nameSlots names each part of a string by its label, so that it keeps its slot when others come and go.
// PEM blocks have only their order: first those of the string itself, then those in base64.
func nameSlots(t *text, all []*site) {
	all = slices.Clone(all)
	outerFirst := func(a, b *site) int { return trueFirst(a.in == t, b.in == t) }
	slices.SortStableFunc(all, outerFirst)
	rendered := slotNamer{}
	for _, at := range all {
		at.slot = rendered.next(at.rendered)
	}
	slices.SortStableFunc(all, func(a, b *site) int {
		if a.in == t && b.in == t {
			return a.live.Start - b.live.Start
		}
		return outerFirst(a, b)
	})
	live := slotNamer{}
	for _, at := range all {
		t.Call().Checkpoint()
		at.liveSlot = live.next(at.live)
	}
}

// A slotNamer counts the spans of one string by their label.
type slotNamer map[string]int

func (n slotNamer) next(span scan.Span) string {
	if span.End == 0 {
		return "" // This side has nothing there.
	}
	if scan.IsPEM(span.Value) {
		nth := n[blockMark]
		n[blockMark]++
		if nth == 0 {
			return ""
		}
		return blockMark + strconv.Itoa(nth)
	}
	nth := n[span.Label]
	n[span.Label]++
	// A label may be a word of a Secret, such as a user's name.
	sum := sha256.Sum256([]byte(span.Label + blockMark + strconv.Itoa(nth)))
	return partMark + hex.EncodeToString(sum[:4])
}
