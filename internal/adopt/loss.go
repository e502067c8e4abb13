package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/catalog"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An outlook is what deleting the old XR of a hand-over would lose.
type outlook struct {
	// begun is true if the new XR has adopted something.
	begun bool
	lost  []string
}

func (o outlook) waits() bool { return !o.begun || o.lost != nil }

// reportOutlook says whether the old XR may be deleted, in the same words on both XRs.
func (s *step) reportOutlook() {
	if s.to.valid() {
		s.say(s.xr.Ref(), s.to.other, s.outlookOf(s.own(), s.read(s.to.other)))
	}
	if !s.from.valid() {
		return
	}
	if giver := s.giver(); giver != nil {
		s.say(s.from.other, s.xr.Ref(), s.outlookOf(giver, s.own()))
	} else if !s.waits {
		f := note(resource.CompositeKey, finding.Warned, "nothing is handed over from %s. If the hand-over is finished, remove the annotation %s, or no new resource is created", s.from.other, resource.AnnotationAdoptFrom)
		f.Ordinary = true
		s.edits.Report(f)
	}
}

func (s *step) say(old, heir resource.Ref, o outlook) {
	f := note(resource.CompositeKey, finding.Applied, "%s has adopted everything, so %s may be deleted", heir, old)
	switch {
	case !o.begun:
		f.Note = fmt.Sprintf("do not delete %s, because %s has adopted nothing yet. That XR needs the annotation %s: %[1]s", old, heir, resource.AnnotationAdoptFrom)
	case o.lost != nil:
		f.Note = fmt.Sprintf("do not delete %s yet. That would lose %s", old, list(o.lost))
	}
	f.HandedOver = !o.waits()
	if s.edits.Report(f); o.waits() {
		f.Outcome = finding.Risk
		s.edits.Report(f)
	}
}

// outlookOf compares two XRs only once one has adopted from the other, which shows that both have agreed.
func (s *step) outlookOf(old, heir *party) (o outlook) {
	if old == nil {
		return o
	}
	o.begun = slices.ContainsFunc(old.members, func(m member) bool { return heir.successors[m.Ref().String()].Exists() || heir.xr.Owns(m.Object) })
	if !o.begun {
		return o
	}
	c := s.comparing(heir)
	for _, m := range old.members {
		if heir.xr.Owns(m.Object) {
			c.add(m)
		}
	}
	for _, m := range old.members {
		if !heir.xr.Owns(m.Object) {
			o.lost = append(o.lost, c.lostWith(m)...)
		}
	}
	o.lost = append(o.lost, c.lostSecrets(old.xr)...)
	return o
}

// A comparison is what an heir has, to look for an old resource in.
type comparison struct {
	*step

	heir  *party
	texts []string
}

func (s *step) comparing(heir *party) *comparison {
	c := &comparison{step: s, heir: heir}
	for _, m := range heir.members {
		if to := m.release.To; !to.Is(heir.xr.Ref()) { // Otherwise it is on its way out.
			c.add(m)
		}
	}
	c.add(heir.xr)
	return c
}

func (c *comparison) add(m member) {
	for _, p := range c.stringsOf(m) {
		_, text := p.Texts()
		c.texts = append(c.texts, text)
	}
}

// lostWith names what deleting an old resource would lose.
func (c *comparison) lostWith(m member) []string {
	name := func(m member) string { return m.Annotation(meta.AnnotationKeyExternalName) }
	successor := c.heir.successors[m.Ref().String()]
	var lost string
	switch lentName := m.OfAProvider() && successor.adoption.ExternalName != ""; {
	case !successor.Exists() || successor.adoption.Pending || lentName && !successor.Seen(c.budget):
		lost = "%s, which is not adopted"
	case lentName && name(successor) != name(m):
		lost = "%s, whose successor has another external resource"
	case m.IsXR() && (m.Condition(report.ResourcesSafe).Reason != report.ReasonHandedOver || named(m.Object, resource.AnnotationHandOverTo) != successor.Ref().String()):
		lost = "what %s has not handed over itself"
	case !m.OfAProvider() && !m.IsXR() && catalog.BearsData(m.GroupKind()):
		lost = "the data in %s, whose successor is another object"
	default:
		return c.lostSecrets(m)
	}
	return []string{fmt.Sprintf(lost, m.key)}
}

// lostSecrets names the places of a member whose secrets the heir has nowhere.
func (c *comparison) lostSecrets(m member) (lost []string) {
	places, sought := map[string][]string{}, scan.NewMatcher(c.budget)
	for _, p := range c.stringsOf(m) {
		for _, secret := range secretsAt(p) {
			sought.Add(secret)
			places[secret] = append(places[secret], strings.TrimPrefix(value.Format(p.LivePath()), "manifest."))
		}
	}
	for _, text := range c.texts {
		if c.budget.Spend(budget.Lookup); len(places) > 0 {
			sought.Each(text, func(match scan.Span) {
				delete(places, match.Value)
				delete(places, text[match.Start:match.End])
			})
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(places))...)))) {
		lost = append(lost, fmt.Sprintf("the secret at %s %s", m.key, path))
	}
	return lost
}

func secretsAt(p *diff.Place) (secrets []string) {
	_, text := p.Texts()
	if p.Password || scan.IsToken(p.Budget(), p.Name, text) || scan.IsPEM(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	for _, span := range scan.Positions(text, scan.NewMatcher(p.Budget())) {
		if span.Kind == scan.URL && span.Value != "" && !scan.IsExpression(p.Budget(), span.Value) {
			secrets = append(secrets, span.Value)
		}
	}
	return secrets
}

// stringsOf returns the strings of a member and of its connection Secret, decoded. An XR
// has only that Secret, since its spec is its author's own.
func (s *step) stringsOf(m member) []*diff.Place {
	details := map[string]*structpb.Value{}
	for key, detail := range s.detailsOf(m) {
		details[key] = structpb.NewStringValue(string(detail))
	}
	all := map[string]*structpb.Value{"connectionDetails": structpb.NewStructValue(&structpb.Struct{Fields: details})}
	if m.key != resource.CompositeKey {
		all["manifest"] = structpb.NewStructValue(contentOf(m.Object, m.Object).Body)
	}
	return diff.Values(s.budget, nil, structpb.NewStructValue(&structpb.Struct{Fields: all}))
}

func (s *step) detailsOf(m member) map[string][]byte {
	ref := resource.Object{Body: m.At("spec", "writeConnectionSecretToRef").GetStructValue()}.AsRef()
	ref.APIVersion, ref.Kind, ref.Namespace = "v1", "Secret", cmp.Or(m.Namespace(), ref.Namespace)
	if m.observed || ref.Name == "" || ref.Namespace == "" {
		return m.details
	}
	details := map[string][]byte{}
	if secret := s.reader.get(ref).Secret(); m.Controls(secret.Object) {
		for _, key := range secret.Keys() {
			details[key] = []byte(secret.Decoded(key))
		}
	}
	return details
}

func list(all []string) string {
	const most = 10
	if len(all) > most {
		return fmt.Sprintf("%s; and %d more", strings.Join(all[:most], "; "), len(all)-most)
	}
	return strings.Join(all, "; ")
}
