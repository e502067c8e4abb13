package fleet

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// usage returns the parts of the input that matter to the XR, and the entries of its
// annotation that do not.
func (w *xrPlanner) usage(ctx context.Context, r run) (used map[string]bool, unused []plan.Remark, err error) {
	used = map[string]bool{}
	for i, rule := range w.input.Rules {
		err := limits.Within(ctx, func(call *limits.Call) error {
			markRule(used, i, rule, r, call)
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	unused, err = w.markEntries(ctx, used, r)
	return used, unused, err
}

func ruleName(i int) string  { return fmt.Sprintf("rules[%d]", i) }
func allowName(i int) string { return fmt.Sprintf("allow[%d]", i) }

// A rulePath is a path in a rule, and its own name in the input.
type rulePath struct{ name, path string }

func pathsOf(i int, rule v1beta1.Rule) []rulePath {
	paths := []rulePath{{ruleName(i) + ".externalNameFrom", rule.ExternalNameFrom}}
	for j, path := range rule.Secrets {
		paths = append(paths, rulePath{fmt.Sprintf("%s.secrets[%d]", ruleName(i), j), path})
	}
	for j, f := range rule.Fields {
		field := fmt.Sprintf("%s.fields[%d]", ruleName(i), j)
		paths = append(paths, rulePath{field + ".path", f.Path}, rulePath{field + ".from", f.From})
	}
	return slices.DeleteFunc(paths, func(p rulePath) bool { return p.path == "" })
}

// markRule marks a rule if it matches a resource, and each of its paths that such a resource has.
func markRule(used map[string]bool, i int, rule v1beta1.Rule, r run, call *limits.Call) {
	// Deletion has no default, so it shows which resources a match selects.
	set := r.resources(policy.NewRules([]v1beta1.Rule{{Match: rule.Match, Deletion: v1beta1.PolicyHold}}), call)
	paths := pathsOf(i, rule)
	for _, matched := range slices.DeleteFunc(set.WithXR(), func(r *resource.Resource) bool { return r.Deletion == "" }) {
		used[ruleName(i)] = true
		if set.Get(rule.RegionFrom) != nil {
			used[ruleName(i)+".regionFrom"] = true
		}
		if paths = slices.DeleteFunc(paths, func(p rulePath) bool { return used[p.name] }); len(paths) == 0 {
			continue
		}
		desired, live := view(matched.Desired), view(matched.Observed)
		for _, p := range paths {
			path, _ := fieldpath.Parse(p.path) // Validation has parsed it before.
			path = value.FoldStringData(path)
			if has(desired, path) || has(live, path) {
				used[p.name] = true
			}
		}
	}
}

// markEntries takes the allow entries away one after another, and puts back each without which
// the findings change. So all the others can go together.
func (w *xrPlanner) markEntries(ctx context.Context, used map[string]bool, r run) (unused []plan.Remark, err error) {
	entries, _ := policy.ParseEntries(w.xr.Annotation(policy.AllowAnnotation)) // A malformed one is a finding.
	texts := slices.Clone(w.input.Allow)
	for _, e := range entries {
		texts = append(texts, e.String())
	}
	if len(texts) == 0 {
		return nil, nil
	}
	inInput := len(w.input.Allow)
	callWith := func(texts []string) (run, error) {
		req, in := proto.CloneOf(r.req), w.input.DeepCopy()
		in.Allow = slices.DeleteFunc(slices.Clone(texts[:inInput]), func(text string) bool { return text == "" })
		resource.Object{Body: req.GetObserved().GetComposite().GetResource()}.SetText(resource.AnnotationPath(policy.AllowAnnotation), strings.Join(texts[inInput:], "\n"))
		return w.callWith(ctx, req, in)
	}
	all, err := callWith(texts)
	if err != nil {
		return nil, err
	}
	withAll := decisions(all.findings)
	same := func(texts []string) bool {
		r, err := callWith(texts)
		return err == nil && slices.Equal(decisions(r.findings), withAll)
	}
	noneIsNeeded := same(make([]string, len(texts)))
	// The annotation's entries go first, since one in the input may cover them.
	for i, text := range slices.Backward(texts) {
		texts[i] = ""
		switch {
		case !noneIsNeeded && !same(texts):
			texts[i] = text
			used[allowName(i)] = true
		case i >= inInput && !r.rejected(): // Under Reject, it may be the right entry in the wrong place.
			unused = append(unused, plan.Remark{Note: "The annotation's entry " + heads(text) + " is no longer needed"})
		}
	}
	return unused, nil
}

// decisions returns the findings without what they say of the entries themselves. A spent entry
// changes the number that is offered, and is not needed for that.
func decisions(findings []finding.Finding) (all []finding.Finding) {
	for _, f := range findings {
		if f.Outcome != finding.Idle {
			f.Allow, f.AllowAll = "", ""
			all = append(all, f)
		}
	}
	return all
}

// heads returns entries without their values, which may be secrets.
func heads(text string) string {
	entries, _ := policy.ParseEntries(text)
	var all []string
	for _, e := range entries {
		all = append(all, e.Head())
	}
	return strings.Join(all, ", ")
}

// addUnusedInput reports the parts of the new Composition's input that matter to no XR, if all have been seen.
func (p *planner) addUnusedInput(r *plan.Report, outcomes []xrPlan) {
	isWholeFleet := p.XRs == nil && p.Namespace == "" && p.Selector == ""
	if !isWholeFleet || slices.ContainsFunc(outcomes, func(o xrPlan) bool { return o.used == nil }) {
		return
	}
	caveat := ""
	if p.staysBehind {
		caveat = ". The XRs that stay on another revision were not checked"
	}
	check := func(name, note string) (used bool) {
		if used = slices.ContainsFunc(outcomes, func(o xrPlan) bool { return o.used[name] }); !used {
			r.Unused = append(r.Unused, plan.Remark{Path: name, Note: note + caveat})
		}
		return used
	}
	for i, rule := range p.newInput.Rules {
		if !check(ruleName(i), "it matches no resource of any XR") {
			continue
		}
		for _, path := range pathsOf(i, rule) {
			check(path.name, "no resource that the rule matches has "+path.path)
		}
		if rule.RegionFrom != "" {
			check(ruleName(i)+".regionFrom", "no XR that the rule matches has the resource "+rule.RegionFrom)
		}
	}
	for i, text := range p.newInput.Allow {
		check(allowName(i), "no XR needs the entry "+heads(text)+" any longer")
	}
}
