package guard

import (
	"slices"
	"strings"
	"sync"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// reasons are those that a deletion can have of its own to wait or pass.
type reasons struct {
	*deletions

	lastCopies map[*resource.Resource]bool
	// movedTo gives the key that the entries in moved have for another.
	movedTo func(key string) string
	// readers has a rendered resource that refers to each Secret, unless that Secret is rendered.
	readers func() map[resource.Ref]string
	// droppedReaders has the Secrets that a dropped resource reads.
	droppedReaders func() map[resource.Ref]bool
	gates          func() *gates
}

func (d *deletions) newReasons(lastCopies map[*resource.Resource]bool) *reasons {
	set := d.diff.Set
	return &reasons{
		deletions:      d,
		lastCopies:     lastCopies,
		movedTo:        destinations(d.policy, set),
		readers:        sync.OnceValue(func() map[resource.Ref]string { return readersOfDroppedSecrets(set) }),
		droppedReaders: sync.OnceValue(d.secretsReadByDrops),
		gates:          sync.OnceValue(func() *gates { return findGates(set) }),
	}
}

// judge gives a drop a policy, if it has a reason of its own. The first reason counts.
func (a *reasons) judge(r *drop) {
	switch {
	case r.isLetGo():
	case a.isNotOurs(r):
		r.change.Policy, r.change.Deletes = v1beta1.PolicyWarn, false
		r.change.Effect = "it is left alone. It has no controller, and Crossplane has never applied it for this XR"
	case a.shifts.keyFor(r) != "":
		a.hold(r, relativesAndSuccessors, ", although it is now rendered as "+a.shifts.keyFor(r)+". Its key seems to be a position in a list. "+
			"Key such resources by name, with entries in moved. If nothing has shifted, make the two changes one after the other")
	case r.class == policy.Lasting:
		a.hold(r, relativesAndSuccessors, "")
	default:
		a.judgeDisposable(r)
	}
}

// isNotOurs reports whether to put a resource back would give the XR an object that a tenant has
// only listed. Reject applies nothing, and in a restore no object has a controller yet.
func (a *reasons) isNotOurs(r *drop) bool {
	return r.change.Policy != v1beta1.PolicyReject && !a.restoring && a.diff.Set.IsOnlyListed(r.Resource)
}

func (a *reasons) judgeDisposable(r *drop) {
	movedTo := a.movedTo(r.Key)
	switch {
	case a.readerOf(r) != "":
		a.hold(r, relativesAndSuccessors, " while "+a.readerOf(r)+" needs it")
	case a.hasLastCopy(r):
		a.hold(r, relativesAndSuccessors, ", and with it the last copy of a credential")
	case movedTo != "" && a.diff.Set.Get(movedTo) == nil:
		a.hold(r, relatives, " before it has moved to "+movedTo+", which is not rendered")
	case r.class == policy.Part && a.successors.haveItUnderANewKey(r):
		a.hold(r, relativesAndSuccessors, "")
	case a.isRenamedForAHeldRegion(r):
		a.hold(r, relativesAndSuccessors, "")
	case !r.isOpen():
		a.hold(r, relatives, "") // A rule holds it.
	case a.restoring:
		a.hold(r, onlyUsages, ". The XR seems to be coming back from a backup, so the render may have it again soon")
	case onlyObserved(r.Existing()):
		r.change.Policy, r.change.Ordinary = v1beta1.PolicyWarn, true
	case r.class == policy.Part:
		a.judgeByGates(r)
	}
}

func (a *reasons) judgeByGates(r *drop) {
	why := func(gate string) string {
		return ". It may be dropped only because " + gate + " is not ready, and goes once that is"
	}
	if gate := a.gates().namedBy(r); gate != "" {
		a.hold(r, relatives, why(gate))
	} else if gate := a.gates().byGroup[apiGroupOf(r.Existing())]; gate != "" {
		// That is little to go on, so the keys of a removed user do not wait for it.
		a.hold(r, onlyUsages, why(gate))
	}
}

// readerOf returns a rendered resource that refers to the Secret which a drop is or makes, or "".
func (a *reasons) readerOf(r *drop) string {
	secret := r.SecretMadeBy(r.Existing())
	if secret.Name == "" || onlyObserved(r.Existing()) {
		return ""
	}
	return a.readers()[secret]
}

func readersOfDroppedSecrets(set *resource.Set) map[resource.Ref]string {
	readers := renderedReaders(set)
	for _, r := range set.Composed {
		if !r.OnlyGeneratedKeysStay {
			delete(readers, r.SecretMadeBy(r.Rendered))
		}
	}
	return readers
}

// hasLastCopy is also true of an ExternalSecret that has drawn its value, unless that goes with its reader.
func (a *reasons) hasLastCopy(r *drop) bool {
	if o := r.Existing(); o.DrawsItsSecret() && !onlyObserved(o) {
		return !a.droppedReaders()[r.SecretMadeBy(o)]
	}
	return a.lastCopies[r.Resource]
}

func (d *deletions) secretsReadByDrops() map[resource.Ref]bool {
	all := map[resource.Ref]bool{}
	for _, r := range d.drops {
		for _, secret := range r.SecretsReadBy(r.Existing()) {
			r.Call().Checkpoint()
			all[secret] = true
		}
	}
	return all
}

// isRenamedForAHeldRegion is true of subnet-us-east-1 if subnet-eu-west-1 is rendered, and us-east-1 stays.
func (a *reasons) isRenamedForAHeldRegion(r *drop) bool {
	for live, rendered := range a.addresses.stays {
		r.Call().Checkpoint()
		times := strings.Count(r.Key, live)
		isRenderedWith := func(region string) bool {
			if times*len(region) > limits.KeyBytes {
				return false // No key is that long.
			}
			renamed := a.diff.Set.Get(strings.ReplaceAll(r.Key, live, region))
			return renamed != nil && renamed.Key != r.Key && renamed.Desired != nil
		}
		if times > 0 && slices.ContainsFunc(rendered[finding.Region], isRenderedWith) {
			return true
		}
	}
	return false
}
