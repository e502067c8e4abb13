package guard

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/catalog"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// underProfile makes a change wait under Strict. Otherwise it passes with a warning.
func underProfile(c *finding.Change, edits *edit.List) {
	if c.Policy, c.Ordinary = v1beta1.PolicyHold, false; !edits.Strict {
		c.Policy, c.Effect = v1beta1.PolicyWarn, c.Effect+". Such a change waits under profile: Strict"
	}
}

// Profile guards the fields of the Strict profile, and returns what it decided on places.
// It judges what regions and names leave of the render.
func Profile(d *diff.Diff, regions, names *Moves, edits *edit.List) *Moves {
	places := newMoves(edits, finding.Profile)
	for _, t := range d.Composed {
		if !t.Live.Exists() || !t.Rendered.Managed() {
			continue
		}
		// A resource that may leave its region or name moves whole.
		if !regions.moving[t.Resource] && !names.moving[t.Resource] {
			for _, place := range catalog.Strict.Places {
				keepPlace(t, place, places, edits)
			}
		}
		keepCatches(t, edits)
		if places.held[t.Resource] {
			withholdControl(t, edits)
		}
	}
	return places
}

// changed returns the place of a profile's field if the apply would give it another value,
// and no rule of the user's decides on that. Otherwise it returns nil.
func changed(t *diff.Tree, f catalog.Field, live *structpb.Value, edits *edit.List) *diff.Place {
	if value.Blank(live) || !f.Of(t.Live.GroupKind()) || value.Equal(t.Budget(), t.Rendered.At(f.Path...), live) {
		return nil
	}
	p := t.Root.At(f.Path...)
	to := edits.Result(p)
	_, null := to.GetKind().(*structpb.Value_NullValue)
	switch {
	case p.Rule != nil || slices.ContainsFunc(p.Children, func(item *diff.Place) bool { return item.Rule != nil }):
	case edits.Edited(p) && value.Equal(t.Budget(), to, p.Live):
	case (to == nil || null) && (f.Default != "" && f.Default == live.GetStringValue() || p.Live == nil || !t.PipelineOwns(p.LivePath())):
	default:
		return p
	}
	return nil
}

// hold judges a change of a profile's field, and reports whether the live value stays.
func hold(p *diff.Place, c finding.Change, edits *edit.List) bool {
	c.Guard, c.Removal, c.Rendered = finding.Profile, value.Blank(edits.Result(p)), edits.Result(p)
	underProfile(&c, edits)
	return edits.Guard(c, edit.Edit{Action: edit.Keep, Place: p})
}

func keepPlace(t *diff.Tree, place catalog.Place, places *Moves, edits *edit.List) {
	live := t.Live.At(place.Path...)
	if value.Blank(live) && place.Path[1] == "forProvider" && t.Rendered.Text(place.Path...) != "" {
		// The provider's default shows in its status.
		live = t.Live.At(slices.Concat([]string{"status", "atProvider"}, place.Path[2:])...)
	}
	p := changed(t, place.Field, live, edits)
	if p == nil || !sameContent(t) {
		return
	}
	to, _ := value.Scalar(edits.Result(p))
	from, _ := value.Scalar(live)
	if samePlace(to, from) || t.Retargetable() {
		return
	}
	if !hold(p, finding.Change{Live: live, Equivalent: samePlace, Effect: "a second copy is made and " + retargeted}, edits) {
		return
	}
	places.held[t.Resource] = true
	if strings.HasSuffix(p.Parent.Name, "Ref") {
		// Half of one reference and half of another would lead to a third account.
		edits.Add(edit.Edit{Action: edit.Keep, Place: p.Parent})
	}
	if place.Quoted && p.Rendered != nil {
		places.stay(from, to)
	}
}

// sameContent is false of an Object that now has another kind in it.
func sameContent(t *diff.Tree) bool { return sortOf(t.Live) == sortOf(t.Rendered) }

// samePlace ignores case, as Azure does, and the start of a self-link.
func samePlace(a, b string) bool {
	last := func(s string) string { return s[strings.LastIndexByte(s, '/')+1:] }
	return strings.EqualFold(last(a), last(b))
}

func keepCatches(t *diff.Tree, edits *edit.List) {
	if effect := controlGained(t); effect != "" {
		for _, f := range catalog.Strict.Control {
			if p := changed(t, f, t.Live.At(f.Path...), edits); p != nil {
				hold(p, finding.Change{Effect: effect}, edits)
			}
		}
	}
	for _, catch := range catalog.Strict.Catches {
		live := t.Live.At(catch.Path...)
		if text, _ := value.Scalar(live); !slices.Contains(catch.Safe, text) {
			continue
		}
		if p := changed(t, catch.Field, live, edits); p != nil {
			hold(p, finding.Change{Effect: "a safety catch against deletion is off"}, edits)
		}
	}
}

// controlGained says what the render lets the provider do that it may not now, or returns "".
func controlGained(t *diff.Tree) string {
	switch {
	case t.Live.ObserveOnly() && !t.Rendered.ObserveOnly():
		return "the provider may change a resource that it has only observed"
	case t.Live.Orphans() && !t.Rendered.Orphans():
		return "the provider may delete a resource that it would have left behind"
	}
	return ""
}
