package guard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A mention is a name in a live value, with the noun of the kind that it is for. With no noun, it
// may be of any resource that has the name.
type mention struct{ name, noun string }

func compareMentions(a, b mention) int {
	return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.noun, b.noun))
}

// mentionsOf returns those that may mean a resource's existing object.
func mentionsOf(r *resource.Resource) (all []mention) {
	noun := nounOf(r.Existing().Content())
	for _, name := range namesOf(r, r.Existing()) {
		all = append(all, mention{name: name}, mention{name, noun})
	}
	return all
}

var lastWord = regexp.MustCompile(`[A-Z][a-z0-9]+$|[A-Z0-9]+$`)

// nounOf returns the last word of an object's kind, which is often all that a field has of it:
// serverIdRef is for a FlexibleServer, and claimName for a PersistentVolumeClaim.
func nounOf(o resource.Object) string { return lastWord.FindString(o.Text("kind")) }

// A mentionFinder finds where live values name the resources of an XR.
type mentionFinder struct {
	call  *limits.Call
	names *nameFinder
	// nouns has those of the live resources with each name.
	nouns map[string][]string
}

func newMentionFinder(set *resource.Set) *mentionFinder {
	f := &mentionFinder{call: set.Call(), names: newNameFinder(set.Call()), nouns: map[string][]string{}}
	known := map[mention]bool{}
	for _, r := range set.Composed {
		for _, m := range mentionsOf(r) {
			if m.noun != "" && !known[m] {
				known[m] = true
				f.nouns[m.name] = append(f.nouns[m.name], m.noun)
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
			if name == v.GetStringValue() {
				found = append(found, f.meantAt(name, at)...)
			} else {
				found = append(found, mention{name: name}) // A field says nothing of the names inside its text.
			}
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

// meantAt returns what a field may mean by a name. Many templates call every resource after the XR,
// or after its namespace, so a name alone would tie them all together.
//
//	namespace: web                       is a Namespace
//	service: {name: web}                 is the Service, if there is one
//	{kind: ServiceAccount, name: web}    is the ServiceAccount or the Service, if there is one
//	target: web                          may be any of them
func (f *mentionFinder) meantAt(name string, at surroundings) (meant []mention) {
	if at.field == "namespace" {
		return []mention{{name, "Namespace"}}
	}
	for _, noun := range f.nouns[name] {
		f.call.Checkpoint()
		if at.have(noun) {
			meant = append(meant, mention{name, noun})
		}
	}
	if len(meant) == 0 {
		return []mention{{name: name}}
	}
	return meant
}

func (at surroundings) have(noun string) bool {
	if at.field == "name" {
		return hasKind(at.parentField, noun) || hasKind(at.kindBeside, noun)
	}
	return hasKind(at.field, noun)
}
