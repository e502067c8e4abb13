package guard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/value"
)

var selfLink = regexp.MustCompile(`^(?:.*/)?(?:regions|locations)/`)

// regionFields returns the fields of spec.forProvider that hold a region.
func regionFields(o resource.Object) []string {
	fields := []string{"region", "regionSlug", "locationId", "locationConstraint", "location"}
	if strings.Contains("."+o.GroupKind().Group, ".aws.") {
		// On AWS, location is something else, such as a URL or a data centre.
		return fields[:len(fields)-1]
	}
	return fields
}

func normalRegion(region string) string {
	return strings.ToLower(strings.ReplaceAll(selfLink.ReplaceAllString(region, ""), " ", ""))
}

func sameRegion(a, b string) bool { return normalRegion(a) == normalRegion(b) }

// Regions keeps each resource where it is, and returns the moves that it held.
func Regions(set *resource.Set, log *finding.Log) HeldMoves {
	moves := HeldMoves{filled: map[string]bool{}, moving: map[*resource.Resource]bool{}}
	for _, r := range set.Composed {
		if !r.Rendered.Exists() {
			continue
		}
		for _, field := range regionFields(r.Rendered) {
			keepRegion(r, field, &moves, log)
		}
		if source := set.Get(r.RegionFrom); source != nil {
			inheritRegion(r, source, log)
		}
	}
	return moves
}

func regionChange(r *resource.Resource, field, live string) finding.Change {
	return finding.Change{
		Guard: finding.Region, Resource: r.Key, Path: value.Keys("spec", "forProvider", field), Policy: r.Region,
		Target: allow.Region, Equivalent: sameRegion, Effect: abandoned,
		Rendered: r.Rendered.At("spec", "forProvider", field), Live: structpb.NewStringValue(live),
	}
}

func keepRegion(r *resource.Resource, field string, moves *HeldMoves, log *finding.Log) {
	rendered, inSpec := r.Rendered.At("spec", "forProvider", field), r.Live.Text("spec", "forProvider", field)
	live, to := inSpec, value.Text(rendered)
	if rendered != nil {
		// Some kinds have the field in status only, and an undeclared field fails
		// the whole apply. The render having it shows that it is declared.
		live = cmp.Or(live, r.Live.Text("status", "atProvider", field))
	}
	switch {
	case live == "" || live == to:
		return
	case to == "" && (!value.Blank(rendered) || r.Rendered.Text("spec", "initProvider", field) != ""):
		return
	}

	change := regionChange(r, field, live)
	if to != "" && sameRegion(to, live) {
		if inSpec != "" && rules.Edits(r.Region) {
			r.Rendered.SetText(change.Path, live)
		}
		return
	}
	change.Harmless = to != "" && r.Retargetable()
	switch keep := log.Decide(change); {
	case keep:
		r.Rendered.SetText(change.Path, live)
		if to != "" {
			r.HeldInPlace = true
			moves.hold(to, live)
		} else if rendered != nil {
			// A template that leaves the field out may never have had the value.
			moves.filled[live] = true
		}
	case to != "":
		moves.moving[r] = true
		if r.Live.NeverCreated() && rules.Edits(r.Region) {
			// The create may have succeeded since it was observed.
			r.Pin()
		}
	}
}

// inheritRegion gives the live region of source to a resource that has none.
func inheritRegion(r, source *resource.Resource, log *finding.Log) {
	field, region := liveRegion(source.Live)
	if _, own := liveRegion(r.Live); own != "" || region == "" || !r.Rendered.Managed() {
		return
	}
	fields := regionFields(r.Rendered)
	for _, f := range fields {
		rendered := r.Rendered.At("spec", "forProvider", f)
		if !value.Blank(rendered) || !value.Blank(r.Rendered.At("spec", "initProvider", f)) {
			return
		}
		if rendered != nil {
			// The render shows what this kind calls the field.
			field = f
		}
	}
	if !slices.Contains(fields, field) {
		return
	}
	change := regionChange(r, field, region)
	change.Effect, change.Why = "the resource has no region", "taken from "+source.Key
	if log.Decide(change) {
		r.Rendered.SetText(change.Path, region)
	}
}

func liveRegion(o resource.Object) (field, region string) {
	for _, parent := range [][2]string{{"spec", "forProvider"}, {"status", "atProvider"}} {
		for _, field := range regionFields(o) {
			if region := o.Text(parent[0], parent[1], field); region != "" {
				return field, region
			}
		}
	}
	return "", ""
}
