package secrets

import (
	"cmp"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A result is what a site ends with. Without a reach, it stays as rendered.
type result struct {
	value string
	reach edit.Reach
	// rotated is true if the value takes the place of the site's old password.
	rotated bool
	// fromEntry is true of what a generate entry writes.
	fromEntry bool
	findings  []finding.Finding
}

// write decides on each site of a secret.
func (st *settler) write(s *secret) {
	w := writer{settler: st, secret: s, learnt: map[string]bool{s.value: true}}
	w.trusted = sync.OnceValue(func() bool {
		looksGenerated := scan.MayBeGenerated
		if s.verdict == password {
			looksGenerated = scan.LooksGenerated
		}
		return s.entry != nil || !s.inXR && s.lender != nil && looksGenerated(s.rendered, s.lender.live.Value)
	})
	w.public = s.verdict != password && scan.OnlyCertificates(s.rendered) && scan.OnlyCertificates(s.value)
	for _, at := range s.positions {
		w.learnt[at.live.Value] = w.learnt[at.live.Value] || at.live.Value != "" && w.reach(at) != 0
	}
	for _, at := range s.sites() {
		at.text.Call().Checkpoint()
		w.recognise(at)
		res := w.decide(at)
		if s.verdict.waits() {
			res = w.whileWaiting(at, res)
		}
		res.fromEntry, res.rotated = s.entry != nil, s.rotates() && res.value == s.value && at.live.Value != "" && at.live.Value != s.value
		st.results[at] = res
		if res.reach == 0 && s.rotates() && s.changes() {
			// The rendered value passes, but a stale call must not rotate a second time.
			st.edits.Add(edit.Edit{Action: edit.Pass, Resource: at.text.Resource, DependsOnLive: true})
		}
	}
	for _, h := range s.holders {
		st.record(s, h)
	}
}

type writer struct {
	*settler
	*secret

	// trusted is true if the rendered value looks generated and is nowhere in the XR.
	// Only the template can then have put it where it stands.
	trusted func() bool
	// learnt has the secret's value, and the live values of its positions.
	learnt map[string]bool
	// public is true of a certificate that is not under secrets.
	public bool
}

// reach is the table of law 3, for a site with no live value of its own.
func (w writer) reach(at *site) edit.Reach {
	switch t := at.text; {
	case t.InSecret && at.position() && w.verdict == password, t.IsPassword && !w.inXR:
		return edit.SecretField
	case !w.trusted():
	case t.InSecret, t.IsTokenField() && at.position() && w.verdict != password:
		return edit.SecretField
	case at.Kind == scan.URL:
		return edit.URLPassword
	case w.public:
		return edit.Public
	}
	return 0
}

// recognise finds the position where a live string already holds the secret, even if
// the rest of the string has changed.
func (w writer) recognise(at *site) {
	t := at.text
	if w.learnt[at.live.Value] || at.live.Value != "" && at.position() || w.entry != nil || t.live == "" {
		return
	}
	sought := liveCopy{anywhere: true}
	if !t.InSecret || !w.trusted() {
		sought = liveCopy{after: scan.Before(t.rendered, at.Start)}
	}
	var first scan.Span
	for v, learnt := range w.learnt {
		sought.value = v
		if live, ok := w.copiesIn(t)[sought]; ok && learnt && (first.Value == "" || cmp.Or(live.Start-first.Start, first.End-live.End) < 0) {
			first, at.live = live, live
		}
	}
}

// decide is law 3. It turns on own, the value that the site has live.
func (w writer) decide(at *site) result {
	own := at.live.Value
	if at.text.Resource.IsComposite && w.reach(at) == edit.SecretField && own != w.value {
		own = "" // The XR's connection details follow the composed copy.
	}
	// An own value is a password only in a position, or if it is one of the secret's.
	disagrees := own != "" && own != w.value && (at.position() || w.learnt[own])
	give := func(reach edit.Reach) result {
		return result{value: w.value, reach: reach, findings: w.report(at, w.value)}
	}
	switch {
	case w.entry != nil:
		return w.expand(at)
	case w.value == w.rendered && (w.converges() || !disagrees):
		return give(0) // The render is right as it is.
	case own == w.value:
		return give(edit.AlreadyThere)
	case own == "" && w.reach(at) != 0:
		return give(w.reach(at))
	case w.verdict == generated && w.family.certified && w.due == "" && (w.public || at.position()) && w.reach(at) != 0:
		// The copy missed a renewal. While one is due, it may be the only one that has had it.
		return give(w.reach(at))
	case own != "" && w.turn != nil && w.missedRotation(at):
		return give(edit.Rotation)
	case disagrees:
		return w.keepOwn(at)
	}
	return w.leave(at)
}

// missedRotation reports whether a site's own value is a password from before the
// rotation. A site that the secret may not reach shows that only by being in a resource
// that has no record of the token; a plain copy also needs a generated value.
func (w writer) missedRotation(at *site) bool {
	r := at.text.Resource
	return w.learnt[at.live.Value] ||
		w.trusted() && !r.IsComposite && !w.turn.done(r) && (at.position() || scan.LooksGenerated(at.live.Value, w.rendered))
}

// keepOwn keeps a live value that is not the secret's, and says that they disagree.
func (w writer) keepOwn(at *site) result {
	res := result{value: at.live.Value, findings: w.report(at, at.live.Value)}
	if res.value != w.rendered {
		res.reach = edit.AlreadyThere
	}
	if at.position() && (res.reach != 0 || w.reach(at) != 0) {
		lender := w.lender.text
		res.findings = append(res.findings, note(at, finding.Risk, "its live "+w.noun()+" disagrees with that at "+lender.Resource.Key+" "+value.Format(lender.Path())+
			", though both are rendered from one value. Correct the wrong one, or rotate them"))
	}
	return res
}

// leave reports a copy that the secret may not reach. A generated value that is live
// there stays: it may be a newer password, and the render would replace it for ever.
func (w writer) leave(at *site) result {
	res := result{value: w.rendered}
	if w.trusted() && scan.LooksGenerated(at.live.Value, w.rendered) {
		res = result{value: at.live.Value, reach: edit.AlreadyThere}
	}
	switch {
	case at.live.Value == w.rendered:
	case w.trusted() || w.copiesIn(at.text)[liveCopy{value: w.value, anywhere: true}].Value != "":
		res.findings = append(res.findings, note(at, finding.Risk, "it is rendered as a copy of a frozen "+w.noun()+", which cannot safely be put there. Put the copy under a new key of a Secret, or rotate"))
		// Otherwise the value that stays would look as if it had missed the rotation.
		w.record(w.secret, at.text.Resource)
	default:
		res.findings = append(res.findings, note(at, finding.Warned, "it has the text that was rendered for a frozen "+w.noun()+", and stays as rendered"))
	}
	return res
}

// expand decides on the key or a placeholder of a generate entry.
func (w writer) expand(at *site) result {
	own, key := at.live.Value, at == w.positions[0]
	if len(own) == *w.entry.Length && own != w.value && at.position() && !w.changes() && w.turn == nil && ahead(at.text.Resource, w.secret) {
		return w.keepOwn(at)
	}
	res := result{value: w.value, reach: edit.Placeholder}
	switch {
	case key && own == "":
		res.findings = append(res.findings, at.text.Remark(finding.Generate, finding.Applied, "generated; "+advice(at.text.Resource.Key)))
	case key && own != w.value:
		res.findings = append(res.findings, at.text.Remark(finding.Generate, finding.Applied, "rotated"))
	case !key:
		res.findings = exposed(at)
	}
	if key {
		res.reach = edit.SecretField
	}
	return res
}

// exposed lists a placeholder outside a Secret or password field.
func exposed(at *site) []finding.Finding {
	if at.text.InSecret || at.text.IsPassword {
		return nil
	}
	return []finding.Finding{at.text.Remark(finding.Generate, finding.Applied, "has the password "+at.Value+", outside a Secret or password field")}
}

func (s *secret) noun() string {
	if s.verdict == password {
		return "password"
	}
	return "value"
}

// report says what happens to a site of a frozen secret.
func (w writer) report(at *site, result string) []finding.Finding {
	why := "a copy of a frozen " + w.noun()
	switch changed := at.position() && at.live.Value != "" && at.live.Value != result; {
	case w.verdict == meant:
		return nil
	case changed && w.renewed:
		return []finding.Finding{note(at, finding.Applied, "renewed, because "+w.due)}
	case changed && w.source != "":
		return []finding.Finding{sourced(at, w.source)}
	case changed && w.turn != nil:
		return []finding.Finding{note(at, finding.Applied, "rotated")}
	case result == w.rendered || w.entry != nil:
		return nil
	case at.text != w.positions[0].text:
	case at.text.Resource.IsComposite:
		why = "it has no composed copy, so it cannot be rotated"
	case w.verdict != password:
		why = "it is generated anew on every render; " + w.advice()
	default:
		why = w.advice()
	}
	return []finding.Finding{w.judge(at, policy.Change{WhyKept: why, Live: structpb.NewStringValue(result)})}
}

// judge applies the passwords policy to a site.
func (st *settler) judge(at *site, c policy.Change) finding.Finding {
	c.Guard, c.Policy, c.Secret, c.Routine = finding.Passwords, at.text.Resource.Passwords, true, true
	c.Rendered, c.Effect = structpb.NewStringValue(at.Value), cmp.Or(c.Effect, "whoever uses the old password is locked out")
	return st.judgeAt(at.text.Node, c)
}

func (st *settler) judgeAt(node *diff.Node, c policy.Change) finding.Finding {
	return st.policy.Judge(node.Complete(c, st.Index))
}
