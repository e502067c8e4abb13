package guard

import (
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A secretKey is one key of the Secret with a name.
type secretKey struct{ secret, key string }

// keepReadersOfWaitingKeys keeps each reference that would change to a key which its Secret does not get.
// Otherwise a renamed key that waits would leave pods that cannot start.
func (g *Guards) keepReadersOfWaitingKeys() {
	waiting := g.waitingKeys()
	if len(waiting) == 0 {
		return
	}
	for _, t := range g.diff.Composed {
		for _, node := range t.Strings {
			rendered, live := node.Texts()
			if live == "" || rendered == live || g.edits.StaysAsLive(t.Resource) || g.edits.Edited(node) {
				continue
			}
			if readsOneOf(node, waiting) && g.followsAt(node, finding.Passwords) {
				held := node.Remark(finding.Passwords, finding.Held, "it stays as it is live, because it names a key of a Secret that waits")
				g.edits.Add(edit.Edit{Action: edit.Keep, Node: node, Findings: []finding.Finding{held}})
			}
		}
	}
}

// waitingKeys returns the new keys that are not written to the Secrets in which something waits.
func (g *Guards) waitingKeys() map[secretKey]bool {
	keys, waits := map[secretKey]bool{}, g.edits.ResourcesThatWait()
	for _, t := range g.diff.Composed {
		if !waits[t.Key] {
			continue
		}
		for _, node := range t.Strings {
			isNewKey := node.InSecret && node.Live == nil
			if isNewKey && (g.edits.StaysAsLive(t.Resource) || g.edits.Result(node) == nil) {
				keys[secretKey{t.SecretMadeBy(t.Rendered).Name, node.Name}] = true
			}
		}
	}
	return keys
}

// readsOneOf reports whether a field for a key has one of some keys, with the name of its Secret nearby:
//
//	secretKeyRef: {name: db, key: password}
//	secret: {secretName: db, items: [{key: password}]}
//	auth: {existingSecret: db, secretKeys: {adminPasswordKey: password}}
func readsOneOf(node *diff.Node, keys map[secretKey]bool) bool {
	if !strings.HasSuffix(strings.ToLower(node.Name), "key") {
		return false
	}
	const levels = 3
	key, above := value.Text(node.Rendered), node.Parent
	for range levels {
		if above == nil {
			break
		}
		for _, field := range value.Fields(above.Rendered) {
			node.Call().Checkpoint()
			if name := value.Text(field); name != "" && keys[secretKey{name, key}] {
				return true
			}
		}
		above = above.Parent
	}
	return false
}
