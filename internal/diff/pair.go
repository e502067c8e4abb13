package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// identifying are the fields that tell an item from its neighbours, the best first.
var identifying = []string{"name", "key", "username", "userName", "user", "login"}

// itemName returns the name or key of the first item that has one.
func itemName(items ...*structpb.Value) (field, name string) {
	for _, item := range items {
		for _, field := range identifying[:2] {
			if name := value.Text(value.Fields(item)[field]); name != "" {
				return field, name
			}
		}
	}
	return "", ""
}

// flagBefore returns the flag whose argument an item is, or "".
func flagBefore(items []*structpb.Value, i int) string {
	if i == 0 || items[i].GetStructValue() != nil || strings.HasPrefix(items[i].GetStringValue(), "--") {
		return ""
	}
	if flag := items[i-1].GetStringValue(); strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=") {
		return flag
	}
	return ""
}

// pair returns, for each rendered item, the position of its live partner or -1.
// Items pair by what identifies them; else with the one live item that is equal apart
// from its secrets; else by position, if the list's length is unchanged.
func pair(rendered, live []*structpb.Value, asLive func(string) string, pinned []int) []int {
	p := pairing{rendered: rendered, live: live, pairs: slices.Repeat([]int{-1}, len(rendered)), taken: make([]bool, len(live))}
	if len(rendered) == 0 || len(live) == 0 {
		return p.pairs
	}
	p.match(identity, strings.Clone, true)
	p.match(identity, asLive, true)
	// The first round may leave one candidate where there were two.
	p.match(content, strings.Clone, false)
	p.match(content, strings.Clone, false)
	p.match(argument, strings.Clone, false)
	for i := range min(len(rendered), len(live)) {
		anonymous := identity(rendered, i).view == nil && !scan.IsPasswordFlag(flagBefore(live, i))
		if p.pairs[i] < 0 && !p.taken[i] && (anonymous && len(rendered) == len(live) || slices.Contains(pinned, i)) {
			p.pairs[i], p.taken[i] = i, true
		}
	}
	return p.pairs
}

type pairing struct {
	rendered, live []*structpb.Value
	pairs          []int
	taken          []bool
}

// A likeness is a way to compare a rendered item with live ones. The zero one
// compares nothing.
type likeness struct {
	name string
	view func(items []*structpb.Value, i int) string
}

// maxLikenesses keeps the cost linear in a list whose items all have other fields.
const maxLikenesses = 64

// match pairs each free item with a free live one that looks the same. If several
// do, it takes the first only if inOrder is set or the two are equal.
func (p *pairing) match(by func([]*structpb.Value, int) likeness, translate func(string) string, inOrder bool) {
	indexes := map[string]map[string][]int{}
	for i := range p.rendered {
		if p.pairs[i] >= 0 {
			continue
		}
		like := by(p.rendered, i)
		if like.view == nil {
			continue
		}
		if indexes[like.name] == nil && len(indexes) < maxLikenesses {
			indexes[like.name] = p.index(like)
		}
		view := translate(like.view(p.rendered, i))
		free := indexes[like.name][view]
		for len(free) > 0 && p.taken[free[0]] {
			free, indexes[like.name][view] = free[1:], free[1:]
		}
		if len(free) == 1 || len(free) > 1 && (inOrder || proto.Equal(p.rendered[i], p.live[free[0]])) {
			p.pairs[i], p.taken[free[0]] = free[0], true
		}
	}
}

func (p *pairing) index(like likeness) map[string][]int {
	positions := map[string][]int{}
	for j := range p.live {
		if !p.taken[j] {
			view := like.view(p.live, j)
			positions[view] = append(positions[view], j)
		}
	}
	return positions
}

// identity compares an identifying field, the ...Ref fields or a password's flag.
func identity(items []*structpb.Value, i int) likeness {
	if scan.IsPasswordFlag(flagBefore(items, i)) {
		return likeness{"-", flagBefore}
	}
	item := value.Fields(items[i])
	var names []string
	if at := slices.IndexFunc(identifying, func(name string) bool { return value.Text(item[name]) != "" }); at >= 0 {
		names = identifying[at : at+1]
	} else {
		names = fieldsOf(item, func(name string) bool { return strings.HasSuffix(name, "Ref") })
	}
	if len(names) == 0 {
		return likeness{}
	}
	return byFields(names, func(v *structpb.Value) string {
		// A reference's other fields, such as its policy, may be defaulted.
		return v.GetStringValue() + "\x00" + value.Text(value.Fields(v)["name"]) + "\x00" + value.Text(value.Fields(v)["key"])
	})
}

// content compares the fields that are rendered, since a provider adds others.
func content(items []*structpb.Value, i int) likeness {
	switch {
	case identity(items, i).view != nil:
		return likeness{}
	case items[i].GetStructValue() == nil:
		return likeness{"=", func(items []*structpb.Value, i int) string { return withoutSecrets(items[i]) }}
	}
	return byFields(fieldsOf(value.Fields(items[i]), isPlain), withoutSecrets)
}

// argument compares the KEY of KEY=VALUE, or the flag before a word.
func argument(items []*structpb.Value, i int) likeness {
	view := func(items []*structpb.Value, i int) string {
		if key, _, ok := strings.Cut(items[i].GetStringValue(), "="); ok {
			return key + "="
		}
		return flagBefore(items, i)
	}
	if view(items, i) == "" {
		return likeness{}
	}
	return likeness{"-", view}
}

func byFields(names []string, view func(*structpb.Value) string) likeness {
	return likeness{strings.Join(names, "\x00"), func(items []*structpb.Value, i int) string {
		var b strings.Builder
		for _, name := range names {
			b.WriteString(view(value.Fields(items[i])[name]) + "\x01")
		}
		return b.String()
	}}
}

func isPlain(name string) bool { return !scan.IsPasswordName(name) }

// fieldsOf returns the sorted names of the chosen fields that are not blank.
func fieldsOf(item map[string]*structpb.Value, chosen func(name string) bool) []string {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(item)), func(name string) bool { return !chosen(name) || value.Blank(item[name]) })
	slices.Sort(names)
	return names
}

// withoutSecrets prints a value, less its passwords and hashes.
func withoutSecrets(v *structpb.Value) string {
	if text, ok := value.Scalar(v); ok {
		return strconv.Quote(scan.Mask(text, scan.Positions(text, &scan.Matcher{})))
	}
	var parts []string
	for _, item := range value.Items(v) {
		parts = append(parts, withoutSecrets(item))
	}
	for _, name := range fieldsOf(value.Fields(v), isPlain) {
		parts = append(parts, strconv.Quote(name)+":"+withoutSecrets(value.Fields(v)[name]))
	}
	return "[" + strings.Join(parts, ",") + "]"
}
