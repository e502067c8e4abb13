package resource

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// FieldRules returns the rules of the input, and then the built-in ones of the safety catches that
// the render takes off. Most resources have none, and so cost the diff nothing.
func (r *Resource) FieldRules() []policy.FieldRule {
	if r.IsComposite || r.IsNew() || !r.Rendered.HasForProvider() {
		return r.Fields
	}
	builtIn := r.controlRules()
	for _, rule := range policy.CatchRules {
		if !rule.Catch.IsOn(value.Get(r.Rendered.Body, rule.Path)) && rule.Catch.IsOn(r.LiveOrReported(rule.Path)) && !r.changesShapeAt(rule.Path) {
			builtIn = append(builtIn, rule)
		}
	}
	builtIn = slices.DeleteFunc(builtIn, func(rule policy.FieldRule) bool {
		return !r.Changes(rule.Path) || r.RuleInPlaceOfDefault(rule.Path, value.Get(r.Rendered.Body, rule.Path)) != nil
	})
	if len(builtIn) == 0 {
		return r.Fields
	}
	return slices.Concat(r.Fields, builtIn)
}

// CatchLostWithItsVersion returns a catch that is on inside a list, and off in the object which a
// newer version of the API has for that list. It returns nil if there is none.
func (r *Resource) CatchLostWithItsVersion() *policy.Catch {
	if r.IsNew() || r.Live.Text("apiVersion") == r.Rendered.Text("apiVersion") {
		return nil
	}
	for _, rule := range policy.CatchRules {
		if !r.changesShapeAt(rule.Path) || !rule.Catch.IsOn(value.Get(r.Live.Body, rule.Path)) {
			continue
		}
		asObjects := slices.DeleteFunc(slices.Clone(rule.Path), isPosition)
		if !rule.Catch.IsOn(value.Get(r.Rendered.Body, asObjects)) && !rule.Catch.IsOn(value.Get(r.Rendered.Body, rule.Path)) {
			return rule.Catch
		}
	}
	return nil
}

// changesShapeAt reports whether a path leads through a list that the rendered version may not have.
func (r *Resource) changesShapeAt(path value.Path) bool {
	return slices.ContainsFunc(path, isPosition) && r.Live.Text("apiVersion") != r.Rendered.Text("apiVersion")
}

func isPosition(s fieldpath.Segment) bool { return value.Position(s) >= 0 }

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
