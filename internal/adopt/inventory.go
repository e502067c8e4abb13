package adopt

import (
	"regexp"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An inventory is the secrets that are left when the old resources of a hand-over have gone.
type inventory struct {
	*adopter

	// In a move to another API group, the old XR is the new one too.
	oldXR, newXR *party
	// secrets are those that the new XR has, and public what the old resources show to anybody.
	secrets, public map[string]bool
}

func (a *adopter) inventory(oldXR, newXR *party) *inventory {
	if inv := a.inventories[[2]*party{oldXR, newXR}]; inv != nil {
		return inv
	}
	inv := &inventory{adopter: a, oldXR: oldXR, newXR: newXR, secrets: map[string]bool{}, public: map[string]bool{}}
	a.inventories[[2]*party{oldXR, newXR}] = inv

	for _, m := range oldXR.members {
		inv.addPublic(m)
	}
	staying, going := inv.divide()
	// Crossplane shows a connection Secret to whoever names it, but it goes with its controller.
	goingSecrets := map[resource.Ref]bool{}
	for _, m := range going {
		if ref := m.ConnectionSecret(); ref.Name != "" {
			goingSecrets[ref] = true
		}
	}
	for _, m := range staying {
		inv.addSecrets(m, !goingSecrets[m.ConnectionSecret()])
	}
	return inv
}

// divide returns the objects that outlast the hand-over, and those that go.
func (inv *inventory) divide() (staying, going []member) {
	if inv.oldXR == inv.newXR {
		for _, m := range inv.oldXR.members {
			if m.isReleased() {
				going = append(going, m)
			} else {
				staying = append(staying, m)
			}
		}
		return append(staying, inv.newXR.xr), going
	}
	for _, m := range inv.oldXR.members {
		if inv.newXR.keeps(m) {
			staying = append(staying, m)
		} else {
			going = append(going, m)
		}
	}
	return slices.Concat(staying, inv.newXR.members, []member{inv.newXR.xr}), append(going, inv.oldXR.xr)
}

// keeps reports whether a member of another XR passes to this one as it is.
func (p *party) keeps(m member) bool {
	_, listed := p.uncontrolled[m.Ref().String()]
	return listed && p.xr.Owns(m.Object) && m.release.To.Is(p.xr.Ref())
}

func (inv *inventory) addPublic(m member) {
	inv.public[m.Name()] = true
	inv.public[m.Annotation(meta.AnnotationKeyExternalName)] = true
	for _, part := range []string{"status", "spec"} {
		for _, node := range diff.StringsOf(inv.call, nil, m.At(part)) {
			if !node.Hidden() {
				inv.public[node.Live.GetStringValue()] = true
			}
		}
	}
}

func (inv *inventory) addSecrets(m member, withDetails bool) {
	for _, node := range inv.stringsOf(m, withDetails) {
		for _, secret := range inv.secretsAt(node) {
			inv.secrets[secret] = true
		}
	}
}

// secretsAt returns the passwords, tokens and keys in a string. They have all sorts of names,
// so whatever a Secret has counts if it looks generated, and is neither public nor an address.
func (inv *inventory) secretsAt(node *diff.Node) (secrets []string) {
	text := node.Live.GetStringValue()
	isKey := scan.IsPEM(text) && !scan.OnlyCertificates(text)
	if isKey || node.IsPasswordOrToken(text) {
		return []string{text}
	}
	for _, span := range scan.Credentials(inv.call, text) {
		if span.Kind != scan.Hash {
			secrets = append(secrets, span.Value)
		}
	}
	inSecret := node.InSecret || node.Parent.Name == "connectionDetails"
	if secrets == nil && inSecret && !inv.public[text] && isOpaque(text) {
		return []string{text}
	}
	return secrets
}

var address = regexp.MustCompile(`^(?:[\w:+]+://|arn:|[a-z0-9.-]+\.[a-z]+(?::\d+)?$)`)

// isOpaque is true of Lq8vN2xTz5Rk, and false of db-7qz3.example.org:5432 and of a certificate.
func isOpaque(text string) bool {
	return scan.MayBeGenerated(text, "") && !address.MatchString(text[:min(len(text), 300)]) && !scan.OnlyCertificates(text)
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
