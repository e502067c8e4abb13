package diff

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// rulePaths are the fields rules whose paths lead through a node, in their order.
type rulePaths []rulePath

type rulePath struct {
	rule *policy.FieldRule
	rest value.Path
}

func rulePathsOf(r *resource.Resource) (all rulePaths) {
	if !r.Rendered.Exists() || !r.Live.Exists() || r.IsComposite {
		return nil
	}
	rules := r.FieldRules()
	for i := range rules {
		path := rules[i].Path
		if r.Rendered.Secret().Exists() {
			path = value.FoldStringData(path)
		}
		// Providers write annotations too, so the map is never kept whole.
		if slices.Equal(path, value.Keys("metadata", "annotations")) {
			path = value.Join(path, value.Key("*"))
		}
		all = append(all, rulePath{&rules[i], path})
	}
	return all
}

// below gives a child the last rule that ends there, and returns the later ones
// that lead on. So where paths overlap, the later rule decides.
func (all rulePaths) below(child *Node) (onward rulePaths) {
	if child.Displaced {
		return nil
	}
	for _, r := range all {
		if !r.enters(child) {
			continue
		}
		if r.endsAtChild() {
			child.Rule, child.EndsRulePath = r.rule, true
			onward = nil
		} else {
			onward = append(onward, rulePath{r.rule, r.rest[1:]})
		}
	}
	return onward
}

func (r rulePath) endsAtChild() bool { return len(r.rest) == 1 }

func (r rulePath) enters(child *Node) bool {
	next := r.rest[0]
	switch {
	case value.IsWildcard(next):
		return r.wildcardEnters(child)
	case !child.IsItem():
		return value.Name(next) == child.key
	case child.index != noIndex:
		return value.Position(next) == int(child.index)
	}
	// A dropped item can come back to its position only at the end of the list.
	position := int(child.liveIndex)
	return value.Position(next) == position && position == len(value.Items(child.Parent.Rendered))
}

func (r rulePath) wildcardEnters(child *Node) bool {
	// Only a final wildcard brings back what was dropped: one field of an item is not an item.
	if child.Rendered == nil && !r.endsAtChild() {
		return false
	}
	isAddedItem := child.IsItem() && child.Live == nil && !value.Blank(child.Parent.Live)
	return !isAddedItem
}

// appendFillableKeys adds the fields that a rule may fill from elsewhere.
func (all rulePaths) appendFillableKeys(keys []string) []string {
	for _, r := range all {
		if next := r.rest[0]; r.rule.From != nil && !value.IsWildcard(next) && value.Position(next) < 0 {
			keys = append(keys, next.Field)
		}
	}
	return keys
}

// mayFillFirstItem reports whether a rule may fill a list's first item from elsewhere.
func (all rulePaths) mayFillFirstItem() bool {
	return slices.ContainsFunc(all, func(r rulePath) bool { return r.rule.From != nil && value.Position(r.rest[0]) == 0 })
}

// pairsAt reports whether a rule names a position in a list or, if that counts, has a
// wildcard for it. The item there is then the same whatever it has become, unless that
// would give a new user an old password.
func (all rulePaths) pairsAt(call *limits.Call, i int, live *structpb.Value, wildcardCounts bool) bool {
	reached := false
	for _, r := range all {
		switch {
		case value.Position(r.rest[0]) == i:
			if r.keepsIdentityOfItem() {
				return true
			}
			reached = true
		case wildcardCounts && value.IsWildcard(r.rest[0]):
			reached = true
		}
	}
	return reached && !slices.ContainsFunc(StringsOf(call, nil, live), (*Node).Hidden)
}

// keepsIdentityOfItem reports whether another name for the item would wait, so that it gets no new user.
func (r rulePath) keepsIdentityOfItem() bool {
	if !policy.MayWait(r.rule.Policy) {
		return false
	}
	return r.endsAtChild() || slices.Contains(identifying, r.rest[1].Field)
}

// HasOwnRuleThatWaits reports whether a rule which can hold names the node by its own path, as
// data.password does and data[*] does not. Under secrets, a wildcard counts too.
func (n *Node) HasOwnRuleThatWaits() bool {
	if !n.EndsRulePath || !policy.MayWait(n.Rule.Policy) {
		return false
	}
	return n.underSecretsPath || !value.IsWildcard(n.Rule.Path[len(n.Rule.Path)-1])
}

// IsPasswordWithOwnRule reports whether the node is a password, and has such a rule.
func (n *Node) IsPasswordWithOwnRule() bool { return n.IsPassword && n.HasOwnRuleThatWaits() }
