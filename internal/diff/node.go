package diff

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Node is a rendered value beside its live partner. Either may be nil. A
// Secret's data and stringData are one node, called data, with decoded values.
type Node struct {
	Resource *resource.Resource
	Parent   *Node
	// Children are sorted by key. A list has its rendered items, then the dropped.
	Children       []*Node
	Rendered, Live *structpb.Value

	// Name is the field's name. The value of a name/value item has the item's name, the value
	// below a credential's or a user's name has that, and a word of a command line has the flag before it.
	Name string
	// Rule is the fields rule that governs the node, or nil.
	Rule *policy.FieldRule
	// EndsRulePath is true if the rule's path ends here.
	EndsRulePath bool

	// IsPassword is true of a password field, and of a path under secrets.
	IsPassword bool
	// InSecret is true of Secret data and of connection details.
	InSecret bool
	// InMetadataOrStatus is true where a field describes an object, so that its name makes it no password.
	InMetadataOrStatus bool
	// Displaced is true of a live value that cannot stand beside what is rendered
	// now: the parts of another kind or shape, or a value where there is a valueFrom.
	Displaced bool
	// Reordered is true of a list whose nameless items have another order.
	Reordered bool
	// HasUnclearItem is true of a list with an item that may be new, or an edited live one.
	HasUnclearItem bool

	shape shape
	// underSecretsPath is true at and below a path under secrets.
	underSecretsPath bool
	// shapesDiffer is true if the sides have other shapes, or a live child is displaced.
	shapesDiffer bool

	key string
	// index and liveIndex are positions in a list, or noIndex.
	index, liveIndex int32
}

// noIndex is the position of what is not in a list.
const noIndex = -1

type shape uint8

const (
	// plain is a scalar or an object.
	plain shape = iota
	list
	secretData
	connectionDetails
)

// Call returns the call, and notes that it is working on the node's resource.
func (n *Node) Call() *limits.Call { return n.Resource.Call() }

// IsItem reports whether the node is an item of a list.
func (n *Node) IsItem() bool { return n.index != noIndex || n.liveIndex != noIndex }

// IsIndivisible reports whether the node can only be kept whole, because it has no parts
// or because they do not pair.
func (n *Node) IsIndivisible() bool { return len(n.Children) == 0 || n.shapesDiffer }

// RendersNoScalar reports whether the render drops a field, or has an object or a list there. A blank is a scalar.
func (n *Node) RendersNoScalar() bool {
	return n.Rendered == nil || isObject(n.Rendered) || isList(n.Rendered)
}

// Displacer returns the item or the object whose render displaces the node, or else the node itself.
func (n *Node) Displacer() *Node {
	for n.Displaced {
		n = n.Parent
	}
	return n
}

// Texts returns both sides as strings, which are empty if they are blank.
func (n *Node) Texts() (rendered, live string) {
	rendered, live = value.Text(n.Rendered), value.Text(n.Live)
	// YAML makes a number of an unquoted string of digits.
	if isNumber(n.Live) && n.IsPassword {
		live, _ = value.Scalar(n.Live)
	}
	if isNumber(n.Rendered) && (n.IsPassword || live != "") {
		rendered, _ = value.Scalar(n.Rendered)
	}
	return rendered, live
}

func isNumber(v *structpb.Value) bool {
	_, is := v.GetKind().(*structpb.Value_NumberValue)
	return is
}

// Root returns the node of the whole resource.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Path returns the path in the rendered resource. A dropped item has its live
// position.
func (n *Node) Path() value.Path { return n.path(false) }

// LivePath returns the path in the live resource. A new item has its rendered
// position.
func (n *Node) LivePath() value.Path { return n.path(true) }

func (n *Node) path(live bool) value.Path {
	n.Call().Checkpoint()
	depth := 0
	for at := n; at.Parent != nil; at = at.Parent {
		depth++
	}
	path := make(value.Path, depth)
	for at := n; at.Parent != nil; at = at.Parent {
		depth--
		path[depth] = at.segment(live)
	}
	return path
}

