package secrets

import (
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/seen"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A verdict is what the renders so far show of a value. One that two renders agree on was
// meant, and one that differs again is generated. Where copies tell different stories, the
// later verdict wins.
type verdict int

const (
	// unasked is a password, which is known by its name.
	unasked verdict = iota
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
	readBack := func(c *candidate) bool { return c.before.State == seen.Missed || c.before.State == seen.ReadBack }
	for _, c := range s.candidates {
		switch before := c.before; {
		case readBack(c), before.State == seen.Asked && before.Tag == c.tag(c.text.LivePath()):
			s.verdict = meant
		case before.State != "" && before.Generation == generation:
			s.verdict = max(s.verdict, generated)
		case before.State == seen.Generated:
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
			st.remember(c.text, c.nth, seen.Value{State: seen.ReadBack})
			st.edits.Report(note(c.site, finding.Applied, "it changes at once, because the template has read it back before. "+
				"If it is now random on every render, remove the annotation "+resource.AnnotationSeen+" from this resource"))
		case s.verdict == generated:
			st.remember(c.text, c.nth, seen.Value{State: seen.Generated, Generation: generation})
		case !sourced:
			early := r.Live.Managed() && !r.Live.Seen(r.Budget())
			st.remember(c.text, c.nth, seen.Value{State: seen.Asked, Generation: generation, Tag: c.tag(c.text.Path()), Early: early})
		}
	}
}

// tag stands for the rendered value. The object's name keeps equal values from having equal tags.
func (c *candidate) tag(path value.Path) string {
	live := c.text.Resource.Predecessor()
	object := live.Namespace() + "/" + live.Name()
	c.text.Budget().Spend(2000 + 8*(len(c.live.Value)+len(c.Value)+len(object)))
	return seen.Tag(c.live.Value, object, slot(path, c.nth), c.Value)
}

// noteUnchanged spots a template that reads its value back. Asking again would keep every
// renewal of that value out. A template that reads it from the provider's status has nothing
// to read at first, which is no renewal.
func (st *settler) noteUnchanged(t *text, nth int, before seen.Value) {
	switch now := before.Generation == st.diff.Set.XR.Live.Generation(); {
	case now && (before.State == seen.Missed || before.State == seen.Asked && !before.Early):
		st.remember(t, nth, seen.Value{State: seen.Missed, Generation: before.Generation})
		st.edits.Report(edit.Note(t.Place, finding.Passwords, finding.Warned,
			"a new value did not arrive, because the next render had the live one again. If the template reads it back and meant to renew it, make it do so again: from now on that passes at once"))
	case before.State == seen.Missed || before.State == seen.ReadBack:
		st.remember(t, nth, seen.Value{State: seen.ReadBack})
	}
}

const waitsForRender = "first sight of a new value, so the live one stays until the next render. The new one passes if that render has it too"

// whileWaiting replaces what would be said of a site, since it may be an edit after all.
func (w writer) whileWaiting(at *site, res result) result {
	switch t := at.text; {
	case res.reach == 0:
		return result{value: res.value}
	case w.verdict == firstSight && at.live.Value != "" && t.Rule != nil && rules.Waits(t.Rule.Policy):
		return result{value: w.rendered} // The rule holds or rejects it at once.
	}
	res.findings = []finding.Finding{edit.Note(at.text.Place, finding.Passwords, finding.FirstSight, waitsForRender)}
	return res
}

// waitWhole keeps the other values of a Secret until its first sight is settled, so that a
// new user name does not meet an old token. A rotation goes on, since Keep has its value.
func (st *settler) waitWhole() {
	var secrets []*diff.Place
	for _, s := range st.secrets {
		for _, at := range s.positions {
			if t := at.text; s.verdict == firstSight && t.InSecret && at.live.Value != "" && !t.Resource.Composite && !st.edits.Changes(t.Place) {
				secrets = append(secrets, t.Parent)
			}
		}
	}
	for _, data := range distinct(secrets) {
		for _, p := range data.Children {
			live := value.Text(st.edits.Live(p))
			if result := st.edits.Result(p); live != "" && result != nil && result.GetStringValue() != live && st.edits.Changes(p) {
				why := edit.Note(p, finding.Passwords, finding.FirstSight, "it changes with the rest of its Secret, on the next render")
				st.edits.Add(edit.Edit{Action: edit.Keep, Place: p, Findings: []finding.Finding{why}})
				st.edits.Pin(p.Resource, false)
			}
		}
	}
}
