package secrets

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// isPlural is true of an edit of passwords: a,b. That is one value, in which only the order tells whose part is which.
func (at *site) isPlural() bool {
	return at.whole && at.differs() && scan.IsPluralPasswordName(at.Name)
}

// hasMoreOrFewerPasswords is true of passwords: a,b,c in the place of a,b. A comma that is
// drawn at random leaves the length as it is.
func (at *site) hasMoreOrFewerPasswords() bool {
	rendered, live := at.rendered.Value, at.live.Value
	return at.isPlural() && len(rendered) != len(live) && strings.Count(rendered, ",") != strings.Count(live, ",")
}

// keepListsOfUsers holds the edit of a list such as users: [ann, bob] while the passwords beside it stay.
func (d *decider) keepListsOfUsers() {
	for _, s := range d.credentials {
		for _, at := range s.places {
			if !at.isPlural() || d.outcomes[at].value != at.live.Value {
				continue
			}
			if users := listOfUsersBeside(at.Node); users != nil && !slices.Equal(namesIn(users.Rendered), namesIn(users.Live)) {
				d.stay(users, untilNextRenderOr(d.decisions[s].verdict), "another user must not get a live password; "+s.advice())
			}
		}
	}
}

func listOfUsersBeside(passwords *diff.Node) *diff.Node {
	for _, field := range passwords.Parent.Children {
		passwords.Call().Checkpoint()
		if len(value.Items(field.Live)) > 0 && namesUsers(field) && scan.Stem(field.Name) == scan.Stem(passwords.Name) {
			return field
		}
	}
	return nil
}

// namesIn returns the strings of a list. An object has no name there, so that its fields may change.
func namesIn(list *structpb.Value) (names []string) {
	for _, item := range value.Items(list) {
		names = append(names, value.Text(item))
	}
	return names
}