func (n *Node) segment(live bool) fieldpath.Segment {
	switch {
	case !n.IsItem():
		return value.Key(n.key)
	case n.index == noIndex:
		return value.Index(int(n.liveIndex))
	case live && n.liveIndex != noIndex:
		return value.Index(int(n.liveIndex))
	}
	return value.Index(int(n.index))
}

// PathByName returns the path through a dropped item by its name, as in
// env[name=HOME].value, or nil if it has none that may be printed. An approval that
// named a position would pass to the next item once this one was gone.
func (n *Node) PathByName() value.Path {
	field := n.DroppedName()
	if field == nil || field.Hidden() {
		return nil
	}
	name := value.Text(field.Live)
	if strings.ContainsAny(name, "[]'\"\n") {
		return nil
	}
	path := n.Path()
	path[len(field.Parent.Path())-1] = value.Key(field.key + "=" + name)
	return path
}

// DroppedName returns the field that names the DroppedItem, or nil.
func (n *Node) DroppedName() *Node {
	if item := n.DroppedItem(); item != nil {
		if field, _ := itemName(item.Live); field != "" {
			return item.At(field)
		}
	}
	return nil
}

// DroppedItem returns the outermost list item or manifest, at or above the node,
// that the render has dropped, or nil.
func (n *Node) DroppedItem() (item *Node) {
	for ; n.Parent != nil && n.Rendered == nil; n = n.Parent {
		if n.IsItem() || n.key == "manifest" {
			item = n
		}
	}
	return item
}

// IsNamedValue reports whether the node is a field called value, which has the name of its item or of the field above.
func (n *Node) IsNamedValue() bool { return n.key == "value" && n.Name != n.key }

// IsValueOfNamedItem reports whether the node is the value of a name/value item.
func (n *Node) IsValueOfNamedItem() bool { return n.IsNamedValue() && n.Parent.IsItem() }

// ComposerOwns reports whether leaving the live value out of the render removes it.
func (n *Node) ComposerOwns() bool {
	path := n.LivePath()
	if n.InSecret && value.Get(n.Resource.Live.Body, path) == nil {
		path[len(path)-2] = value.Key("stringData")
	}
	return n.Resource.ComposerOwns(path)
}

// At returns the node below the named fields, even if neither side has it. Compare leaves out
// most unchanged scalars, so At adds the node that it lacks, and returns the same one each time.
func (n *Node) At(keys ...string) *Node {
	n.Call().Checkpoint()
	for _, key := range keys {
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.key == key && child.Displaced == n.Displaced })
		if i < 0 {
			child := n.newChild(key, value.Fields(n.Rendered)[key], nil)
			if !n.shapesDiffer {
				child.Live = value.Fields(n.Live)[key]
			}
			i = len(n.Children)
			n.Children = append(n.Children, &child)
		}
		n = n.Children[i]
	}
	return n
}

// AtPath is At for a path of fields.
func (n *Node) AtPath(path value.Path) *Node {
	for _, segment := range path {
		n = n.At(segment.Field)
	}
	return n
}

// fieldName returns the name that tells what a field is. That is its key, but for the value in
// password: {value: Lq8vN2xT}, or in username: {value: ann}.
func fieldName(above, key string) string {
	if key != "value" {
		return key
	}
	if scan.IsPasswordName(above) || scan.IsTokenName(above) || scan.IsUserName(above) {
		return above
	}
	return key
}

// newChild returns a field's node, with what it inherits.
func (n *Node) newChild(key string, rendered, live *structpb.Value) Node {
	return Node{
		Resource:           n.Resource,
		Parent:             n,
		Rendered:           rendered,
		Live:               live,
		Name:               fieldName(n.Name, key),
		Rule:               n.Rule,
		InSecret:           n.InSecret,
		InMetadataOrStatus: n.InMetadataOrStatus,
		Displaced:          n.Displaced,
		underSecretsPath:   n.underSecretsPath,
		key:                key,
		index:              noIndex,
		liveIndex:          noIndex,
	}
}
