package guard

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Regions keeps each resource in its live region. It returns which regions stay, since zones and
// endpoints that were rendered for another one must stay too.
func (g *Guards) Regions() *AddressChanges {
	regions := g.newAddressChanges(finding.Region)
	for _, t := range g.diff.Composed {
		if !t.Rendered.Exists() {
			continue // It is dropped, which is for Deletions to decide.
		}
		for _, field := range t.Rendered.RegionFields() {
			g.guardRegion(t, field, regions)
		}
		if source := g.diff.Set.Get(t.RegionFrom); source != nil {
			g.inheritRegion(t, source)
		}
	}
	return regions
}

func (g *Guards) guardRegion(t *diff.Tree, field string, regions *AddressChanges) {
	renderedValue, live := regionValues(t.Resource, field)
	rendered := value.Text(renderedValue)
	if live == "" || live == rendered {
		return
	}

	// This is the edit that keeps the live region, should it have to stay.
	node := t.Root.At("spec", "forProvider", field)
	keep := edit.Edit{Action: edit.Keep, Node: node}
	onlyInStatus := t.Live.Text("spec", "forProvider", field) == ""
	if onlyInStatus {
		keep = borrow(node, t.Live, value.Keys("status", "atProvider", field))
	}
	change := regionChange(t.Resource)
	change.Live = keep.Value // It is nil for a Keep, which means the node's own.

	switch {
	case value.Blank(renderedValue):
		if t.Rendered.Text("spec", "initProvider", field) != "" {
			return // The render has the region, in the other place for it.
		}
		// A template that leaves the field out may never have had the value, so no string has the blank.
		if g.judgeAndKeep(change, keep) && renderedValue != nil {
			regions.stay(live, value.Blanks...)
		}
	case rendered == "":
		return // It is no string, so this kind means something else by the field.
	case sameRegion(rendered, live):
		// The live spelling stays, or the provider could take the other one for a change.
		if !onlyInStatus && policy.MayEdit(t.Region) {
			g.edits.Add(keep)
		}
	default:
		g.guardAnotherRegion(t, rendered, live, change, keep, regions)
	}
}

func (g *Guards) guardAnotherRegion(t *diff.Tree, rendered, live string, change policy.Change, keep edit.Edit, regions *AddressChanges) {
	// A resource whose create has failed abandons nothing, and its region may be the very mistake.
	change.Harmless = t.Retargetable()
	if g.judgeAndKeep(change, keep) {
		regions.held[t.Resource] = true
		regions.stay(live, rendered)
		regions.stay(normalRegion(live), normalRegion(rendered))
		return
	}

	regions.moving[t.Resource] = true
	if t.Live.NeverCreated() && policy.MayEdit(t.Region) {
		// The create may have succeeded since it was observed.
		g.edits.Add(edit.Edit{Action: edit.Pass, Resource: t.Resource, DependsOnLive: true})
	}
}

func regionChange(r *resource.Resource) policy.Change {
	return policy.Change{
		Guard:      finding.Region,
		Policy:     r.Region,
		Effect:     retargeted,
		Target:     policy.TargetRegion,
		Equivalent: sameRegion,
	}
}

// regionValues returns the two sides of a region field. The live one may be from status, but
// only if the render has the field: some kinds have it in status only, and an undeclared field
// fails the whole apply.
func regionValues(r *resource.Resource, field string) (rendered *structpb.Value, live string) {
	rendered = r.Rendered.At("spec", "forProvider", field)
	live = r.Live.Text("spec", "forProvider", field)
	if rendered != nil && live == "" {
		live = r.Live.Text("status", "atProvider", field)
	}
	return rendered, live
}

// sameRegion is true of "West Europe" and "westeurope", and of "us-east1" and ".../regions/us-east1".
func sameRegion(a, b string) bool { return normalRegion(a) == normalRegion(b) }

var selfLink = regexp.MustCompile(`^(?:.*/)?(?:regions|locations)/`)

func normalRegion(region string) string {
	return strings.ToLower(strings.ReplaceAll(selfLink.ReplaceAllString(region, ""), " ", ""))
}
