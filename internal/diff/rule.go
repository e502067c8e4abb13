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
	if !r.Rendered.Exists() || !r.Live.Exists() || r.Composite {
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
func (all pending) below(c *Place) (on pending) {
	if len(all) == 0 {
		return nil
	}
	for _, r := range all {
		switch {
		case c.Displaced || !r.enters(c):
		case len(r.rest) == 1:
			c.Rule, c.Selected, on = r.rule, true, nil
		default:
			on = append(on, pendingRule{r.rule, r.rest[1:]})
		}
	}
	return on
}

func (r pendingRule) enters(c *Place) bool {
	switch seg := r.rest[0]; {
	case value.IsWildcard(seg):
		// Only a final wildcard brings back what was dropped: one field of an item is
		// not an item.
		return (c.Rendered != nil || len(r.rest) == 1) && (!c.Item() || c.Live != nil || value.Blank(c.Parent.Live))
	case !c.Item():
		return value.Name(seg) == c.key
	case c.index < 0:
		return value.Position(seg) == int(c.liveIndex) && int(c.liveIndex) == len(value.Items(c.Parent.Rendered))
	default:
		return value.Position(seg) == int(c.index)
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
	return reached && !slices.ContainsFunc(Values(call, nil, live), (*Place).Hidden)
}

// fillFirstItem reports whether a rule may fill a list's first item from elsewhere.
func (all pending) fillFirstItem() bool {
	return slices.ContainsFunc(all, func(r pendingRule) bool { return r.rule.From != nil && value.Position(r.rest[0]) == 0 })
}

// NamedByRule reports whether the place is a password that is HeldByName.
func (p *Place) NamedByRule() bool { return p.Password && p.HeldByName() }

// HeldByName reports whether a rule which can hold names the place by its own path.
func (p *Place) HeldByName() bool {
	return p.Selected && policy.MayWait(p.Rule.Policy) && (p.listed || !value.IsWildcard(p.Rule.Path[len(p.Rule.Path)-1]))
}
