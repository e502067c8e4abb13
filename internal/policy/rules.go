package policy

import (
	"cmp"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Settings configure the guards of one resource.
type Settings struct {
	ExternalName     v1beta1.Policy
	ExternalNameFrom value.Path
	Region           v1beta1.Policy
	RegionFrom       string
	Passwords        v1beta1.Policy
	Generated        v1beta1.Policy
	Secrets          []value.Path
	// Deletion is unset unless a rule names it: its default depends on the kind.
	Deletion v1beta1.Policy
	// Fields are in the order of their rules.
	Fields []FieldRule
}

// A FieldRule is a guarded path.
type FieldRule struct {
	Path, From value.Path
	Policy     v1beta1.Policy
	// Catch is set in place of Policy if the rule is a built-in one.
	Catch *Catch
}

// RuleInPlaceOfDefault returns the last fields rule that decides on a part of an address or a safety
// catch, or nil. Fill on a wider path is there for its blanks, and lets no other value past those.
func (s *Settings) RuleInPlaceOfDefault(p value.Path, rendered *structpb.Value) *FieldRule {
	for i, rule := range slices.Backward(s.Fields) {
		if !value.Covers(rule.Path, p) {
			continue
		}
		isWider := len(rule.Path) < len(p) || value.IsWildcard(rule.Path[len(rule.Path)-1])
		if rule.Policy == v1beta1.PolicyFill && isWider && !value.Blank(rendered) {
			return nil
		}
		return &s.Fields[i]
	}
	return nil
}

// IsSecret reports whether a rule lists p, or a parent of it, under secrets.
func (s *Settings) IsSecret(p value.Path) bool {
	return slices.ContainsFunc(s.Secrets, func(pattern value.Path) bool { return value.Covers(pattern, p) })
}

// HasFieldRule reports whether a fields rule covers p, or a part of it.
func (s *Settings) HasFieldRule(p value.Path) bool {
	return len(p) > 0 && slices.ContainsFunc(s.Fields, func(rule FieldRule) bool {
		return value.Covers(value.FoldStringData(rule.Path[:min(len(rule.Path), len(p))]), p)
	})
}

// MayEdit reports whether a guard with a policy may change the desired state.
func MayEdit(p v1beta1.Policy) bool {
	return p != v1beta1.PolicyIgnore && p != v1beta1.PolicyWarn
}

// MayWait reports whether a guard with a policy can make a different value wait.
func MayWait(p v1beta1.Policy) bool {
	return p == v1beta1.PolicyHold || p == v1beta1.PolicyReject || p == v1beta1.PolicyRatchet
}

// A Subject is what a rule's match looks at.
type Subject struct {
	Name, Group, Kind string
	Label             func(key string) (string, bool)
}

// Rules are the input's rules, with their paths parsed.
type Rules []rule

type rule struct {
	match    v1beta1.Match
	settings Settings
}

// IDPath is where providers show the ID of an external resource.
var IDPath = value.Keys("status", "atProvider", "id")

var defaults = Settings{
	ExternalName:     v1beta1.PolicyHold,
	ExternalNameFrom: IDPath,
	Region:           v1beta1.PolicyHold,
	Passwords:        v1beta1.PolicyHold,
	Generated:        v1beta1.PolicyHold,
}

// NewRules prepares rules that have been defaulted and validated.
func NewRules(in []v1beta1.Rule) Rules {
	rules := make(Rules, len(in))
	for i, r := range in {
		s := Settings{
			ExternalName:     r.ExternalName,
			ExternalNameFrom: parseValidPath(r.ExternalNameFrom),
			Region:           r.Region,
			RegionFrom:       r.RegionFrom,
			Passwords:        r.Passwords,
			Generated:        r.Generated,
			Deletion:         r.Deletion,
		}
		for _, p := range r.Secrets {
			s.Secrets = append(s.Secrets, value.FoldStringData(parseValidPath(p)))
		}
		for _, f := range r.Fields {
			s.Fields = append(s.Fields, FieldRule{Path: parseValidPath(f.Path), From: parseValidPath(f.From), Policy: f.Policy})
		}
		rules[i].settings = s
		if r.Match != nil {
			rules[i].match = *r.Match
		}
	}
	return rules
}

func parseValidPath(path string) value.Path {
	if path == "" {
		return nil
	}
	p, _ := fieldpath.Parse(path) // Validation has parsed it before.
	return p
}

// For returns the settings of a resource.
func (rules Rules) For(call *limits.Call, subject Subject) Settings {
	s := defaults
	for i := range rules {
		if matches(call, rules[i].match, subject) {
			s.override(&rules[i].settings)
		}
	}
	return s
}

func (s *Settings) override(by *Settings) {
	s.ExternalName = cmp.Or(by.ExternalName, s.ExternalName)
	s.Region = cmp.Or(by.Region, s.Region)
	s.RegionFrom = cmp.Or(by.RegionFrom, s.RegionFrom)
	s.Passwords = cmp.Or(by.Passwords, s.Passwords)
	s.Generated = cmp.Or(by.Generated, s.Generated)
	s.Deletion = cmp.Or(by.Deletion, s.Deletion)
	s.Secrets = append(s.Secrets, by.Secrets...)
	s.Fields = append(s.Fields, by.Fields...)
	if by.ExternalNameFrom != nil {
		s.ExternalNameFrom = by.ExternalNameFrom
	}
}

func matches(call *limits.Call, m v1beta1.Match, s Subject) bool {
	for key, want := range m.Labels {
		if got, ok := s.Label(key); !ok || got != want {
			return false
		}
	}
	if len(m.Kinds) > 0 && !slices.Contains(m.Kinds, s.Kind) {
		return false
	}
	return anyGlob(call, m.Names, s.Name) && anyGlob(call, m.APIGroups, s.Group)
}

func anyGlob(call *limits.Call, patterns []string, name string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(p string) bool { return matchGlob(call, p, name) })
}
