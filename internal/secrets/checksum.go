package secrets

import (
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// decideChecksums keeps each checksum that is made from a random value, since it would restart
// pods on every render. It changes once whenever the XR's live Secrets or ConfigMaps have. That is
// one reconcile after them, so the new pods find the new values.
func (d *decider) decideChecksums() {
	if len(d.checksums) == 0 {
		return
	}
	hasVerdict := func(verdicts ...verdict) bool {
		return slices.ContainsFunc(slices.Concat(d.credentials, d.hashes, d.rests), func(s *secret) bool {
			isInRender := s.entry == nil && len(s.liveValues) > 0
			return isInRender && slices.Contains(verdicts, d.decisions[s].verdict)
		})
	}
	// The render then has values that will not be live, and so a steady checksum is of no more use than a random one.
	somethingWaits := hasVerdict(waits) || finding.Any(d.findings, finding.Filled)
	mayBeRandom := somethingWaits || hasVerdict(asked, random, rotated)
	isChanging := hasVerdict(arrives, rotated) || slices.ContainsFunc(d.diff.Composed, d.createsData)
	contents := d.liveContents()

	for _, s := range d.checksums {
		at := s.places[0]
		dec := &decision{value: s.rendered, lender: at, answer: d.ask(s)}
		d.decisions[s] = dec
		recorded := at.before.Contents
		isOfWhatWaits := somethingWaits && isNamedAsChecksum(at.Node)
		switch {
		case !at.differs(), at.Resource.IsComposite, !mayBeRandom && at.before.State == "":
			continue
		case dec.answer >= steady && !isOfWhatWaits:
			dec.pass(s, arrives, "")
		case recorded != "" && recorded != contents && dec.answer >= differsAgain && !isChanging:
			dec.keep(random, "")
			recorded = contents
			d.outcomes[at] = outcome{value: s.rendered, rotated: true}
			d.report(remark(at.Node, finding.Applied, "it changes once, because the XR's Secrets or ConfigMaps have"))
		default:
			dec.keep(random, "a random checksum changes only when the XR's Secrets or ConfigMaps do")
			d.keepLive(at)
		}
		m := d.memoryOf(s, dec, at)
		if m.Contents = recorded; recorded == "" {
			m.Contents = contents
		}
		d.memories[at] = m
	}
}

func hasData(o resource.Object) bool { return o.IsSecret() || o.Text("kind") == "ConfigMap" }

// createsData reports whether a Secret or a ConfigMap is about to be created, perhaps just as it was.
func (d *decider) createsData(t *diff.Tree) bool {
	_, waits := d.stays[t.Root]
	return t.IsNew() && hasData(t.Rendered.Content()) && !waits && applied(t.Root, d.edits)
}

// liveContents returns a tag of the data of the live Secrets and ConfigMaps.
func (d *decider) liveContents() string {
	var contents []byte
	for _, r := range d.diff.Set.Composed {
		o := r.Existing().Content()
		if !hasData(o) {
			continue
		}
		for _, field := range []string{"data", "stringData", "binaryData"} {
			data := value.Fields(o.At(field))
			for _, key := range slices.Sorted(maps.Keys(data)) {
				r.Call().Checkpoint()
				contents = append(contents, seenTag(data[key].GetStringValue(), key)...)
			}
		}
	}
	return seenTag(string(contents), "contents")
}
