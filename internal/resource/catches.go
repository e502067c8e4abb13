package resource

import (
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// FieldRules returns the built-in rules of the safety catches that the render takes off, and then
// the rules of the input. Most resources have none, and so cost the diff nothing.
func (r *Resource) FieldRules() []policy.FieldRule {
	if r.IsComposite || r.IsNew() || !r.Rendered.HasForProvider() {
		return r.Fields
	}
	var builtIn []policy.FieldRule
	for _, rule := range r.controlRules() {
		if r.Changes(rule.Path) {
			builtIn = append(builtIn, rule)
		}
	}
	for _, rule := range policy.CatchRules {
		if rule.Catch.IsOn(value.Get(r.Rendered.Body, rule.Path)) {
			continue
		}
		if rule.Catch.IsOn(r.LiveOrReported(rule.Path)) && r.Changes(rule.Path) {
			builtIn = append(builtIn, rule)
		}
	}
	return append(builtIn, r.Fields...)
}

// controlRules returns the rules for what the render lets the provider do that it may not do now.
func (r *Resource) controlRules() (rules []policy.FieldRule) {
	stopsOrphaning := r.Live.Orphans() && !r.Rendered.Orphans()
	switch {
	case r.TakesControl():
		rules = append(rules, policy.TakeoverRule)
	case r.Live.ObserveOnly() && !r.Rendered.ObserveOnly():
		rules = append(rules, policy.ObservationRule)
	case stopsOrphaning:
		rules = append(rules, policy.DeleteActionRule)
	}
	if stopsOrphaning && r.Live.Text("spec", "deletionPolicy") == "Orphan" && r.Rendered.Text("spec", "deletionPolicy") != "Orphan" {
		rules = append(rules, policy.DeletionPolicyRule)
	}
	return rules
}
