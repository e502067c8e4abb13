package diff

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Set chooses the value that Write gives the place. Nil removes it.
func (p *Place) Set(v *structpb.Value) {
	p.set, p.result = true, v
	p.touch()
}

// SetLiveOrder makes Write put a list's items in their live order.
func (p *Place) SetLiveOrder() {
	if p.shape == list {
		p.shape = listInLiveOrder
		p.touch()
	}
}

func (p *Place) touch() {
	for ; p != nil && !p.touched; p = p.Parent {
		p.touched = true
	}
}

// Write puts what has been set into the desired state.
func (d *Diff) Write() {
	for _, t := range d.All {
		t.Root.write()
	}
}

// write returns the place's new value. It changes an object in place, and nothing
// where the render has a value of another shape.
func (p *Place) write() *structpb.Value {
	switch {
	case p.set:
		return p.result
	case !p.touched:
		return p.Rendered
	case p.shape == list || p.shape == listInLiveOrder:
		return p.writeItems()
	case p.Rendered.GetStructValue() == nil && !value.Blank(p.Rendered):
		return p.Rendered
	}
	written := p.Rendered
	if written.GetStructValue().GetFields() == nil {
		written = fields(map[string]*structpb.Value{})
	}
	body := written.GetStructValue()
	for _, c := range p.Children {
		switch {
		case !c.touched:
		case c.shape == secretData || c.shape == connectionDetails:
			c.writeKeys(resource.Secret{Object: resource.Object{Body: body}})
		default:
			if v := c.write(); v != nil {
				body.Fields[c.key] = v
			} else {
				delete(body.GetFields(), c.key)
			}
		}
	}
	if len(body.GetFields()) == 0 {
		return p.emptied()
	}
	return written
}

// emptied returns what is left of an object or list that has lost all its parts. It
// stays only if it is live like that, since an empty selector may mean everything.
func (p *Place) emptied() *structpb.Value {
	if value.Blank(p.Live) {
		return p.Live
	}
	return nil
}

func (p *Place) writeKeys(s resource.Secret) {
	for _, c := range p.Children {
		p.Call().Checkpoint()
		if p.set {
			c.set, c.result = true, value.Fields(p.result)[c.key]
		}
		switch {
		case !c.set:
		case p.shape == connectionDetails:
			p.Resource.Desired.ConnectionDetails[c.key] = []byte(c.result.GetStringValue())
		case c.result == nil:
			s.Remove(c.key)
		default:
			s.Set(c.key, c.result.GetStringValue())
		}
	}
}

func (p *Place) writeItems() *structpb.Value {
	children := p.Children
	if p.shape == listInLiveOrder {
		// A new item, which has no live position, goes last.
		children = slices.SortedStableFunc(slices.Values(children), func(a, b *Place) int { return cmp.Compare(uint32(a.liveIndex), uint32(b.liveIndex)) }) //nolint:gosec // That is the aim.
	}
	var items []*structpb.Value
	for _, c := range children {
		switch v := c.write(); {
		case v == nil || !c.Item(): // At makes a field of any place, but a list has none.
		case c.index < 0:
			// A dropped item goes back to where it was.
			p.Call().Checkpoint()
			items = slices.Insert(items, min(int(c.liveIndex), len(items)), v)
		default:
			items = append(items, v)
		}
	}
	if len(items) == 0 {
		return p.emptied()
	}
	return structpb.NewListValue(&structpb.ListValue{Values: items})
}
