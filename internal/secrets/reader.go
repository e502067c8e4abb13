package secrets

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// askReaders decides on a password that is nowhere live, although a live resource may have it. Its
// Secret has then been deleted by hand.
func (d *decider) askReaders(s *secret, dec *decision) {
	if s.role() != password {
		return
	}
	at := s.places[0]
	var readers []*resource.Resource
	if r := at.Resource; at.InSecret && at.whole && r.IsNew() && !r.HasStandIn {
		readers = slices.DeleteFunc(slices.Clone(d.readers()[r.SecretMadeBy(r.Rendered)]), func(reader *resource.Resource) bool {
			return leaves(reader, d.edits)
		})
	}
	for _, reader := range readers {
		if live := passwordInDetails(reader, at); live != "" {
			dec.verdict, dec.value = random, live
			dec.why = "it comes back from the connection details of " + reader.Key + ", which reads it"
			return
		}
	}
	if held := d.heldWithOldPassword(s, readers); held != nil {
		dec.keep(waits, "no new password is made while the deletion of "+held.Key+" waits, because that has the old one. Render it again, or allow its deletion")
		return
	}
	if len(readers) > 0 {
		d.report(remark(at.Node, finding.Warned, "the Secret is made anew while "+readers[0].Key+" lives on, and no copy of its password is left. "+
			"Whoever has an older one may be locked out"))
	}
}

// passwordInDetails returns the password that a resource reads from a key of a Secret, if it
// repeats that in its connection details and has no other there.
func passwordInDetails(reader *resource.Resource, key *site) string {
	isRead := false
	value.EachScalar(nil, reader.Existing().At("spec"), func(path value.Path, text string) {
		isRead = isRead || (text == key.Name && len(path) > 1 && value.Name(path[len(path)-1]) == "key")
	})
	var passwords []string
	for name, detail := range reader.Observed.GetConnectionDetails() {
		if live := value.NonBlank(string(detail)); live != "" && scan.IsPasswordName(name) && !slices.Contains(passwords, live) {
			passwords = append(passwords, live)
		}
	}
	if !isRead || len(passwords) != 1 {
		return ""
	}
	return passwords[0]
}

// heldWithOldPassword returns a resource whose deletion is held, and that has the password of a
// generate entry or reads it. Its placeholder is not rendered, so nothing can be learnt from it.
func (d *decider) heldWithOldPassword(s *secret, readers []*resource.Resource) *resource.Resource {
	if s.entry == nil || d.policy.Audit() {
		return nil
	}
	if i := slices.IndexFunc(readers, d.edits.StaysAsLive); i >= 0 {
		return readers[i]
	}
	for _, at := range d.gone {
		d.call.Checkpoint()
		if at.role == password && d.edits.StaysAsLive(at.Resource) && slices.Contains(s.entry.AlsoIn, at.Resource.Key) {
			return at.Resource
		}
	}
	return nil
}
