package secrets

import (
	"cmp"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A verdict is what the renders so far show of a value. One that two renders agree on was
// meant, and one that differs again is generated. Where copies tell different stories, the
// later verdict wins.
type verdict int

const (
	// password is known by its name, and is not asked about.
	password verdict = iota
	firstSight
	// askedAgain was generated in another generation of the XR.
	askedAgain
	generated
	meant
)

// waits reports whether the live value stays only until the next render.
func (v verdict) waits() bool { return v == firstSight || v == askedAgain }

// ask gives a secret its verdict, and plans what its resources will remember.
func (st *settler) ask(s *secret, sourced bool) {
	generation := st.diff.Set.XR.Live.Generation()
	readBack := func(c *candidate) bool { return c.before.State == StateMissed || c.before.State == StateReadBack }
	for _, c := range s.candidates {
		switch before := c.before; {
		case readBack(c), before.Tag == s.tag(c, c.text.LivePath()) && (before.State == StateAsked || len(c.Value) >= 8):
			// A generated value that comes again was a second edit, unless it is short enough for chance.
			s.verdict = meant
		case before.State != "" && before.Generation == generation:
			s.verdict = max(s.verdict, generated)
		case before.WasGenerated():
			s.verdict = max(s.verdict, askedAgain)
		}
	}
	if sourced || !s.isLive() {
		s.verdict = meant
	}
	for _, c := range s.candidates {
		switch r := c.text.Resource; {
		case c.live.Value == "":
		case readBack(c):
			st.remember(c.text, c.nth, SeenValue{State: StateReadBack})
			st.edits.Report(note(c.site, finding.Applied, "it changes at once, because the template has read it back before. "+
				"If it is now random on every render, remove the annotation "+resource.AnnotationSeen+" from this resource"))
		case s.verdict == generated && c.before.State == StateGenerated && c.before.Generation == generation:
			st.remember(c.text, c.nth, c.before)
		case s.verdict == generated:
			st.remember(c.text, c.nth, SeenValue{State: StateGenerated, Generation: generation, Tag: s.tag(c, c.text.Path())})
		case !sourced:
			early := r.Live.HasForProvider() && !r.Live.FoundByProvider()
			st.remember(c.text, c.nth, SeenValue{State: StateAsked, Generation: generation, Tag: s.tag(c, c.text.Path()), Again: c.before.WasGenerated(), Early: early})
			st.asked = append(st.asked, c)
		}
	}
}

// tag stands for the rendered value. The object's name keeps equal values from having equal tags.
func (s *secret) tag(c *candidate, path value.Path) string {
	live := c.text.Resource.LiveForSecrets()
	object := live.Namespace() + "/" + live.Name()
	return seenTag(c.live.Value, object, slot(path, c.nth), cmp.Or(s.rest, s.rendered))
}

// noteUnchanged spots a template that reads its value back. Asking again would keep every
// renewal of that value out. A template that reads it from the provider's status has nothing
// to read at first, which is no renewal.
func (st *settler) noteUnchanged(t *text, nth int, before SeenValue) {
	switch now := before.Generation == st.diff.Set.XR.Live.Generation(); {
	case now && (before.State == StateMissed || before.State == StateAsked && !before.Early):
		st.remember(t, nth, SeenValue{State: StateMissed, Generation: before.Generation})
		st.edits.Report(t.Remark(finding.Passwords, finding.Warned,
			"a new value did not arrive, because the next render had the live one again. If the template reads it back and meant to renew it, make it do so again: from now on that passes at once"))
	case before.State == StateMissed || before.State == StateReadBack:
		st.remember(t, nth, SeenValue{State: StateReadBack})
	}
}
