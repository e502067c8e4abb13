package resource

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Text is a string in a rendered resource, beside the live one in its place.
type Text struct {
	Resource *Resource
	// Path spells a Secret's key as data.KEY, whichever map the render uses.
	Path value.Path
	// Name is the string's field or, in a list of name/value pairs, that name.
	Name string
	// Rendered and Live are decoded, and empty if they are blank.
	Rendered, Live string

	// Absent is true if only the live resource has the string.
	Absent bool
	// InSecret is true of Secret data and of connection details.
	InSecret bool
	// Descriptive is true of metadata and status.
	Descriptive bool

	livePath value.Path
	value    *structpb.Value
	secret   Secret
	// pair is the live name/value item, if the render dropped all of it.
	pair *structpb.Value
}

// Keep returns a copy of t that stays valid after the walk moves on.
func (t *Text) Keep() Text {
	kept := *t
	kept.Path, kept.livePath = slices.Clone(t.Path), nil
	if t.Absent {
		kept.livePath = slices.Clone(t.livePath)
	}
	return kept
}

// ComposerOwns reports whether Crossplane would remove an absent string.
func (t *Text) ComposerOwns() bool { return t.Resource.ComposerOwns(t.livePath) }

// ByName returns the path of a dropped name/value pair by its name, or nil.
func (t *Text) ByName() value.Path { return value.NameItem(t.Path, len(t.Path)-2, t.pair) }

// Shifts reports whether Set inserts a list item, which moves the later ones.
func (t *Text) Shifts() bool { return t.pair != nil }

// Set replaces the rendered string. Set an absent one only after the walk.
func (t *Text) Set(text string) {
	switch last := len(t.Path) - 1; {
	case t.secret.Exists():
		t.secret.Set(t.Name, text)
	case t.InSecret:
		t.Resource.Desired.ConnectionDetails[t.Name] = []byte(text)
	case !utf8.ValidString(text):
		// Bytes from a Secret do not fit in a protobuf string.
	case t.pair != nil:
		value.Insert(t.Resource.Rendered.Body, t.Path[:last-1], value.Position(t.Path[last-1]), proto.CloneOf(t.pair))
	case t.Absent:
		t.Resource.Rendered.SetText(t.Path, text)
	default:
		t.value.Kind = &structpb.Value_StringValue{StringValue: text}
	}
}

// A Walker visits the strings of resources, in no particular order.
type Walker struct {
	// Visit must call Keep on a Text that it holds on to.
	Visit func(t *Text)
	// Renamed pairs a list item by position if its name finds no partner.
	Renamed bool

	resource       *Resource
	path, livePath value.Path
	descriptive    bool
	text           Text
}

// Unchanged reports whether the last walk found each rendered string equal to its
// live one. A search for changes can then skip the resource.
func (r *Resource) Unchanged() bool { return r.unchanged }

// Walk visits each rendered string, and each live one outside metadata and
// status that the render could have had.
func (w *Walker) Walk(r *Resource) {
	w.resource, r.unchanged = r, true
	w.object(r.Rendered, r.Live)
	if !r.Composite {
		return
	}
	details := r.Desired.GetConnectionDetails()
	for _, key := range slices.Sorted(maps.Keys(details)) {
		w.visit(Text{
			Path: value.Keys("connectionDetails", key), Name: key, InSecret: true,
			Rendered: value.NonBlank(string(details[key])), Live: value.NonBlank(string(r.Observed.GetConnectionDetails()[key])),
		})
	}
}

func (w *Walker) visit(t Text) {
	t.Resource, t.livePath, t.Descriptive = w.resource, w.livePath, w.descriptive
	if t.Path == nil {
		t.Path = w.path
	}
	if t.Rendered != t.Live && !t.Absent {
		w.resource.unchanged = false
	}
	w.text = t
	w.Visit(&w.text)
}

func (w *Walker) enter(seg, liveSeg fieldpath.Segment) {
	w.path, w.livePath = append(w.path, seg), append(w.livePath, liveSeg)
}

func (w *Walker) leave() {
	w.path, w.livePath = w.path[:len(w.path)-1], w.livePath[:len(w.livePath)-1]
}

// object walks a whole Kubernetes object: the resource, or a manifest in it.
func (w *Walker) object(rendered, live Object) {
	secret := rendered.IsSecret() || !rendered.Exists() && live.IsSecret()
	if secret {
		w.secret(Secret{rendered}, Secret{live})
	}
	w.fields(rendered.Body, live.Body, func(name string, r, l *structpb.Value) {
		switch {
		case name == "metadata" || name == "status":
			w.describe(name, r, l)
		case secret && (name == "data" || name == "stringData"):
		case w.resource.Composite:
			// Crossplane applies only the status of an XR.
		default:
			w.child(name, name, r, l)
		}
	})
}

