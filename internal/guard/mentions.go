package guard

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A mention is a name in a live value. With no kind, it may be of any resource that has the name.
type mention struct{ name, kind string }

func compareMentions(a, b mention) int {
	return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.kind, b.kind))
}

// mentionsOf returns those that may mean a resource's existing object.
func mentionsOf(r *resource.Resource) (all []mention) {
	o := r.Existing()
	for _, name := range namesOf(r, o) {
		all = append(all, mention{name: name}, mention{name, o.Content().Text("kind")})
	}
	return all
}

// A mentionFinder finds where live values name the resources of an XR.
type mentionFinder struct {
	call  *limits.Call
	names *nameFinder
	// kinds has those of the live resources with each name.
	kinds map[string][]string
}

func newMentionFinder(set *resource.Set) *mentionFinder {
	f := &mentionFinder{call: set.Call(), names: newNameFinder(set.Call()), kinds: map[string][]string{}}
	known := map[mention]bool{}
	for _, r := range set.Composed {
		for _, m := range mentionsOf(r) {
			if m.kind != "" && !known[m] {
				known[m] = true
				f.kinds[m.name] = append(f.kinds[m.name], m.kind)
			}
		}
	}
	return f
}

// lookFor adds a resource to those that are found, and returns what may mean it.
func (f *mentionFinder) lookFor(r *resource.Resource) []mention {
	all := mentionsOf(r)
	for _, m := range all {
		f.names.add(m.name, isWholeName)
	}
	return all
}

// descriptive are the fields that say what an object is or whose, and so refer to nothing.
var descriptive = []string{"apiVersion", "kind", "labels", "matchLabels", "status", "tags", "tagsAll"}

// surroundings are what may tell the kind that a string names.
type surroundings struct{ field, parentField, kindBeside string }

func (f *mentionFinder) inObject(o resource.Object) []mention {
	return f.in(structpb.NewStructValue(o.Body))
}

func (f *mentionFinder) in(live *structpb.Value) (found []mention) {
	var walk func(v *structpb.Value, at surroundings)
	walk = func(v *structpb.Value, at surroundings) {
		for _, name := range f.names.in(v.GetStringValue()) {
			found = append(found, mention{name, f.kindMeant(name, at)})
		}
		for _, item := range value.Items(v) {
			walk(item, at)
		}
		fields := value.Fields(v)
		for field, child := range fields {
			if field == "metadata" {
				walk(value.Fields(child)["namespace"], surroundings{field: "namespace"})
			} else if !slices.Contains(descriptive, field) {
				walk(child, surroundings{field: field, parentField: at.field, kindBeside: value.Text(fields["kind"])})
			}
		}
	}
	walk(live, surroundings{})
	slices.SortFunc(found, compareMentions)
	return slices.Compact(found)
}

// kindMeant returns "" if nothing tells. Many templates call every resource after the XR, or after
// its namespace, so a name alone would tie them all together.
//
//	namespace: web                       is a Namespace
//	service: {name: web}                 is the Service, if there is one
//	{kind: ServiceAccount, name: web}    is the ServiceAccount, if there is one
//	serviceAccountName: web              is that too, since the longest kind counts
//	existingClaim: web                   may be any of them
func (f *mentionFinder) kindMeant(name string, at surroundings) (meant string) {
	if at.field == "namespace" {
		return "Namespace"
	}
	for _, kind := range f.kinds[name] {
		f.call.Checkpoint()
		if len(kind) > len(meant) && at.suggest(kind) {
			meant = kind
		}
	}
	return meant
}

func (at surroundings) suggest(kind string) bool {
	switch {
	case at.field == "name":
		return at.kindBeside == kind || hasKind(at.parentField, kind)
	case strings.HasSuffix(at.field, "Name"):
		return hasKind(at.field, kind) || hasKind(at.parentField, kind)
	}
	return hasKind(at.field, kind)
}
