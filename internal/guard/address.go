package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Addresses are the decisions on where each managed resource is. A provider finds its resource by
// region, external name and the fields of policy.AddressFields. Given another value in any of
// those, it creates a second resource and abandons the first.
type Addresses struct {
	policy *policy.Policy
	set    *resource.Set
	// keptNames has the resources that are rendered with another metadata.name than their live one.
	keptNames keptNames

	of map[*resource.Resource]address
	// all has the parts of every address, in the order of their resources.
	all []*addressPart
	// stays has the live values that other strings may follow.
	stays renderedInstead
	// pairing is made when the diff first needs it.
	pairing *heldTexts
}

// An address has those of its parts that the render changes, or leaves blank.
type address []*addressPart

type addressPart struct {
	// AddressField says how the part behaves. A region and an external name have one too.
	policy.AddressField

	// change has its path and both its values.
	change policy.Change
	// keep is the edit that gives the part its live value. It gets its node once there is a diff.
	keep edit.Edit
	// destination is where the part would take the resource. A region and a name have none.
	destination destination
	// freedom is why the part may change with no entry, if it may.
	freedom freedom

	verdict finding.Finding
}

type freedom int

const (
	notFree freedom = iota
	// abandonsNothing is for an import that is only observed, and for what was never created.
	abandonsNothing
	// correctsTheID is for the right external name, in place of one that was taken from the ID.
	correctsTheID
	// hasDisposableContent is for an Object, such as that of a migration Job.
	hasDisposableContent
)

const (
	abandoned  = "the old resource is abandoned"
	retargeted = abandoned + ", or the provider refuses the change"
)

// DecideAddresses judges the address of each resource. It adds no edits: [Guards.KeepAddresses] does.
func DecideAddresses(pol *policy.Policy, set *resource.Set) *Addresses {
	a := &Addresses{policy: pol, set: set, keptNames: findKeptNames(set), of: map[*resource.Resource]address{}}
	for _, r := range set.Composed {
		if !r.Rendered.Exists() {
			continue // It is dropped, which is for Deletions to decide.
		}
		parts := slices.Concat(regionParts(r), externalNameParts(r), a.fieldParts(r))
		for _, part := range parts {
			part.change.Resource = r.Key
			part.change.Secret = r.IsSecret(part.change.Path)
			part.change.Spent = r.Spent
			part.change.HasArrived = value.Same(part.change.Rendered, value.Get(r.Live.Body, part.change.Path))
			a.judge(part)
		}
		if len(parts) > 0 {
			a.of[r], a.all = parts, append(a.all, parts...)
		}
	}

	a.holdFreeMovesToWhatWaits()
	for _, parts := range a.of {
		a.holdHalfAMove(parts)
		takeZoneAlong(parts)
	}
	a.stays = a.findWhatStays()
	return a
}

func (a *Addresses) judge(part *addressPart) {
	change := part.change
	switch part.freedom {
	case abandonsNothing:
		change.Policy = v1beta1.PolicyIgnore
	case correctsTheID:
		part.verdict = finding.Finding{
			Resource: change.Resource, Guard: change.Guard, Outcome: finding.Applied, Path: value.Format(change.Path),
			Note: "the rendered name corrects the one that was taken from the ID",
		}
		return
	case hasDisposableContent:
		holdOnlyUnderStrict(a.policy, &change)
	case notFree:
	}
	part.verdict = a.policy.Judge(change)
}

// holdFreeMovesToWhatWaits keeps an XR in one place. While its volume may not leave for another
// cluster, neither may its Deployment.
func (a *Addresses) holdFreeMovesToWhatWaits() {
	var free []*addressPart
	for _, part := range a.all {
		if part.freedom != notFree && part.verdict.Outcome.Passes() {
			free = append(free, part)
		}
	}
	if len(free) == 0 {
		return
	}

	destinations, quoted := a.waitingDestinations(), a.findWaitingValues()
	for _, part := range free {
		if destinations[part.destination] || len(quoted.newlyIn(part.rendered(), part.live())) > 0 {
			part.freedom = notFree
			a.judge(part)
		}
	}
}

// holdHalfAMove makes the entries of an address count only together. The new region with the old
// account would be a third place, which nobody has asked for.
func (a *Addresses) holdHalfAMove(parts address) {
	needsEntry := func(part *addressPart) bool { return part.verdict.Outcome.Waits() && !parts.goesWithRegion(part) }
	if !slices.ContainsFunc(parts, needsEntry) {
		return
	}
	for _, part := range parts {
		if part.verdict.Outcome == finding.Allowed || part.freedom == hasDisposableContent {
			part.change.Incomplete, part.freedom = true, notFree
			a.judge(part)
		}
	}
}

// takeZoneAlong gives a disk's zone the fate of its region.
func takeZoneAlong(parts address) {
	for _, zone := range parts {
		if !parts.goesWithRegion(zone) {
			continue
		}
		zone.verdict.Allow, zone.verdict.AllowAll = "", ""
		if parts.newRegion().stays() {
			zone.verdict.Outcome, zone.verdict.Note = finding.Kept, "it stays with its region"
		} else {
			zone.verdict.Outcome = finding.Passed
		}
	}
}

// goesWithRegion is false of a zone that has a rule of its own.
func (parts address) goesWithRegion(part *addressPart) bool {
	return part.InRegion && part.change.Guard != finding.Fields && parts.newRegion() != nil
}

// newRegion returns the part that has another region, or nil.
func (parts address) newRegion() *addressPart {
	for _, part := range parts {
		if part.change.Guard == finding.Region && part.rendered() != "" {
			return part
		}
	}
	return nil
}

// moves reports whether the resource goes to another region, or gets another name or place that its
// strings may have. They are then rendered for that, and not for what another resource waits for.
func (parts address) moves(guard finding.Guard) bool {
	return slices.ContainsFunc(parts, func(part *addressPart) bool {
		return part.guard() == guard && part.Quoted && !part.stays() && part.freedom != hasDisposableContent
	})
}

// movesFreely reports whether an Object makes another object, which may be immutable, as a Job is.
func (parts address) movesFreely() bool {
	return slices.ContainsFunc(parts, func(part *addressPart) bool { return part.freedom == hasDisposableContent && !part.stays() })
}

// at returns the part at a node, or nil.
func (parts address) at(node *diff.Node) *addressPart {
	for _, part := range parts {
		path := part.change.Path
		if node.Name == path[len(path)-1].Field && slices.Equal(path, node.Path()) {
			return part
		}
	}
	return nil
}

// hasApplied reports whether the fields rule of a node has been applied already, as that of a part.
func (a *Addresses) hasApplied(node *diff.Node) bool {
	part := a.of[node.Resource].at(node)
	return part != nil && part.change.Guard == finding.Fields
}

// guard returns Region, ExternalName or, for any other part, Profile.
func (p *addressPart) guard() finding.Guard {
	if p.change.Guard == finding.Fields {
		return finding.Profile
	}
	return p.change.Guard
}

func (p *addressPart) stays() bool      { return p.verdict.Outcome.Keeps() }
func (p *addressPart) rendered() string { return value.Text(p.change.Rendered) }
func (p *addressPart) live() string     { return value.Text(p.change.Live) }
