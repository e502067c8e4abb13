package value

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// nameFields are the fields that name a list item.
var nameFields = []string{"name", "key"}

// ItemName returns the name of a list item, or "".
func ItemName(item *structpb.Struct) string {
	for _, field := range nameFields {
		if name := Text(At(item, field)); name != "" {
			return name
		}
	}
	return ""
}

// Pair returns, for each rendered item, the position of its live item or -1.
// Items pair up by name, key, one of the fields in also or their ...Ref fields,
// where the rendered one has them, and otherwise by position.
func Pair(rendered, live []*structpb.Value, also ...string) []int {
	names := slices.Concat(nameFields, also)
	pairs := make([]int, len(rendered))
	taken := make([]bool, len(live))
	indexes := map[string]map[string][]int{}
	var nameless []int

	for i, item := range rendered {
		pairs[i] = -1
		fields := identifiers(item, names)
		if len(fields) == 0 {
			nameless = append(nameless, i)
			continue
		}
		by := strings.Join(fields, ",")
		if indexes[by] == nil {
			indexes[by] = index(live, fields)
		}
		id := identity(item, fields)
		free := indexes[by][id]
		for len(free) > 0 && taken[free[0]] {
			free = free[1:]
		}
		if len(free) > 0 {
			pairs[i], taken[free[0]] = free[0], true
			indexes[by][id] = free[1:]
		}
	}
	for _, i := range nameless {
		if i < len(live) && !taken[i] {
			pairs[i] = i
		}
	}
	return pairs
}

// Named reports whether an item pairs up by more than its position.
func Named(item *structpb.Value) bool { return len(identifiers(item, nameFields)) > 0 }

// NameItem replaces the position at p[i] with the item's name, as in
// env[name=HOME], or returns nil if it has none. An approval that named a position
// would pass to the next item once this one was gone.
func NameItem(p Path, i int, item *structpb.Value) Path {
	for _, field := range nameFields {
		if name := Text(Fields(item)[field]); name != "" && Position(p[i]) >= 0 && !strings.ContainsAny(name, "[]'\"\n") {
			return slices.Concat(p[:i], Keys(field+"="+name), p[i+1:])
		}
	}
	return nil
}

// Unpaired returns the positions of the live items that pairs leaves out.
func Unpaired(pairs []int, live []*structpb.Value) []int {
	taken := make([]bool, len(live))
	for _, j := range pairs {
		if j >= 0 {
			taken[j] = true
		}
	}
	var rest []int
	for j := range live {
		if !taken[j] {
			rest = append(rest, j)
		}
	}
	return rest
}

// identifiers returns the fields that tell an item from its neighbours.
func identifiers(item *structpb.Value, names []string) []string {
	fields := Fields(item)
	for _, name := range names {
		if Text(fields[name]) != "" {
			return []string{name}
		}
	}
	var refs []string
	for name, v := range fields {
		if strings.HasSuffix(name, "Ref") && !Blank(v) {
			refs = append(refs, name)
		}
	}
	slices.Sort(refs)
	return refs
}

func identity(item *structpb.Value, fields []string) string {
	var id []string
	for _, name := range fields {
		v := Fields(item)[name]
		// A reference's other fields, such as its policy, may be defaulted.
		id = append(id, v.GetStringValue(), Text(Fields(v)["name"]), Text(Fields(v)["key"]))
	}
	return strings.Join(id, "\x00")
}

func index(live []*structpb.Value, fields []string) map[string][]int {
	positions := make(map[string][]int, len(live))
	for j, item := range live {
		id := identity(item, fields)
		positions[id] = append(positions[id], j)
	}
	return positions
}
