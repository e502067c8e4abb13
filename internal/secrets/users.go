package secrets

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A pairOfFields names a user and their password: username and password in one object, or DB_USER
// and DB_PASS in one list.
type pairOfFields struct {
	container *diff.Node
	stem      string
}

func pairOf(node *diff.Node) pairOfFields {
	return pairOfFields{containerOf(node), scan.Stem(nameOf(node))}
}

// nameOf returns the name of a field, or the KEY of an item such as --user=ann.
func nameOf(node *diff.Node) string {
	rendered, _ := node.Texts()
	if key, _, isSetting := strings.Cut(rendered, "="); isSetting && node.IsItem() && !node.FollowsPasswordFlag() {
		return key
	}
	return node.Name
}

// containerOf returns the object that has a field, or what has a name and its value, as env does.
func containerOf(node *diff.Node) *diff.Node {
	if node.IsNamedValue() {
		return node.Parent.Parent
	}
	return node.Parent
}

// readUsers finds each user name that changes beside a password field that changes. It adds their
// texts to the fields, and returns their sites.
func (x *Index) readUsers(sites []*site, fields map[*diff.Node]*text) (users []*site) {
	if x.changedUsers = x.findChangedUsers(); len(x.changedUsers) == 0 {
		return nil
	}
	hasPassword := map[pairOfFields]bool{}
	for _, at := range sites {
		if at.role == password {
			hasPassword[pairOf(at.Node)] = true
		}
	}
	for _, at := range sites {
		if !at.logsIn() || !at.differs() || at.Resource.IsComposite {
			continue
		}
		node := x.changedUsers[pairOf(at.Node)]
		// A plain username with no plain password goes with db-password, or with token.
		if plain := (pairOfFields{container: containerOf(at.Node)}); node == nil && !hasPassword[plain] {
			node = x.changedUsers[plain]
		}
		if node == nil {
			continue
		}
		if t := fields[node]; t == nil || t.sites[0].role != userName {
			fields[node] = wholeText(node, userName)
			x.recall(fields[node])
			users = append(users, fields[node].sites[0])
		}
		at.user = fields[node].sites[0]
	}
	return users
}

// logsIn is false of a key or a salt, which belongs to no user.
func (at *site) logsIn() bool {
	isUsersToken := strings.HasSuffix(strings.ToLower(at.Name), "token") || scan.IsPluralPasswordName(at.Name)
	return at.role == password || (at.role == token && isUsersToken)
}

func (x *Index) findChangedUsers() map[pairOfFields]*diff.Node {
	changed := map[pairOfFields]*diff.Node{}
	for _, tree := range x.diff.Composed {
		for _, node := range tree.Strings {
			rendered, live := node.Texts()
			isEdited := node.Rendered != nil && live != "" && rendered != live
			if isEdited && !node.IsPassword && !node.InMetadataOrStatus && namesUsers(node) {
				changed[pairOf(node)] = node
			}
		}
	}
	return changed
}

// namesUsers is true of a field such as username, and of client-users: ann,bob.
func namesUsers(node *diff.Node) bool {
	return scan.IsUserName(strings.TrimSuffix(strings.ToLower(nameOf(node)), "s"))
}

// bringUsersAlong lets a new name through with its new password, even at its first sight.
func (d *decider) bringUsersAlong() {
	for _, s := range d.credentials {
		if !d.decisions[s].verdict.replacesLive() {
			continue
		}
		for _, at := range s.places {
			if user := d.secretAt[at.user]; user != nil && d.decisions[user].verdict == asked {
				d.decisions[user].pass(user, arrives, "")
			}
		}
	}
}

// keepUsersWithPasswords holds back a new name while its password stays, and a new password while
// its name waits. It reports whether it has held any back.
func (d *decider) keepUsersWithPasswords() (bool, error) {
	more := d.keepUsersOfMissingPasswords()
	for _, s := range d.credentials {
		for _, at := range s.places {
			user := d.secretAt[at.user]
			if user == nil || user == s {
				continue
			}
			ofPassword, ofUser := d.decisions[s], d.decisions[user]
			passwordStays := d.outcomes[at].value == at.live.Value
			switch {
			case passwordStays && ofUser.verdict == arrives:
				ofUser.keep(untilNextRenderOr(ofPassword.verdict), mayBeFallbackName+"; "+s.advice())
				more = true
			case ofPassword.verdict.replacesLive() && ofUser.verdict.isPending():
				if err := d.holdBack(s, obstacle{at.Resource, ofUser.verdict, at.user.name() + " waits with another password"}); err != nil {
					return false, err
				}
				more = true
			}
		}
	}
	return more, nil
}

const mayBeFallbackName = "the name may be a fallback, and another user must not get the live password"

// keepUsersOfMissingPasswords holds back a new name whose password is filled or put back.
func (d *decider) keepUsersOfMissingPasswords() (more bool) {
	for _, at := range slices.Concat(d.blanks, d.gone) {
		user := d.secretAt[at.user]
		if user == nil || d.decisions[user].verdict != arrives {
			continue
		}
		if _, stays := d.staysWith(at.Node); stays || d.outcomes[at].value == at.live.Value {
			d.decisions[user].keep(waits, mayBeFallbackName+". Render a password too")
			more = true
		}
	}
	return more
}

// keepUserInString keeps a string whose live password would otherwise go to another user, or all
// of a command line that has --user=NAME and --password=VALUE.
func (d *decider) keepUserInString(at *site, v verdict, advice string) {
	why := "its user changes, and must not get the live password; " + advice
	switch {
	case d.wouldPassOn(at):
		d.stay(at.Node, v, why)
	case at.role == password && !at.whole && at.differs() && at.IsItem() && d.changedUsers[pairOf(at.Node)] != nil:
		d.stay(at.Parent, v, why)
	}
}

// getsAnotherUser is false of a name that only goes blank.
func (at *site) getsAnotherUser() bool {
	return at.part().UserChanges() && !value.BlankText(at.rendered.User)
}

// wouldPassOn reports whether keeping a password inside a string gives it to another user there.
// A name that is random itself stays too, and so is no other user.
func (d *decider) wouldPassOn(at *site) bool {
	if !at.part().UserChanges() {
		return false
	}
	user := d.decisions[d.byValue[at.rendered.User]]
	return user == nil || user.verdict != random
}

// keepUsersOfBlanks does the same for the passwords that are filled.
func (d *decider) keepUsersOfBlanks() {
	for _, at := range d.blanks {
		if d.outcomes[at].reach != 0 {
			d.keepUserInString(at, waits, "render a password too")
		}
	}
}
