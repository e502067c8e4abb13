package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// lostWith names what deleting an old resource would lose.
func (inv *inventory) lostWith(m member) []string {
	s := inv.successionOf(m)
	var lost string
	switch {
	case !s.adopted, s.sharesName && !s.successor.FoundByProvider():
		lost = "%s, which is not adopted"
	case s.sharesName && !m.Secret().Exists() && s.leadsElsewhere(m):
		lost = "%s, whose successor has another external resource"
	case m.IsXR() && !m.hasHandedOverTo(s.successor.Ref()):
		lost = "what %s has not handed over itself"
	case !m.IsManagedResource() && !m.IsXR() && policy.ClassOf(inv.call, m.GroupKind()) == policy.Lasting:
		lost = "any data in %s, whose successor is another object"
	case !m.isReleased():
		lost = "%s, which is not released"
	default:
		return append(inv.lostSecrets(m), inv.ownedSecrets(m)...)
	}
	return []string{fmt.Sprintf(lost, m.key)}
}

// A succession is how far an old resource has passed to its successor.
type succession struct {
	successor member
	adopted   bool
	// sharesName is true if both should point at one external resource.
	sharesName bool
	// created is true if the younger of the two has created an external resource.
	created bool
}

func (inv *inventory) successionOf(m member) succession {
	// When a hand-over is undone, the predecessor that is still there succeeds it.
	predecessor := inv.newXR.byName[m.adoption.From.String()]
	if predecessor.Exists() && m.release.To.Is(inv.newXR.xr.Ref()) && inv.newXR != inv.oldXR {
		return succession{
			successor:  predecessor,
			adopted:    true,
			sharesName: m.IsManagedResource() && m.FoundByProvider(),
			created:    m.CreateSucceeded(),
		}
	}
	successor := inv.newXR.successors[m.Ref().String()]
	return succession{
		successor:  successor,
		adopted:    successor.succeeds(m),
		sharesName: m.IsManagedResource() && successor.adoption.ExternalName != "",
		created:    successor.CreateSucceeded(),
	}
}

func (s succession) leadsElsewhere(old member) bool {
	const name = meta.AnnotationKeyExternalName
	return s.created || s.successor.Annotation(name) != old.Annotation(name)
}

// succeeds reports whether a member has adopted that very object, and has control.
func (m member) succeeds(old member) bool {
	hasControl := !m.adoption.Pending && !m.isReleased() && !m.Deleting()
	return m.Exists() && m.adoption.FromUID == old.UID() && hasControl
}

// ownedSecrets names the Secrets that a member reads and alone owns. upjet keeps a password that it
// has generated in one, and sets a new password when that has gone.
func (inv *inventory) ownedSecrets(m member) (lost []string) {
	for _, ref := range resource.Detached(inv.call).SecretsReadBy(m.Object) {
		if !m.IsManagedResource() || ref.Namespace == "" {
			continue
		}
		secret := inv.reader.get(ref)
		if len(value.Items(secret.At("metadata", "ownerReferences"))) == 1 && m.Owns(secret) {
			lost = append(lost, fmt.Sprintf("the Secret %s/%s, which %s owns", ref.Namespace, ref.Name, m.key))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lost)))
}

// lostSecrets names the fields of a member whose secrets the new XR does not have.
func (inv *inventory) lostSecrets(m member) (lost []string) {
	for _, node := range inv.stringsOf(m, true) {
		if slices.ContainsFunc(inv.secretsAt(node), func(secret string) bool { return !inv.secrets[secret] }) {
			path := strings.TrimPrefix(value.Format(node.LivePath()), "manifest.")
			lost = append(lost, fmt.Sprintf("the secret at %s %s", m.key, path))
		}
	}
	return lost
}
