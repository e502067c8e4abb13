package guard

import (
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// holdReadersOfMissingKeys keeps all of a live resource that would newly read a Secret which is not
// created, or a key which is not written. Otherwise a renamed key would leave pods that cannot start.
// To keep only the reference could pair it with another user or another Secret.
func (g *Guards) holdReadersOfMissingKeys() {
	missing := g.findMissingKeys()
	if len(missing) == 0 {
		return
	}
	stillRead := map[resource.SecretKey]bool{}
	for _, t := range g.diff.Composed {
		if t.IsNew() || !t.Rendered.Exists() || g.edits.StaysAsLive(t.Resource) {
			continue
		}
		if newlyReads(t.Resource, missing) && !g.getsASecret(t) {
			g.putBack(t, finding.Finding{
				Resource: t.Key, Guard: finding.Passwords, Outcome: finding.Held,
				Note: "all of the resource stays as it is live, because it would read a Secret or a key that waits",
			})
			maps.Copy(stillRead, t.SecretKeysReadBy(t.Live))
		}
	}
	g.keepKeys(stillRead)
}

// keepKeys keeps those of some keys that the render drops from their Secrets.
func (g *Guards) keepKeys(keys map[resource.SecretKey]bool) {
	for _, t := range g.diff.Composed {
		if !t.Rendered.Secret().Exists() || g.edits.StaysAsLive(t.Resource) {
			continue
		}
		secret := t.SecretMadeBy(t.Live).Name
		for _, node := range t.Strings {
			isDropped := node.InSecret && node.Rendered == nil && !g.edits.Keeps(node)
			if isDropped && keys[resource.SecretKey{Secret: secret, Key: node.Name}] {
				held := node.Remark(finding.Passwords, finding.Held, "it stays, because a resource whose change waits still reads it")
				g.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{held}})
			}
		}
	}
}

// A missingKey is one that its Secret does not get.
type missingKey struct {
	secret resource.Ref
	// isNameKept is true if each string with the Secret's name stays already.
	isNameKept bool
}

func (g *Guards) findMissingKeys() map[resource.SecretKey][]missingKey {
	missing, waits := map[resource.SecretKey][]missingKey{}, g.edits.ResourcesThatWait()
	for _, t := range g.diff.Composed {
		if !waits[t.Key] || !t.Rendered.Secret().Exists() {
			continue
		}
		secret, stays := t.SecretMadeBy(t.Rendered), g.edits.StaysAsLive(t.Resource)
		add := func(key string) {
			at := resource.SecretKey{Secret: secret.Name, Key: key}
			missing[at] = append(missing[at], missingKey{secret, g.waiting.notCreated[t.Resource]})
		}
		if stays && t.IsNew() {
			add("")
		}
		for _, node := range t.Strings {
			if isNewKey := node.InSecret && node.Live == nil; isNewKey && (stays || g.edits.Result(node) == nil) {
				add(node.Name)
			}
		}
	}
	return missing
}

func newlyReads(r *resource.Resource, missing map[resource.SecretKey][]missingKey) bool {
	before, keysBefore := r.SecretKeysReadBy(r.Live), map[string]bool{"": true}
	for read := range before {
		keysBefore[read.Key] = true
	}
	named := map[resource.Ref]bool{}
	for _, secret := range slices.Concat(r.SecretsReadBy(r.Rendered), r.SecretsNamedByRender()) {
		named[secret] = true
	}

	for read := range r.SecretKeysReadBy(r.Rendered) {
		for _, m := range missing[read] {
			r.Call().Checkpoint()
			staysAsItIs := before[read] || (m.isNameKept && keysBefore[read.Key])
			if named[m.secret] && !staysAsItIs {
				return true
			}
		}
	}
	return false
}

// getsASecret reports whether a credential arrives in a resource. The secrets have been settled on
// that, so it may be the last copy, or a part of a rotation.
func (g *Guards) getsASecret(t *diff.Tree) bool {
	return slices.ContainsFunc(t.Strings, func(node *diff.Node) bool {
		text := g.edits.Result(node).GetStringValue()
		return text != "" && g.edits.Changes(node) && (node.Hidden() || g.secrets.ContainsSecret(text))
	})
}
