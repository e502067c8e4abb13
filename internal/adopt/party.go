package adopt

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A party is one side of a hand-over: an XR with the resources that it controls. It is empty if there is no such XR.
type party struct {
	xr member
	// members is sorted by key.
	members       []member
	byKey, byName map[string]member
	// successors has the members that were adopted, by the name of their predecessor.
	successors map[string]member
	// uncontrolled has what the XR lists but does not control, by name.
	uncontrolled map[string]resource.Ref
	// recipients has the names of the XRs that members are released to.
	recipients map[string]bool
	// lackingKinds has the kinds that the XR renders or lists, but does not have.
	lackingKinds sets.Set[string]
}

// A member is an object of a party.
type member struct {
	resource.Object

	key string
	// details are its connection details, if it is observed.
	details  map[string][]byte
	observed bool

	adoption resource.Adoption
	release  resource.Release
	// damaged is true if its record of a release cannot be read.
	damaged bool
}

func (a *adopter) newMember(key string, o resource.Object) member {
	a.call.Checkpoint()
	m := member{Object: o, key: key}
	m.adoption, _ = o.Adoption()
	m.release, m.damaged = o.Release()
	return m
}

func (a *adopter) newParty(xr member, members []member) *party {
	p := &party{
		xr:           xr,
		members:      members,
		byKey:        map[string]member{},
		byName:       map[string]member{},
		successors:   map[string]member{},
		uncontrolled: map[string]resource.Ref{},
		recipients:   map[string]bool{},
		lackingKinds: sets.New[string](),
	}
	slices.SortStableFunc(p.members, func(a, b member) int { return cmp.Compare(a.key, b.key) })
	for _, ref := range xr.ComposedRefs() {
		a.call.Checkpoint()
		p.uncontrolled[ref.String()] = ref
	}
	for _, m := range slices.Backward(p.members) {
		p.byKey[m.key] = m
		p.byName[m.Ref().String()] = m
		p.recipients[m.release.To.String()] = true
		if !m.adoption.From.Is(m.Ref()) {
			p.successors[m.adoption.From.String()] = m
		}
		delete(p.uncontrolled, m.Ref().String())
	}
	p.members = slices.DeleteFunc(p.members, func(m member) bool { return resource.IsUsageKey(m.key) })
	return p
}

// observed returns this XR. A predecessor that stands in for a resource is no member.
func (a *adopter) observed() *party {
	var members []member
	add := func(r *resource.Resource) member {
		m := a.newMember(r.Key, r.Existing())
		m.details, m.observed = r.Observed.GetConnectionDetails(), true
		return m
	}
	for _, r := range a.set.Composed {
		if r.Existing().Exists() && !r.HasStandIn {
			members = append(members, add(r))
		}
	}
	p := a.newParty(add(a.set.XR), members)
	p.lackingKinds = a.lackingKinds
	return p
}

// readXR returns another XR. Crossplane ignores the namespace of a kind that has none.
func (a *adopter) readXR(ref resource.Ref) resource.Object {
	if xr := a.reader.get(ref); xr.Ref().Is(ref) {
		return xr
	}
	return resource.Object{}
}

// read returns another XR with its resources. Its list of them is only trusted for those
// that name it as their controller.
func (a *adopter) read(ref resource.Ref) *party {
	if p := a.others[ref]; p != nil {
		return p
	}
	xr := a.readXR(ref)
	var members []member
	for _, listed := range xr.ComposedRefs() {
		o := a.reader.get(listed)
		if m := a.newMember(o.Annotation(resource.AnnotationKey), o); xr.Controls(o) {
			members = append(members, m)
		}
	}
	p := a.newParty(member{Object: xr, key: resource.CompositeKey}, members)
	for _, m := range p.members {
		p.lackingKinds.Insert(m.release.Lacks...)
	}
	for _, missing := range p.uncontrolled {
		p.lackingKinds.Insert(missing.Kind)
		if missing.Kind == "Object" {
			p.lackingKinds.Insert("Secret") // There may have been one in it.
		}
	}
	a.others[ref] = p
	return p
}

// oldXR returns the XR that this one adopts from, or nil unless that has agreed and its own
// step has begun to release. Before that, nothing may tell whether there is such an XR.
func (a *adopter) oldXR() *party {
	if !a.from.valid() {
		return nil
	}
	me := a.xr.Ref().String()
	if xr := a.readXR(a.from.other); xr.Deleting() || named(xr, resource.AnnotationHandOverTo) != me {
		return nil
	}
	if p := a.read(a.from.other); p.recipients[me] {
		return p
	}
	return nil
}

// rendersSameObject reports whether a party renders the very object of another XR, and may have it.
func (p *party) rendersSameObject(o, from resource.Object, offered bool) bool {
	if _, listed := p.uncontrolled[o.Ref().String()]; !listed {
		return false
	}
	bothAgree := offered && p.adoptsFrom(from)
	return bothAgree || p.xr.Owns(o)
}

func (p *party) adoptsFrom(xr resource.Object) bool {
	return named(p.xr.Object, resource.AnnotationAdoptFrom) == xr.Ref().String()
}

// releasedTo reports whether an XR may adopt a member.
func (m member) releasedTo(xr resource.Object) bool {
	stillHasControl := m.IsManagedResource() && !m.handsOff()
	return m.release.To.Is(xr.Ref()) && !stillHasControl
}

// handsOff reports whether the provider neither changes nor deletes the external resource.
func (m member) handsOff() bool { return m.ObserveOnly() && m.Orphans() }

// isReleased reports whether the member has a record of a release.
func (m member) isReleased() bool { return m.release.To.Name != "" }
