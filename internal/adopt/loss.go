package adopt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An inventory is what is left when the old resources of a hand-over have gone.
type inventory struct {
	*step

	old, heir *party
	// secrets are those that the heir has, and public what the old resources show to anybody.
	secrets, public map[string]bool
}

// keeps reports whether a member of another XR passes to this one as it is.
func (p *party) keeps(m member) bool {
	_, listed := p.lacking[m.Ref().String()]
	return listed && p.xr.Owns(m.Object) && m.release.To.Is(p.xr.Ref())
}

// inventory takes stock of an heir. In a move to another API group, that is the old XR too.
func (s *step) inventory(old, heir *party) *inventory {
	if has := s.inventories[[2]*party{old, heir}]; has != nil {
		return has
	}
	has := &inventory{step: s, old: old, heir: heir, secrets: map[string]bool{}, public: map[string]bool{}}
	s.inventories[[2]*party{old, heir}] = has

	// Crossplane shows a connection Secret to whoever names it, but it goes with its controller.
	staying, doomed := []member{heir.xr}, map[resource.Ref]bool{old.xr.ConnectionSecret(): old != heir}
	for _, m := range old.members {
		if heir.keeps(m) && old != heir {
			staying = append(staying, m)
		} else if old != heir || m.release.To.Name != "" {
			doomed[m.ConnectionSecret()] = true
		}
		has.public[m.Name()], has.public[m.Annotation(meta.AnnotationKeyExternalName)] = true, true
		for _, p := range slices.Concat(diff.Values(s.call, nil, m.At("status")), diff.Values(s.call, nil, m.At("spec"))) {
			has.public[p.Live.GetStringValue()] = has.public[p.Live.GetStringValue()] || !p.Hidden()
		}
	}
	for _, m := range append(staying, heir.members...) {
		if old != heir || m.release.To.Name == "" {
			has.add(m, m.ConnectionSecret().Name == "" || !doomed[m.ConnectionSecret()])
		}
	}
	return has
}

func (has *inventory) add(m member, withDetails bool) {
	for _, p := range has.stringsOf(m, withDetails) {
		for _, secret := range has.secretsAt(p) {
			has.secrets[secret] = true
		}
	}
}

// lostWith names what deleting an old resource would lose.
func (has *inventory) lostWith(m member) []string {
	successor := has.heir.successors[m.Ref().String()]
	adopted, lentName := successor.succeeds(m), m.OfAProvider() && successor.adoption.ExternalName != ""
	created := successor.Created()
	// When a hand-over is undone, the predecessor that is still there succeeds it.
	if back := has.heir.byName[m.adoption.From.String()]; back.Exists() && m.release.To.Is(has.heir.xr.Ref()) && has.heir != has.old {
		successor, adopted, lentName, created = back, true, m.OfAProvider() && m.Seen(), m.Created()
	}
	var lost string
	switch {
	case !adopted || lentName && !successor.Seen():
		lost = "%s, which is not adopted"
	case lentName && !m.Secret().Exists() && (created || successor.Annotation(meta.AnnotationKeyExternalName) != m.Annotation(meta.AnnotationKeyExternalName)):
		lost = "%s, whose successor has another external resource"
	case m.IsXR() && !m.hasHandedOverTo(successor.Ref()):
		lost = "what %s has not handed over itself"
	case !m.OfAProvider() && !m.IsXR() && policy.BearsData(m.GroupKind()):
		lost = "the data in %s, whose successor is another object"
	case m.release.To.Name == "":
		lost = "%s, which is not released"
	default:
		return append(has.lostSecrets(m), has.ownedSecrets(m)...)
	}
	return []string{fmt.Sprintf(lost, m.key)}
}

// succeeds reports whether a member has adopted that very object, and has control.
func (m member) succeeds(old member) bool {
	return m.Exists() && m.adoption.FromUID == old.UID() && !m.adoption.Pending && m.release.To.Name == "" && !m.Deleting()
}

// ownedSecrets names the Secrets that a member reads and alone owns. upjet keeps a password that it
// has generated in one, and sets a new password when that has gone.
func (has *inventory) ownedSecrets(m member) (lost []string) {
	for _, need := range resource.Detached(has.call).SecretsOf(m.Object) {
		if !m.OfAProvider() || need.Namespace == "" {
			continue
		}
		secret := has.reader.get(resource.SecretRef(need.Namespace, need.Name))
		if len(value.Items(secret.At("metadata", "ownerReferences"))) == 1 && m.Owns(secret) {
			lost = append(lost, fmt.Sprintf("the Secret %s/%s, which %s owns", need.Namespace, need.Name, m.key))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lost)))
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

// secretsAt returns the passwords, tokens and keys in a string. They have all sorts of names,
// so whatever a Secret has counts if it looks generated, and is neither public nor an address.
func (has *inventory) secretsAt(p *diff.Place) (secrets []string) {
	text := p.Live.GetStringValue()
	if p.Password || scan.IsToken(p.Name, text) || scan.IsPEM(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	for _, span := range scan.Positions(text, scan.NewMatcher(has.call)) {
		if span.Kind != scan.Hash && span.Value != "" && !span.Unsure && !scan.IsExpression(span.Value) && !scan.IsSetting(span.Value) {
			secrets = append(secrets, span.Value)
		}
	}
	if secrets == nil && (p.InSecret || p.Parent.Name == "connectionDetails") && !has.public[text] && has.opaque(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	return secrets
}

var address = regexp.MustCompile(`^(?:[\w:+]+://|arn:|[a-z0-9.-]+\.[a-z]+(?::\d+)?$)`)

func (has *inventory) opaque(text string) bool {
	return scan.MayBeGenerated(text, "") && !address.MatchString(text[:min(len(text), 300)])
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
	return diff.Values(s.call, nil, structpb.NewStructValue(all.Body))
}

func (s *step) detailsOf(m member) map[string][]byte {
	ref := m.ConnectionSecret()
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
