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
	*adopter

	oldXR, newXR *party
	// secrets are those that the heir has, and public what the old resources show to anybody.
	secrets, public map[string]bool
}

// keeps reports whether a member of another XR passes to this one as it is.
func (p *party) keeps(m member) bool {
	_, listed := p.uncontrolled[m.Ref().String()]
	return listed && p.xr.Owns(m.Object) && m.release.To.Is(p.xr.Ref())
}

// inventory takes stock of an heir. In a move to another API group, that is the old XR too.
func (a *adopter) inventory(oldXR, newXR *party) *inventory {
	if inv := a.inventories[[2]*party{oldXR, newXR}]; inv != nil {
		return inv
	}
	inv := &inventory{adopter: a, oldXR: oldXR, newXR: newXR, secrets: map[string]bool{}, public: map[string]bool{}}
	a.inventories[[2]*party{oldXR, newXR}] = inv

	// Crossplane shows a connection Secret to whoever names it, but it goes with its controller.
	staying, doomed := []member{newXR.xr}, map[resource.Ref]bool{oldXR.xr.ConnectionSecret(): oldXR != newXR}
	for _, m := range oldXR.members {
		if newXR.keeps(m) && oldXR != newXR {
			staying = append(staying, m)
		} else if oldXR != newXR || m.release.To.Name != "" {
			doomed[m.ConnectionSecret()] = true
		}
		inv.public[m.Name()], inv.public[m.Annotation(meta.AnnotationKeyExternalName)] = true, true
		for _, node := range slices.Concat(diff.StringsOf(a.call, nil, m.At("status")), diff.StringsOf(a.call, nil, m.At("spec"))) {
			inv.public[node.Live.GetStringValue()] = inv.public[node.Live.GetStringValue()] || !node.Hidden()
		}
	}
	for _, m := range append(staying, newXR.members...) {
		if oldXR != newXR || m.release.To.Name == "" {
			inv.add(m, m.ConnectionSecret().Name == "" || !doomed[m.ConnectionSecret()])
		}
	}
	return inv
}

func (inv *inventory) add(m member, withDetails bool) {
	for _, node := range inv.stringsOf(m, withDetails) {
		for _, secret := range inv.secretsAt(node) {
			inv.secrets[secret] = true
		}
	}
}

// lostWith names what deleting an old resource would lose.
func (inv *inventory) lostWith(m member) []string {
	successor := inv.newXR.successors[m.Ref().String()]
	adopted, lentName := successor.succeeds(m), m.IsManagedResource() && successor.adoption.ExternalName != ""
	created := successor.CreateSucceeded()
	// When a hand-over is undone, the predecessor that is still there succeeds it.
	if back := inv.newXR.byName[m.adoption.From.String()]; back.Exists() && m.release.To.Is(inv.newXR.xr.Ref()) && inv.newXR != inv.oldXR {
		successor, adopted, lentName, created = back, true, m.IsManagedResource() && m.FoundByProvider(), m.CreateSucceeded()
	}
	var lost string
	switch {
	case !adopted || lentName && !successor.FoundByProvider():
		lost = "%s, which is not adopted"
	case lentName && !m.Secret().Exists() && (created || successor.Annotation(meta.AnnotationKeyExternalName) != m.Annotation(meta.AnnotationKeyExternalName)):
		lost = "%s, whose successor has another external resource"
	case m.IsXR() && !m.hasHandedOverTo(successor.Ref()):
		lost = "what %s has not handed over itself"
	case !m.IsManagedResource() && !m.IsXR() && policy.BearsData(m.GroupKind()):
		lost = "the data in %s, whose successor is another object"
	case m.release.To.Name == "":
		lost = "%s, which is not released"
	default:
		return append(inv.lostSecrets(m), inv.ownedSecrets(m)...)
	}
	return []string{fmt.Sprintf(lost, m.key)}
}

// succeeds reports whether a member has adopted that very object, and has control.
func (m member) succeeds(old member) bool {
	return m.Exists() && m.adoption.FromUID == old.UID() && !m.adoption.Pending && m.release.To.Name == "" && !m.Deleting()
}

// ownedSecrets names the Secrets that a member reads and alone owns. upjet keeps a password that it
// has generated in one, and sets a new password when that has gone.
func (inv *inventory) ownedSecrets(m member) (lost []string) {
	for _, need := range resource.Detached(inv.call).SecretsOf(m.Object) {
		if !m.IsManagedResource() || need.Namespace == "" {
			continue
		}
		secret := inv.reader.get(resource.SecretRef(need.Namespace, need.Name))
		if len(value.Items(secret.At("metadata", "ownerReferences"))) == 1 && m.Owns(secret) {
			lost = append(lost, fmt.Sprintf("the Secret %s/%s, which %s owns", need.Namespace, need.Name, m.key))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lost)))
}

// lostSecrets names the places of a member whose secrets the heir does not have.
func (inv *inventory) lostSecrets(m member) (lost []string) {
	for _, node := range inv.stringsOf(m, true) {
		if slices.ContainsFunc(inv.secretsAt(node), func(secret string) bool { return !inv.secrets[secret] }) {
			lost = append(lost, fmt.Sprintf("the secret at %s %s", m.key, strings.TrimPrefix(value.Format(node.LivePath()), "manifest.")))
		}
	}
	return lost
}

// secretsAt returns the passwords, tokens and keys in a string. They have all sorts of names,
// so whatever a Secret has counts if it looks generated, and is neither public nor an address.
func (inv *inventory) secretsAt(node *diff.Node) (secrets []string) {
	text := node.Live.GetStringValue()
	if node.IsPasswordOrToken(text) || scan.IsPEM(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	for _, span := range scan.Positions(text, scan.NewMatcher(inv.call)) {
		if span.Kind != scan.Hash && span.Value != "" && !span.Unsure && !scan.IsExpression(span.Value) && !scan.IsSetting(span.Value) {
			secrets = append(secrets, span.Value)
		}
	}
	if secrets == nil && (node.InSecret || node.Parent.Name == "connectionDetails") && !inv.public[text] && inv.opaque(text) && !scan.OnlyCertificates(text) {
		return []string{text}
	}
	return secrets
}

var address = regexp.MustCompile(`^(?:[\w:+]+://|arn:|[a-z0-9.-]+\.[a-z]+(?::\d+)?$)`)

func (inv *inventory) opaque(text string) bool {
	return scan.MayBeGenerated(text, "") && !address.MatchString(text[:min(len(text), 300)])
}

// stringsOf returns the strings of a member and of its connection Secret, decoded. An XR
// has only that Secret, since its spec is its author's own.
func (a *adopter) stringsOf(m member, withDetails bool) []*diff.Node {
	all := resource.Object{Body: &structpb.Struct{}}
	if withDetails {
		for key, detail := range a.detailsOf(m) {
			all.SetText(value.Keys("connectionDetails", key), string(detail))
		}
	}
	if m.key != resource.CompositeKey {
		value.Set(all.Body, value.Keys("manifest"), structpb.NewStructValue(contentOf(m.Object, m.Object).Body))
	}
	return diff.StringsOf(a.call, nil, structpb.NewStructValue(all.Body))
}

func (a *adopter) detailsOf(m member) map[string][]byte {
	ref := m.ConnectionSecret()
	if m.observed || ref.Name == "" || ref.Namespace == "" {
		return m.details
	}
	details := map[string][]byte{}
	if secret := a.reader.get(ref).Secret(); m.Controls(secret.Object) {
		for _, key := range secret.Keys() {
			details[key] = []byte(secret.Decoded(key))
		}
	}
	return details
}
