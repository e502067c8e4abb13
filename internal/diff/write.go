package diff

import (
	"cmp"
	"maps"
	"math"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Patch has new values for some nodes. Only package edit makes one.
type Patch struct {
	values      map[*Node]*structpb.Value
	inLiveOrder map[*Node]bool
	// changed has each of those nodes, and all above it.
	changed map[*Node]bool
	// positions has the answers of positionOf.
	positions map[*Node]int
}

// NewPatch returns a patch that changes nothing.
func NewPatch() *Patch {
	return &Patch{values: map[*Node]*structpb.Value{}, inLiveOrder: map[*Node]bool{}, changed: map[*Node]bool{}, positions: map[*Node]int{}}
}

// Set gives a node a value, whatever is set below it. Nil removes it.
func (p *Patch) Set(n *Node, v *structpb.Value) {
	p.values[n] = v
	p.markChanged(n)
}

// SetLiveOrder puts a list's items in their live order.
func (p *Patch) SetLiveOrder(n *Node) {
	if n.shape == list {
		p.inLiveOrder[n] = true
		p.markChanged(n)
	}
}

func (p *Patch) markChanged(n *Node) {
	for ; n != nil && !p.changed[n]; n = n.Parent {
		p.changed[n] = true
	}
}

// Write returns a tree's desired resource with the patch applied. It copies only the objects
// and lists that change, and returns the very resource if none does.
func (p *Patch) Write(t *Tree) *fnv1.Resource {
	if !p.changed[t.Root] || t.Desired == nil {
		return t.Desired
	}
	written := value.CopyMessage(t.Desired)
	if t.Rendered.Exists() {
		written.Resource = p.writeFields(t.Root, t.Rendered.Body)
	}
	for _, child := range t.Root.Children {
		if child.shape == connectionDetails && p.changed[child] {
			written.ConnectionDetails = p.writeDetails(child, t.Desired.GetConnectionDetails())
		}
	}
	return written
}

// write returns a node's new value, or nil if it goes.
func (p *Patch) write(n *Node) *structpb.Value {
	if v, set := p.values[n]; set {
		return v
	}
	switch {
	case !p.changed[n]:
		return n.Rendered
	case n.shape == list:
		return p.writeItems(n)
	case n.Rendered.GetStructValue() == nil && !value.Blank(n.Rendered):
		return n.Rendered // The render has a scalar where the live side has fields.
	}
	written := p.writeFields(n, n.Rendered.GetStructValue())
	if len(written.GetFields()) == 0 {
		return emptied(n)
	}
	return structpb.NewStructValue(written)
}

func (p *Patch) writeFields(n *Node, rendered *structpb.Struct) *structpb.Struct {
	written := value.CopyFields(rendered)
	for _, child := range n.Children {
		if !p.changed[child] || child.shape == connectionDetails {
			continue
		}
		if child.shape == secretData {
			p.writeSecretData(child, written)
		} else if v := p.write(child); v != nil {
			written.Fields[child.key] = v
		} else {
			delete(written.GetFields(), child.key)
		}
	}
	return written
}

// emptied returns what is left of an object or list that has lost all its parts. It
// stays only if it is live like that, since an empty selector may mean everything.
func emptied(n *Node) *structpb.Value {
	if value.Blank(n.Live) {
		return n.Live
	}
	return nil
}

// writeSecretData writes the keys of a Secret, whose own fields have been copied.
func (p *Patch) writeSecretData(data *Node, body *structpb.Struct) {
	for _, name := range []string{"data", "stringData"} {
		if keys := value.At(body, name).GetStructValue(); keys != nil {
			body.Fields[name] = structpb.NewStructValue(value.CopyFields(keys))
		}
	}
	secret := resource.Secret{Object: resource.Object{Body: body}}
	p.eachNewKey(data, func(key string, v *structpb.Value) {
		if v == nil {
			secret.Remove(key)
		} else {
			secret.Set(key, v.GetStringValue())
		}
	})
}

func (p *Patch) writeDetails(details *Node, rendered map[string][]byte) map[string][]byte {
	written := map[string][]byte{}
	maps.Copy(written, rendered)
	p.eachNewKey(details, func(key string, v *structpb.Value) {
		if v == nil {
			delete(written, key)
		} else {
			written[key] = []byte(v.GetStringValue())
		}
	})
	return written
}

// eachNewKey visits the keys of a map of secrets that are set, alone or with all of the map.
func (p *Patch) eachNewKey(n *Node, visit func(key string, v *structpb.Value)) {
	whole, setWhole := p.values[n]
	for _, child := range n.Children {
		n.Call().Checkpoint()
		if setWhole {
			visit(child.key, value.Fields(whole)[child.key])
		} else if v, set := p.values[child]; set {
			visit(child.key, v)
		}
	}
}

func (p *Patch) writeItems(n *Node) *structpb.Value {
	written := p.itemsOf(n)
	if len(written) == 0 {
		return emptied(n)
	}
	values := make([]*structpb.Value, len(written))
	for i, item := range written {
		values[i] = item.value
	}
	return structpb.NewListValue(&structpb.ListValue{Values: values})
}

type writtenItem struct {
	node  *Node
	value *structpb.Value
}

// itemsOf returns the items that a list is left with, in order.
func (p *Patch) itemsOf(n *Node) []writtenItem {
	children := n.Children
	if p.inLiveOrder[n] {
		children = slices.SortedStableFunc(slices.Values(children), byLivePosition)
	}
	var items []writtenItem
	for _, child := range children {
		v := p.write(child)
		// At makes a field of any node, but a list has none.
		if v == nil || !child.IsItem() {
			continue
		}
		at := len(items)
		if child.index == noIndex {
			// A dropped item goes back to where it was.
			n.Call().Checkpoint()
			at = min(at, int(child.liveIndex))
		}
		items = slices.Insert(items, at, writtenItem{child, v})
	}
	return items
}

// PathAfter returns the path that a node has once the patch is applied, which may move the items of a list.
func (p *Patch) PathAfter(n *Node) value.Path {
	path, livePath := n.Path(), n.LivePath()
	for depth := len(path) - 1; depth >= 0; depth, n = depth-1, n.Parent {
		switch _, isLive := p.values[n.Parent]; {
		case isLive:
			copy(path[depth:], livePath[depth:])
		case n.IsItem() && p.changed[n.Parent]:
			path[depth] = value.Index(p.positionOf(n))
		}
	}
	return path
}

func (p *Patch) positionOf(item *Node) int {
	if _, known := p.positions[item]; !known {
		for i, written := range p.itemsOf(item.Parent) {
			p.positions[written.node] = i
		}
	}
	return p.positions[item]
}

// byLivePosition puts a new item, which has none, last.
func byLivePosition(a, b *Node) int {
	position := func(n *Node) int32 {
		if n.liveIndex == noIndex {
			return math.MaxInt32
		}
		return n.liveIndex
	}
	return cmp.Compare(position(a), position(b))
}
