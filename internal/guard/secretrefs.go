package guard

import (
	"maps"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// missingKeys has, by the name of each Secret in which something waits, the new keys that it does not get.
type missingKeys map[string]missingOfSecret

type missingOfSecret struct {
	isNotCreated bool
	keys         map[string]bool
}

// A secretReference is the name of a Secret, with the keys that are read of it. It is an object of its
// own, or it is loose among other fields:
//
//	secretKeyRef: {name: db, key: password}
//	secret: {secretName: db, items: [{key: password}]}
//	auth: {username: app, existingSecret: db, secretKeys: {userPasswordKey: password}}
type secretReference struct {
	holder    *diff.Node
	nameField string
}

// keepReferencesToMissingKeys keeps each reference that would newly lead to a Secret or a key that
// waits. Otherwise a renamed key would leave pods that cannot start. The name and the keys stay
// together, because half of a change could lead to somebody else's password.
//
// It comes after the secrets are settled, and so keeps no more than the reference.
func (g *Guards) keepReferencesToMissingKeys() {
	missing := g.findMissingKeys()
	if len(missing) == 0 {
		return
	}
	for _, t := range g.diff.Composed {
		if t.IsNew() || g.edits.StaysAsLive(t.Resource) {
			continue
		}
		var references []secretReference
		changed := map[secretReference][]*diff.Node{}
		for _, node := range t.Strings {
			if ref, found := missing.referenceOf(node); found && node.Rendered != nil && g.edits.Changes(node) {
				if changed[ref] == nil {
					references = append(references, ref)
				}
				changed[ref] = append(changed[ref], node)
			}
		}
		for _, ref := range references {
			if missing.breaks(ref, changed[ref]) {
				g.keepReference(ref, changed[ref])
			}
		}
	}
}

func (g *Guards) findMissingKeys() missingKeys {
	missing, waits := missingKeys{}, g.edits.ResourcesThatWait()
	for _, t := range g.diff.Composed {
		if !waits[t.Key] || !t.Rendered.Secret().Exists() {
			continue
		}
		stays := g.edits.StaysAsLive(t.Resource)
		of := missingOfSecret{isNotCreated: stays && t.IsNew(), keys: map[string]bool{}}
		for _, node := range t.Strings {
			if isNewKey := node.InSecret && node.Live == nil; isNewKey && (stays || g.edits.Result(node) == nil) {
				of.keys[node.Name] = true
			}
		}
		if name := t.SecretMadeBy(t.Rendered).Name; name != "" {
			missing[name] = of
		}
	}
	return missing
}

// referenceOf returns the reference of which a string is the name or a key, if that is to a Secret which
// waits. A key belongs to the nearest name of any Secret.
func (m missingKeys) referenceOf(node *diff.Node) (secretReference, bool) {
	const levels = 3
	holder := node.Parent
	for level := 0; level < levels && holder != nil; level++ {
		fields := secretNameFields(holder)
		for _, field := range fields {
			ref := secretReference{holder, field}
			isName := holder == node.Parent && node.Name == field
			if _, waits := m[ref.secret()]; waits && (isName || isKeyField(node.Name)) {
				return ref, true
			}
		}
		if len(fields) > 0 || !isKeyField(node.Name) {
			break
		}
		holder = holder.Parent
	}
	return secretReference{}, false
}

// secretNameFields returns the fields of a rendered object that have the name of a Secret.
func secretNameFields(holder *diff.Node) (names []string) {
	for field, v := range value.Fields(holder.Rendered) {
		holder.Call().Checkpoint()
		isName := resource.NamesSecret(field) || (field == "name" && resource.IsSecretRef(holder.Name))
		if isName && value.Text(v) != "" {
			names = append(names, field)
		}
	}
	slices.Sort(names)
	return names
}

func isKeyField(name string) bool { return strings.HasSuffix(strings.ToLower(name), "key") }

func (r secretReference) secret() string {
	return value.Text(value.Fields(r.holder.Rendered)[r.nameField])
}

// breaks reports whether a reference leads to what is missing, by a string that changes or by a key beside its name.
func (m missingKeys) breaks(ref secretReference, changed []*diff.Node) bool {
	of := m[ref.secret()]
	isMissing := func(field, key string) bool { return isKeyField(field) && of.keys[key] }
	for field, v := range value.Fields(ref.holder.Rendered) {
		if isMissing(field, value.Text(v)) {
			return true
		}
	}
	return of.isNotCreated || slices.ContainsFunc(changed, func(node *diff.Node) bool { return isMissing(node.Name, value.Text(node.Rendered)) })
}

func (g *Guards) keepReference(ref secretReference, changed []*diff.Node) {
	around := ref.holder
	if resource.IsSecretRef(ref.holder.Name) {
		changed, around = []*diff.Node{ref.holder}, ref.holder.Parent
	}
	// What is new can only be left out, which must not leave half of an object, or nothing in the place of a password.
	isNew := slices.ContainsFunc(changed, func(node *diff.Node) bool { return node.Live == nil })
	if isNew && (around.Live == nil || g.losesAField(around)) {
		return
	}
	if slices.ContainsFunc(changed, func(node *diff.Node) bool { return !g.followsAt(node, finding.Passwords) }) {
		return
	}
	for _, node := range changed {
		held := node.Remark(finding.Passwords, finding.Held, "it stays as it is live, because it leads to a Secret or a key that waits")
		g.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{held}})
	}
}

func (g *Guards) losesAField(object *diff.Node) bool {
	return slices.ContainsFunc(slices.Sorted(maps.Keys(value.Fields(object.Live))), func(name string) bool {
		field := object.At(name)
		return field.Rendered == nil && field.ComposerOwns() && !g.edits.Keeps(field)
	})
}
