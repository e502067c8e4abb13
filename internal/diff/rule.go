package diff

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// pending are the fields rules whose paths lead through a place, in their order.
type pending []pendingRule

type pendingRule struct {
	rule *policy.FieldRule
	rest value.Path
}

func pendingRules(r *resource.Resource) (all pending) {
	if !r.Rendered.Exists() || !r.Live.Exists() || r.IsComposite {
		return nil
	}
	secret := r.Rendered.Secret().Exists()
	for i, f := range r.Fields {
		if secret {
			f.Path = value.FoldStringData(f.Path)
		}
		if slices.Equal(f.Path, value.Keys("metadata", "annotations")) {
			f.Path = value.Join(f.Path, value.Key("*"))
		}
		all = append(all, pendingRule{&r.Fields[i], f.Path})
	}
	return all
}

// below gives a child the last rule that ends there, and returns the later ones
// that lead on. So where paths overlap, the later rule decides.
func (all pending) below(child *Node) (on pending) {
	if len(all) == 0 {
		return nil
	}
	for _, r := range all {
		switch {
		case child.Displaced || !r.enters(child):
		case len(r.rest) == 1:
			child.Rule, child.EndsRulePath, on = r.rule, true, nil
		default:
			on = append(on, pendingRule{r.rule, r.rest[1:]})
		}
	}
	return on
}

func (r pendingRule) enters(child *Node) bool {
	switch seg := r.rest[0]; {
	case value.IsWildcard(seg):
		// Only a final wildcard brings back what was dropped: one field of an item is
		// not an item.
		return (child.Rendered != nil || len(r.rest) == 1) && (!child.IsItem() || child.Live != nil || value.Blank(child.Parent.Live))
	case !child.IsItem():
		return value.Name(seg) == child.key
	case child.index < 0:
		return value.Position(seg) == int(child.liveIndex) && int(child.liveIndex) == len(value.Items(child.Parent.Rendered))
	default:
		return value.Position(seg) == int(child.index)
	}
}

// appendKeys adds the fields that a rule may fill from elsewhere.
func (all pending) appendKeys(keys []string) []string {
	for _, r := range all {
		if seg := r.rest[0]; r.rule.From != nil && !value.IsWildcard(seg) && value.Position(seg) < 0 {
			keys = append(keys, seg.Field)
		}
	}
	return keys
}

// pairsAt reports whether a rule names a position in a list or, if that counts, has a
// wildcard for it. The item there is then the same whatever it has become, unless that
// would give a new user an old password.
func (all pending) pairsAt(call *limits.Call, i int, live *structpb.Value, wildcard bool) bool {
	reached := false
	for _, r := range all {
		named := value.Position(r.rest[0]) == i
		if named && policy.MayWait(r.rule.Policy) && (len(r.rest) == 1 || slices.Contains(identifying, r.rest[1].Field)) {
			return true
		}
		reached = reached || named || wildcard && value.IsWildcard(r.rest[0])
	}
	return reached && !slices.ContainsFunc(StringsOf(call, nil, live), (*Node).Hidden)
}

// fillFirstItem reports whether a rule may fill a list's first item from elsewhere.
func (all pending) fillFirstItem() bool {
	return slices.ContainsFunc(all, func(r pendingRule) bool { return r.rule.From != nil && value.Position(r.rest[0]) == 0 })
}

// IsPasswordWithOwnRule reports whether the place is a password that is HeldByName.
func (n *Node) IsPasswordWithOwnRule() bool { return n.IsPassword && n.HasOwnRuleThatWaits() }

// HasOwnRuleThatWaits reports whether a rule which can hold names the place by its own path.
func (n *Node) HasOwnRuleThatWaits() bool {
	return n.EndsRulePath && policy.MayWait(n.Rule.Policy) && (n.underSecretsPath || !value.IsWildcard(n.Rule.Path[len(n.Rule.Path)-1]))
}
