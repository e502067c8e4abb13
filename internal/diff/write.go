package diff

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Set chooses the value that Write gives the place. Nil removes it.
func (n *Node) Set(v *structpb.Value) {
	n.set, n.result = true, v
	n.touch()
}

// SetLiveOrder makes Write put a list's items in their live order.
func (n *Node) SetLiveOrder() {
	if n.shape == list {
		n.shape = listInLiveOrder
		n.touch()
	}
}

func (n *Node) touch() {
	for ; n != nil && !n.touched; n = n.Parent {
		n.touched = true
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
func (n *Node) write() *structpb.Value {
	switch {
	case n.set:
		return n.result
	case !n.touched:
		return n.Rendered
	case n.shape == list || n.shape == listInLiveOrder:
		return n.writeItems()
	case n.Rendered.GetStructValue() == nil && !value.Blank(n.Rendered):
		return n.Rendered
	}
	written := n.Rendered
	if written.GetStructValue().GetFields() == nil {
		written = fields(map[string]*structpb.Value{})
	}
	body := written.GetStructValue()
	for _, child := range n.Children {
		switch {
		case !child.touched:
		case child.shape == secretData || child.shape == connectionDetails:
			child.writeKeys(resource.Secret{Object: resource.Object{Body: body}})
		default:
			if v := child.write(); v != nil {
				body.Fields[child.key] = v
			} else {
				delete(body.GetFields(), child.key)
			}
		}
	}
	if len(body.GetFields()) == 0 {
		return n.emptied()
	}
	return written
}

// emptied returns what is left of an object or list that has lost all its parts. It
// stays only if it is live like that, since an empty selector may mean everything.
func (n *Node) emptied() *structpb.Value {
	if value.Blank(n.Live) {
		return n.Live
	}
	return nil
}

func (n *Node) writeKeys(s resource.Secret) {
	for _, child := range n.Children {
		n.Call().Checkpoint()
		if n.set {
			child.set, child.result = true, value.Fields(n.result)[child.key]
		}
		switch {
		case !child.set:
		case n.shape == connectionDetails:
			n.Resource.Desired.ConnectionDetails[child.key] = []byte(child.result.GetStringValue())
		case child.result == nil:
			s.Remove(child.key)
		default:
			s.Set(child.key, child.result.GetStringValue())
		}
	}
}

func (n *Node) writeItems() *structpb.Value {
	children := n.Children
	if n.shape == listInLiveOrder {
		// A new item, which has no live position, goes last.
		children = slices.SortedStableFunc(slices.Values(children), func(a, b *Node) int { return cmp.Compare(uint32(a.liveIndex), uint32(b.liveIndex)) }) //nolint:gosec // That is the aim.
	}
	var items []*structpb.Value
	for _, child := range children {
		switch v := child.write(); {
		case v == nil || !child.IsItem(): // At makes a field of any place, but a list has none.
		case child.index < 0:
			// A dropped item goes back to where it was.
			n.Call().Checkpoint()
			items = slices.Insert(items, min(int(child.liveIndex), len(items)), v)
		default:
			items = append(items, v)
		}
	}
	if len(items) == 0 {
		return n.emptied()
	}
	return structpb.NewListValue(&structpb.ListValue{Values: items})
}
