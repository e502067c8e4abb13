package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/catalog"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An inventory is what is left when the old resources of a hand-over have gone.
type inventory struct {
	*step

	heir *party
	// secrets are those that the heir has, and public the texts in the status of the old resources.
	secrets, public map[string]bool
}

// keeps reports whether a member of another XR passes to this one as it is.
func (p *party) keeps(m member) bool { return p.xr.Owns(m.Object) && m.release.To.Is(p.xr.Ref()) }

// inventory takes stock of an heir. In a move to another API group, that is the old XR too.
func (s *step) inventory(old, heir *party) *inventory {
	if has := s.inventories[[2]*party{old, heir}]; has != nil {
		return has
	}
	has := &inventory{step: s, heir: heir, secrets: map[string]bool{}, public: map[string]bool{}}
	s.inventories[[2]*party{old, heir}] = has

	// Crossplane shows a connection Secret to whoever names it, but it goes with its controller.
	staying, doomed := []member{heir.xr}, map[resource.Ref]bool{connectionSecret(old.xr): old != heir}
	for _, m := range old.members {
		if heir.keeps(m) && old != heir {
			staying = append(staying, m)
		} else if old != heir || m.release.To.Name != "" {
			doomed[connectionSecret(m)] = true
		}
		for _, p := range diff.Values(s.budget, nil, m.At("status")) {
			has.public[p.Live.GetStringValue()] = true
		}
	}
	for _, m := range append(staying, heir.members...) {
		if old != heir || m.release.To.Name == "" {
			has.add(m, connectionSecret(m).Name == "" || !doomed[connectionSecret(m)])
		}
	}
	return has
}

func (has *inventory) add(m member, withDetails bool) {
	for _, p := range has.stringsOf(m, withDetails) {
		text := p.Live.GetStringValue()
		for _, secret := range has.secretsAt(p) {
			has.secrets[secret] = true
		}
		if p.InSecret && has.opaque(text) {
			has.secrets[text] = true
		}
	}
}

// lostWith names what deleting an old resource would lose.
func (has *inventory) lostWith(m member) []string {
	successor := has.heir.successors[m.Ref().String()]
	lentName := m.OfAProvider() && successor.adoption.ExternalName != ""
	var lost string
	switch {
	case !successor.Exists() || successor.Deleting() || successor.release.To.Name != "" || successor.adoption.Pending || lentName && !successor.Seen(has.budget):
		lost = "%s, which is not adopted"
	case lentName && !m.Secret().Exists() && (successor.Created() || successor.Annotation(meta.AnnotationKeyExternalName) != m.Annotation(meta.AnnotationKeyExternalName)):
		lost = "%s, whose successor has another external resource"
	case m.IsXR() && (m.Condition(report.ResourcesSafe).Reason != report.ReasonHandedOver || named(m.Object, resource.AnnotationHandOverTo) != successor.Ref().String()):
		lost = "what %s has not handed over itself"
	case !m.OfAProvider() && !m.IsXR() && catalog.BearsData(m.GroupKind()):
		lost = "the data in %s, whose successor is another object"
	default:
		return has.lostSecrets(m)
	}
	return []string{fmt.Sprintf(lost, m.key)}
}

// lostSecrets names the places of a member whose secrets the heir does not have.
func (has *inventory) lostSecrets(m member) (lost []string) {
	for _, p := range has.stringsOf(m, true) {
		if slices.ContainsFunc(has.secretsAt(p), func(secret string) bool { return !has.secrets[secret] }) {
			lost = append(lost, fmt.Sprintf("the secret at %s %s", m.key, strings.TrimPrefix(value.Format(p.LivePath()), "manifest.")))
		}
	}
	return lost
}

// secretsAt returns the passwords, tokens and keys in a string. A provider has names of its own for
// them, so any connection detail counts that looks generated and is not in a status.
func (has *inventory) secretsAt(p *diff.Place) (secrets []string) {
	text := p.Live.GetStringValue()
	if p.Password || scan.IsToken(has.budget, p.Name, text) || scan.IsPEM(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	for _, span := range scan.Positions(text, scan.NewMatcher(has.budget)) {
		if span.Kind != scan.Hash && span.Value != "" && !span.Unsure && !scan.IsExpression(has.budget, span.Value) && !scan.IsSetting(has.budget, span.Value) {
			secrets = append(secrets, span.Value)
		}
	}
	if secrets == nil && p.Parent.Name == "connectionDetails" && !has.public[text] && has.opaque(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	return secrets
}

func (has *inventory) opaque(text string) bool {
	const longerThanAName = 256
	return len(text) > longerThanAName || scan.LooksGenerated(has.budget, text, "")
}

// stringsOf returns the strings of a member and of its connection Secret, decoded. An XR
// has only that Secret, since its spec is its author's own.
func (s *step) stringsOf(m member, withDetails bool) []*diff.Place {
	all := resource.Object{Body: &structpb.Struct{}}
	if withDetails {
		for key, detail := range s.detailsOf(m) {
			all.SetText(value.Keys("connectionDetails", key), string(detail))
		}
	}
	if m.key != resource.CompositeKey {
		value.Set(all.Body, value.Keys("manifest"), structpb.NewStructValue(contentOf(m.Object, m.Object).Body))
	}
	return diff.Values(s.budget, nil, structpb.NewStructValue(all.Body))
}

func connectionSecret(m member) resource.Ref {
	ref := resource.Object{Body: m.At("spec", "writeConnectionSecretToRef").GetStructValue()}.AsRef()
	return resource.Ref{APIVersion: "v1", Kind: "Secret", Namespace: cmp.Or(m.Namespace(), ref.Namespace), Name: ref.Name}
}

func (s *step) detailsOf(m member) map[string][]byte {
	ref := connectionSecret(m)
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