func (w *Walker) secret(rendered, live Secret) {
	keys := append(rendered.Keys(), live.Keys()...)
	slices.Sort(keys)
	w.enter(value.Key("data"), value.Key("data"))
	for _, key := range slices.Compact(keys) {
		w.enter(value.Key(key), value.Key(key))
		if live.At("stringData", key) != nil {
			w.livePath[len(w.livePath)-2] = value.Key("stringData")
		}
		w.visit(Text{Name: key, Rendered: rendered.Get(key), Live: live.Get(key), Absent: !rendered.Has(key), InSecret: true, secret: rendered})
		w.livePath[len(w.livePath)-2] = value.Key("data")
		w.leave()
	}
	w.leave()
}

// fields calls visit with each field of either object.
func (w *Walker) fields(rendered, live *structpb.Struct, visit func(name string, rendered, live *structpb.Value)) {
	liveOnly := len(live.GetFields())
	for name, r := range rendered.GetFields() {
		l := live.GetFields()[name]
		if l != nil {
			liveOnly--
		}
		visit(name, r, l)
	}
	if w.descriptive || liveOnly == 0 {
		return
	}
	for name, l := range live.GetFields() {
		if rendered.GetFields()[name] == nil {
			visit(name, nil, l)
		}
	}
}

func (w *Walker) describe(field string, rendered, live *structpb.Value) {
	was := w.descriptive
	w.descriptive = true
	if rendered != nil {
		w.child(field, field, rendered, live)
	}
	w.descriptive = was
}

func (w *Walker) child(field, name string, rendered, live *structpb.Value) {
	w.enter(value.Key(field), value.Key(field))
	w.value(name, rendered, live)
	w.leave()
}

func (w *Walker) value(name string, rendered, live *structpb.Value) {
	shape := rendered
	if live != nil && value.Blank(rendered) && rendered.GetStructValue() == nil && rendered.GetListValue() == nil {
		shape = live
	}
	switch shape.GetKind().(type) {
	case *structpb.Value_StructValue:
		w.structure(name, Object{rendered.GetStructValue()}, Object{live.GetStructValue()})
	case *structpb.Value_ListValue:
		w.list(value.Items(rendered), value.Items(live))
	case *structpb.Value_StringValue, *structpb.Value_NullValue:
		w.visit(Text{Name: name, Rendered: value.Text(rendered), Live: value.Text(live), Absent: rendered == nil, value: rendered})
	case *structpb.Value_NumberValue:
		// YAML makes a number of an unquoted string of digits.
		if digits, ok := value.Scalar(rendered); ok && value.Text(live) != "" {
			w.visit(Text{Name: name, Rendered: digits, Live: value.Text(live), value: rendered})
		}
	}
}

func (w *Walker) structure(name string, rendered, live Object) {
	if name == "manifest" {
		if rendered.Exists() || !w.resource.Rendered.Exists() {
			w.object(rendered, live)
		}
		return
	}
	pair := ""
	if len(w.path) > 0 && value.Position(w.path[len(w.path)-1]) >= 0 {
		pair = value.ItemName(rendered.Body)
	}
	w.fields(rendered.Body, live.Body, func(field string, r, l *structpb.Value) {
		switch {
		case name == "metadata" && (field == "annotations" || field == "labels"):
			w.describe(field, r, l)
		case field != "value" || pair == "":
			w.child(field, field, r, l)
		case rendered.At("valueFrom") == nil:
			// An item that has moved to valueFrom must not get its value back.
			w.child(field, pair, r, l)
		}
	})
}

func (w *Walker) list(rendered, live []*structpb.Value) {
	// Pairing users by position would give one user another's password.
	pairs := value.Pair(rendered, live, "username", "user")
	dropped := value.Unpaired(pairs, live)
	for i, j := range pairs {
		if _, free := slices.BinarySearch(dropped, i); j < 0 && free && w.Renamed {
			j = i
		}
		var partner *structpb.Value
		if j >= 0 {
			partner = live[j]
		}
		w.enter(value.Index(i), value.Index(max(j, 0)))
		w.value("", rendered[i], partner)
		w.leave()
	}
	// Of the dropped items, only a name/value pair is one string and no more.
	for _, j := range dropped {
		item := Object{live[j].GetStructValue()}
		if name := value.ItemName(item.Body); name != "" && item.Text("value") != "" && !w.descriptive {
			w.enter(value.Index(j), value.Index(j))
			w.enter(value.Key("value"), value.Key("value"))
			w.visit(Text{Name: name, Live: item.Text("value"), Absent: true, pair: live[j]})
			w.leave()
			w.leave()
		}
	}
}
