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

// A Place is a rendered value beside its live partner. Either may be nil. A
// Secret's data and stringData are one place, called data, with decoded values.
type Place struct {
	Resource *resource.Resource
	Parent   *Place
	// Children are sorted by key. A list has its rendered items, then the dropped.
	Children       []*Place
	Rendered, Live *structpb.Value

	// Name is the field's name. The value of a name/value item has the item's name,
	// and a word of a command line has the flag before it.
	Name string
	// Rule is the fields rule that governs the place, or nil.
	Rule *policy.FieldRule
	// Selected is true if the rule's path ends here.
	Selected bool

	// Password is true of a password field, and of a path under secrets.
	Password bool
	// InSecret is true of Secret data and of connection details.
	InSecret bool
	// Descriptive is true of metadata and status.
	Descriptive bool
	// Displaced is true of a live value that cannot stand beside what is rendered
	// now: the fields of another kind, or a value where there is a valueFrom.
	Displaced bool
	// Reordered is true of a list whose nameless items have changed places, and Unclear
	// of one with an item that may be new, or an edited live one.
	Reordered, Unclear bool

	shape shape
	// listed is true at and below a path under secrets.
	listed bool
	// unlike is true if the sides have other shapes, or a live child is displaced.
	unlike bool
	// set is true once Set has given the place a result, and touched if it or one below it changes.
	touched, set bool
	result       *structpb.Value

	key string
	// index and liveIndex are positions in a list, or -1.
	index, liveIndex int32
}

type shape uint8

const (
	// plain is a scalar or an object.
	plain shape = iota
	list
	// listInLiveOrder is a list that is written in the order of the live one.
	listInLiveOrder
	secretData
	connectionDetails
)

// Call returns the call, and notes that it is working on the place's resource.
func (p *Place) Call() *limits.Call { return p.Resource.Call() }

// Item reports whether the place is an item of a list.
func (p *Place) Item() bool { return p.index >= 0 || p.liveIndex >= 0 }

// Whole reports whether the place can only be kept whole, because it has no parts
// or because they do not pair.
func (p *Place) Whole() bool { return len(p.Children) == 0 || p.unlike }

// Token reports whether the place is a field that is named like a token or a key.
func (p *Place) Token() bool { return !p.Descriptive && scan.IsTokenName(p.Name) }

// Hidden reports whether the place's values must not be printed.
func (p *Place) Hidden() bool {
	for ; p != nil; p = p.Parent {
		if p.listed || p.InSecret || scan.IsPasswordName(p.Name) || scan.IsPasswordFlag(p.Name) {
			return true
		}
	}
	return false
}

// Texts returns both sides as strings, which are empty if they are blank.
func (p *Place) Texts() (rendered, live string) {
	rendered, live = value.Text(p.Rendered), value.Text(p.Live)
	if _, number := p.Rendered.GetKind().(*structpb.Value_NumberValue); number && live != "" {
		// YAML makes a number of an unquoted string of digits.
		rendered, _ = value.Scalar(p.Rendered)
	}
	return rendered, live
}

// Path returns the path in the rendered resource. A dropped item has its live
// position.
func (p *Place) Path() value.Path { return p.path(false) }

// LivePath returns the path in the live resource. A new item has its rendered
// position.
func (p *Place) LivePath() value.Path { return p.path(true) }

func (p *Place) path(live bool) value.Path {
	p.Call().Checkpoint()
	depth := 0
	for at := p; at.Parent != nil; at = at.Parent {
		depth++
	}
	path := make(value.Path, depth)
	for ; depth > 0; depth, p = depth-1, p.Parent {
		path[depth-1] = p.segment(live)
	}
	return path
}

func (p *Place) segment(live bool) fieldpath.Segment {
	switch {
	case !p.Item():
		return value.Key(p.key)
	case p.index < 0 || live && p.liveIndex >= 0:
		return value.Index(int(p.liveIndex))
	}
	return value.Index(int(p.index))
}

// PathByName returns the path through a dropped item by its name, as in
// env[name=HOME].value, or nil if it has none that may be printed. An approval that
// named a position would pass to the next item once this one was gone.
func (p *Place) PathByName() value.Path {
	field := p.DroppedName()
	if field == nil || field.Hidden() {
		return nil
	}
	name := value.Text(field.Live)
	if strings.ContainsAny(name, "[]'\"\n") {
		return nil
	}
	path := p.Path()
	path[len(field.Parent.Path())-1] = value.Key(field.key + "=" + name)
	return path
}

// DroppedName returns the field that names the DroppedItem, or nil.
func (p *Place) DroppedName() *Place {
	if item := p.DroppedItem(); item != nil {
		if field, _ := itemName(item.Live); field != "" {
			return item.At(field)
		}
	}
	return nil
}

// DroppedItem returns the outermost list item or manifest, at or above the place,
// that the render has dropped, or nil.
func (p *Place) DroppedItem() (item *Place) {
	for ; p.Parent != nil && p.Rendered == nil; p = p.Parent {
		if p.Item() || p.key == "manifest" {
			item = p
		}
	}
	return item
}

// IsPairValue reports whether the place is the value of a name/value item.
func (p *Place) IsPairValue() bool { return p.key == "value" && p.Name != p.key }

// ComposerOwns reports whether leaving the live value out of the render removes it.
func (p *Place) ComposerOwns() bool {
	path := p.LivePath()
	if p.InSecret && value.Get(p.Resource.Live.Body, path) == nil {
		path[len(path)-2] = value.Key("stringData")
	}
	return p.Resource.ComposerOwns(path)
}

// At returns the place below the named fields, even if neither side has it.
func (p *Place) At(keys ...string) *Place {
	p.Call().Checkpoint()
	for _, key := range keys {
		i := slices.IndexFunc(p.Children, func(c *Place) bool { return c.key == key && c.Displaced == p.Displaced })
		if i < 0 {
			c := p.child(key, value.Fields(p.Rendered)[key], nil)
			if !p.unlike {
				c.Live = value.Fields(p.Live)[key]
			}
			i, p.Children = len(p.Children), append(p.Children, &c)
		}
		p = p.Children[i]
	}
	return p
}

// child returns a field's place, with what it inherits.
func (p *Place) child(key string, rendered, live *structpb.Value) Place {
	return Place{
		Resource: p.Resource, Parent: p, Rendered: rendered, Live: live, Name: key, Rule: p.Rule,
		InSecret: p.InSecret, Descriptive: p.Descriptive, Displaced: p.Displaced, listed: p.listed, key: key, index: -1, liveIndex: -1,
	}
}
