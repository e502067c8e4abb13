package secrets

import (
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An answer is what the renders so far show of a value. Where its places tell different stories,
// the later answer counts.
type answer int

const (
	firstSight answer = iota
	// askedAgain was random in another generation of the XR.
	askedAgain
	differsAgain
	steady
	// doubted is steady, but was first seen when that proves nothing.
	doubted
)

func (x *Index) generation() int64 { return x.diff.Set.XR.Live.Generation() }

// ask compares the rendered value with what its places remember of the last one.
func (d *decider) ask(s *secret) answer {
	result := firstSight
	for _, at := range s.places {
		d.call.Checkpoint()
		before := at.before
		switch {
		case before.passesAtOnce():
			result = max(result, steady)
		case before.State != StateAsked && before.State != StateGenerated:
		case at.repeats() && before.Doubt:
			result = max(result, doubted)
		case at.repeats():
			result = max(result, steady)
		case before.Generation == d.generation() && !at.wasFrozenWhole:
			result = max(result, differsAgain)
		case before.WasGenerated():
			result = max(result, askedAgain)
		}
	}
	return result
}

// repeats reports whether the rendered value is the one in the record. A random value that comes
// again was only a second edit, unless it may do that by itself.
func (at *site) repeats() bool {
	provesNothing := at.before.State == StateGenerated && at.mayRepeatByItself()
	if at.before.Tag == "" || provesNothing {
		return false
	}
	return at.before.Tag == at.tag(value.Format(at.LivePath())+at.liveSlot)
}

// mayRepeatByItself is true of a value that is short enough for chance, and of a timestamp that
// a rule freezes: the next render often comes within the same second.
func (at *site) mayRepeatByItself() bool {
	const beyondChance = 8
	if len(at.rendered.Value) < beyondChance {
		return true
	}
	return at.IsUnderSecretsPath() && scan.IsTimestamp(at.rendered.Value)
}

// tag stands for the rendered value. The object's name keeps equal values from having equal tags.
func (at *site) tag(slot string) string {
	rendered, live := at.rendered.Value, at.live.Value
	if at.whole {
		rendered, live = at.in.rendered, at.in.live
	}
	if at.role == restOfText {
		live = at.in.live
	}
	o := at.Resource.LiveForSecrets()
	return seenTag(live, o.Namespace()+"/"+o.Name(), slot, rendered)
}

// A memory is what a site must know on the next render.
type memory struct {
	SeenValue

	// needsTag is true if the tag is to be that of this render.
	needsTag bool
	// untilItArrives is true if it is forgotten once the rendered value is applied. A later guard
	// may still hold that, and the value would then be a first sight on every other render.
	untilItArrives bool
}

// remember notes what each place of a secret must know on the next render.
func (d *decider) remember(s *secret) {
	dec := d.decisions[s]
	for _, at := range s.places {
		if at.live.Value != "" && !at.Resource.IsComposite && s.entry == nil {
			d.memories[at] = d.memoryOf(s, dec, at)
		}
	}
	if s.entry != nil || s.role() == userName {
		return
	}
	for _, at := range s.copies {
		o := d.outcomes[at]
		getsSecret := o.rotated || (o.reach != 0 && s.liveValues[o.value])
		if getsSecret && !at.Resource.AlreadyGuarded() {
			d.memories[at] = memory{SeenValue: SeenValue{State: StateCopy}}
		} else if at.before.State == StateCopy && dec.verdict.keeps() {
			d.memories[at] = memory{SeenValue: at.before}
		}
	}
}

func (d *decider) memoryOf(s *secret, dec *decision, at *site) memory {
	before := at.before
	switch {
	case before.passesAtOnce():
		if before.State == StateMissed && before.Generation == d.generation() && !at.differs() {
			d.report(remark(at.Node, finding.Warned, "a new value did not arrive. If the template reads it back and meant to renew it, make it do so again"))
		}
		return memory{SeenValue: before}
	case dec.verdict == rotated && before.WasGenerated():
		return memory{SeenValue: before}
	case !at.differs():
		return memory{SeenValue: d.noteLostRenewal(at)}
	case dec.answer >= steady:
		return d.repeated(at, dec)
	case !dec.verdict.keeps():
		return memory{}
	case dec.answer != differsAgain:
		return d.firstSight(s, at)
	case before.State == StateGenerated && before.Generation == d.generation():
		return memory{SeenValue: before}
	}
	return memory{SeenValue: SeenValue{State: StateGenerated, Generation: d.generation()}, needsTag: true}
}

func (d *decider) firstSight(s *secret, at *site) memory {
	isWeak := scan.IsWeak(s.rendered)
	return memory{needsTag: true, SeenValue: SeenValue{
		State: StateAsked, Generation: d.generation(), Again: at.before.WasGenerated(),
		Early: d.early(), NoRenewal: isWeak && at.precious(),
		Doubt: at.precious() && d.mayHaveNewUID(at.Resource) && !scan.IsWeak(at.live.Value),
	}}
}

// repeated is the memory of a steady value. If that waits and is then taken back, nothing is lost.
func (d *decider) repeated(at *site, dec *decision) memory {
	return memory{needsTag: true, untilItArrives: !dec.verdict.keeps(), SeenValue: SeenValue{
		State: StateAsked, Generation: d.generation(), Again: at.before.WasGenerated(),
		NoRenewal: true, Doubt: dec.answer == doubted, Contents: at.before.Contents,
	}}
}

// mayHaveNewUID reports whether a live value may be from another XR, or another life of this one.
func (d *decider) mayHaveNewUID(r *resource.Resource) bool {
	return r.HasStandIn || r.Live.Annotation(resource.AnnotationReleased) != "" || d.restoring()
}

// noteLostRenewal spots a new value that is followed by the live one. That is how the renewal of
// a template ends that reads its value back. One that reads a provider's status has nothing to
// read at first, which is no renewal.
func (d *decider) noteLostRenewal(at *site) SeenValue {
	before := at.before
	wasAsked := before.State == StateAsked && !before.Early && !before.NoRenewal && !before.Doubt
	isLost := wasAsked || before.State == StateLost
	if !isLost || before.Generation != d.generation() || !at.precious() || recordedEarlier(at.Resource) {
		return SeenValue{}
	}
	turnOff := "generated: Ignore"
	if at.role == password {
		turnOff = "passwords: Fill"
	}
	d.report(remark(at.Node, finding.Held, "a new value did not arrive, because the next render had the live one again. "+
		"If the template reads it back and meant to renew it, make it do so again with a new rotation token, or set "+turnOff+
		" for this resource. This clears with the XR's next generation"))
	return SeenValue{State: StateLost, Generation: before.Generation}
}
