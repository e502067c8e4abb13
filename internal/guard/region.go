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

// regionParts returns the region fields that the render changes or leaves blank.
func regionParts(r *resource.Resource) (parts address) {
	for _, field := range r.Rendered.RegionFields() {
		rendered, live := regionValues(r, field)
		if live != "" && leavesRegion(r, field, rendered, live) {
			parts = append(parts, regionPart(r, field, rendered, live))
		}
	}
	return parts
}

func leavesRegion(r *resource.Resource, field string, rendered *structpb.Value, live string) bool {
	if value.Blank(rendered) {
		return r.Rendered.Text("spec", "initProvider", field) == "" // That is the other place for it.
	}
	// If it is no string, this kind means something else by the field.
	to := rendered.GetStringValue()
	return to != "" && to != live && !sameRegion(to, live)
}

func regionPart(r *resource.Resource, field string, rendered *structpb.Value, live string) *addressPart {
	part := &addressPart{change: regionChange(r), keep: edit.Edit{Action: edit.Keep}}
	part.Quoted = true
	part.change.Path = value.Keys("spec", "forProvider", field)
	part.change.Rendered, part.change.Live = rendered, structpb.NewStringValue(live)

	if onlyInStatus := r.Live.Text("spec", "forProvider", field) == ""; onlyInStatus {
		part.keep = borrow(nil, r.Live, value.Keys("status", "atProvider", field))
	}
	// If a create has failed, the region may be the very mistake.
	if !value.Blank(rendered) && r.Retargetable() {
		part.freedom = abandonsNothing
	}
	return part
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

// keepSpellingOfRegion keeps the live one, or the provider could take the other for a change.
func (g *Guards) keepSpellingOfRegion(t *diff.Tree) {
	if !policy.MayEdit(t.Region) {
		return
	}
	for _, field := range t.Rendered.RegionFields() {
		rendered, live := t.Rendered.Text("spec", "forProvider", field), t.Live.Text("spec", "forProvider", field)
		if rendered != live && rendered != "" && sameRegion(rendered, live) {
			g.edits.Add(edit.Edit{Action: edit.Keep, Node: t.Root.At("spec", "forProvider", field)})
		}
	}
}

// sameRegion is true of "West Europe" and "westeurope", and of "us-east1" and ".../regions/us-east1".
func sameRegion(a, b string) bool { return normalRegion(a) == normalRegion(b) }

var selfLink = regexp.MustCompile(`^(?:.*/)?(?:regions|locations)/`)

func normalRegion(region string) string {
	return strings.ToLower(strings.ReplaceAll(selfLink.ReplaceAllString(region, ""), " ", ""))
}
