package adopt

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A party is an XR with the resources that it controls. It is empty if there is no such XR.
type party struct {
	xr member
	// members is sorted by key.
	members       []member
	byKey, byName map[string]member
	// successors has the members that were adopted, by the name of their predecessor.
	successors map[string]member
	// lacking has what the XR lists but does not control, by name.
	lacking map[string]resource.Ref
	// recipients has the names of the XRs that members are released to.
	recipients map[string]bool
	// lacks has the kinds that the XR renders or lists, but does not have.
	lacks sets.Set[string]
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
	// damaged is true if its record of a release is.
	damaged bool
}

func (s *step) newMember(key string, o resource.Object) member {
	s.call.Checkpoint()
	m := member{Object: o, key: key}
	m.adoption, _ = o.Adoption()
	m.release, m.damaged = o.Release()
	return m
}

func (s *step) newParty(xr member, members []member) *party {
	p := &party{
		xr: xr, members: members, byKey: map[string]member{}, byName: map[string]member{}, successors: map[string]member{},
		lacking: map[string]resource.Ref{}, recipients: map[string]bool{}, lacks: sets.New[string](),
	}
	slices.SortStableFunc(p.members, func(a, b member) int { return cmp.Compare(a.key, b.key) })
	for _, ref := range xr.Refs() {
		s.call.Checkpoint()
		p.lacking[ref.String()] = ref
	}
	for _, m := range slices.Backward(p.members) {
		p.byKey[m.key], p.byName[m.Ref().String()], p.recipients[m.release.To.String()] = m, m, true
		if !m.adoption.From.Is(m.Ref()) {
			p.successors[m.adoption.From.String()] = m
		}
		delete(p.lacking, m.Ref().String())
	}
	p.members = slices.DeleteFunc(p.members, func(m member) bool { return resource.IsUsageKey(m.key) })
	return p
}

// observed returns this XR. A predecessor that stands in for a resource is no member.
func (s *step) observed() *party {
	var members []member
	add := func(r *resource.Resource) member {
		m := s.newMember(r.Key, r.Existing())
		m.details, m.observed = r.Observed.GetConnectionDetails(), true
		return m
	}
	for _, r := range s.set.Composed {
		if r.Existing().Exists() && !r.Borrower {
			members = append(members, add(r))
		}
	}
	p := s.newParty(add(s.set.XR), members)
	p.lacks = s.awaited
	return p
}

// readXR returns another XR. Crossplane ignores the namespace of a kind that has none.
func (s *step) readXR(ref resource.Ref) resource.Object {
	if xr := s.reader.get(ref); xr.Ref().Is(ref) {
		return xr
	}
	return resource.Object{}
}

// read returns another XR with its resources. Its list of them is only trusted for those
// that name it as their controller.
func (s *step) read(ref resource.Ref) *party {
	if p := s.others[ref]; p != nil {
		return p
	}
	xr := s.readXR(ref)
	var members []member
	for _, listed := range xr.Refs() {
		o := s.reader.get(listed)
		if m := s.newMember(o.Annotation(resource.AnnotationKey), o); xr.Controls(o) {
			members = append(members, m)
		}
	}
	p := s.newParty(member{Object: xr, key: resource.CompositeKey}, members)
	for _, m := range p.members {
		p.lacks.Insert(m.release.Lacks...)
	}
	for _, missing := range p.lacking {
		if p.lacks.Insert(missing.Kind); missing.Kind == "Object" {
			p.lacks.Insert("Secret")
		}
	}
	s.others[ref] = p
	return p
}

// giver returns the XR that this one adopts from, or nil unless that has agreed and its own
// step has begun to release. Before that, nothing may tell whether there is such an XR.
func (s *step) giver() *party {
	if !s.from.valid() {
		return nil
	}
	me := s.xr.Ref().String()
	if xr := s.readXR(s.from.other); xr.Deleting() || named(xr, resource.AnnotationHandOverTo) != me {
		return nil
	}
	if p := s.read(s.from.other); p.recipients[me] {
		return p
	}
	return nil
}

// inherits reports whether a party renders the very object of another XR, and may have it.
func (p *party) inherits(o, from resource.Object, offered bool) bool {
	_, listed := p.lacking[o.Ref().String()]
	return listed && (p.xr.Owns(o) || offered && p.adoptsFrom(from))
}

func (p *party) adoptsFrom(xr resource.Object) bool {
	return named(p.xr.Object, resource.AnnotationAdoptFrom) == xr.Ref().String()
}

// releasedTo reports whether an XR may adopt a member.
func (m member) releasedTo(xr resource.Object) bool {
	return m.release.To.Is(xr.Ref()) && (!m.OfAProvider() || m.ObserveOnly() && m.Orphans())
}
