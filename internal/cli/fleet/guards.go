package fleet

import (
	"encoding/json"
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/cli/plan"
)

// guardChanges are the differences between the preserve steps of two Compositions.
type guardChanges struct {
	// weakened take a guard from every resource at once.
	weakened []plan.Remark
	others   []plan.Remark
}

var stepRemoved = plan.Remark{Note: "The preserve step is removed, so nothing is held or kept any longer"}

// compareGuards returns nothing if there is no Composition before.
func compareGuards(before, after manifest.Composition) (c guardChanges) {
	if !before.Exists() {
		return c
	}
	_, old, err := preserveStepOf(before)
	_, next, _ := preserveStepOf(after) // An invalid one fails the plan.
	had, has := before.HasPreserveStep(), after.HasPreserveStep()
	switch {
	case had && !has:
		c.weakened = []plan.Remark{stepRemoved}
	case has && !had:
		c.others = []plan.Remark{{Note: "The preserve step is added"}}
	case err != nil:
		c.others = []plan.Remark{{Note: "The live input is not valid, so the new one is not compared with it"}}
	default:
		c.compareSwitches(old, next)
		c.compareLists(old, next)
	}
	return c
}

// besideAWrapper returns the changes once it is known that another function runs the guards.
func (c guardChanges) besideAWrapper() guardChanges {
	if !slices.Contains(c.weakened, stepRemoved) {
		return c
	}
	return guardChanges{others: []plan.Remark{{Note: "The preserve step is removed. Another function runs the guards, with an input of its own"}}}
}

func (c *guardChanges) compareSwitches(old, next *v1beta1.Input) {
	compare := func(field string, wasOn, isOn bool, lost, gained string) {
		switch {
		case wasOn && !isOn:
			c.weakened = append(c.weakened, plan.Remark{Path: field, Note: lost})
		case isOn && !wasOn:
			c.others = append(c.others, plan.Remark{Path: field, Note: gained})
		}
	}
	compare("mode", old.Mode != v1beta1.ModeAudit, next.Mode != v1beta1.ModeAudit,
		"it becomes Audit, so nothing is held or kept any longer", "it becomes Enforce")
	compare("protect", old.Protect, next.Protect,
		"it is turned off, so nothing stops the deletion of the XR any longer", "it is turned on")
	compare("profile", old.Profile == v1beta1.ProfileStrict, next.Profile == v1beta1.ProfileStrict,
		"Strict is turned off, so what only that holds will pass", "Strict is turned on")
}

func (c *guardChanges) compareLists(old, next *v1beta1.Input) {
	c.compareItems("rules", asJSON(old.Rules...), asJSON(next.Rules...), asItIs)
	c.compareItems("allow", old.Allow, next.Allow, heads)
	c.compareItems("moved", asJSON(old.Moved...), asJSON(next.Moved...), asItIs)
	c.compareItems("adopt", asJSON(old.Adopt), asJSON(next.Adopt), asItIs)
	c.compareItems("generate", asJSON(old.Generate...), asJSON(next.Generate...), asItIs)
}

func (c *guardChanges) compareItems(field string, old, next []string, show func(item string) string) {
	known := len(c.others)
	onlyIn := func(these, others []string, verb string) {
		for _, item := range these {
			if !slices.Contains(others, item) {
				c.others = append(c.others, plan.Remark{Path: field, Note: verb + " " + show(item)})
			}
		}
	}
	onlyIn(old, next, "loses")
	onlyIn(next, old, "gains")
	if len(c.others) == known && !slices.Equal(old, next) {
		c.others = append(c.others, plan.Remark{Path: field, Note: "the order changes"})
	}
}

func asItIs(item string) string { return item }

// asJSON returns each item that is not nil.
func asJSON[T any](items ...T) (texts []string) {
	for _, item := range items {
		if data, err := json.Marshal(item); err == nil && string(data) != "null" {
			texts = append(texts, string(data))
		}
	}
	return texts
}
