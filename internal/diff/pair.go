package diff

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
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

// A pairing finds, for each rendered item of a list, its live partner.
type pairing struct {
	call *limits.Call

	rendered, live []*structpb.Value
	// listed reports whether a path inside an item is under secrets.
	listed func(value.Path) bool
	// names are the identifying fields that some live item has.
	names []string

	// pairs has the position of each partner, or -1.
	pairs []int
	taken []bool
	// repeated is true if an identity stood for several items, which therefore did not pair.
	repeated bool
}

// pair is law 1. An item pairs with the one live item that is equal apart from its
// secrets; else by what identifies it; else, if nothing does, by position if the list's
// length is unchanged. A text with a region or name that stays is the same as the live one.
func (p *pairing) pair(withoutMoves func(string) string, rules pending) {
	p.pairs, p.taken = slices.Repeat([]int{-1}, len(p.rendered)), make([]bool, len(p.live))
	for _, field := range identifying {
		if slices.ContainsFunc(p.live, func(item *structpb.Value) bool { return value.Text(value.Fields(item)[field]) != "" }) {
			p.names = append(p.names, field)
		}
	}
	p.byPosition(func(i int) bool {
		return flagBefore(p.rendered, i) == flagBefore(p.live, i) && value.Equal(p.rendered[i], p.live[i]) || p.anonymous(i) && rules.pairsAt(p.call, i, p.live[i], false)
	})
	p.match(argument, strings.Clone, false)
	for _, translate := range []func(string) string{strings.Clone, withoutMoves} {
		if p.match(p.content, translate, false) {
			// That round may have left one candidate where there were two.
			p.match(p.content, translate, false)
		}
		p.match(p.identity, translate, true)
	}
	p.byPosition(func(i int) bool {
		// A secret scalar has nothing but its position.
		return p.anonymous(i) && (len(p.rendered) == len(p.live) || p.listed(nil)) || rules.pairsAt(p.call, i, p.live[i], p.anonymous(i))
	})
}

// anonymous reports whether nothing identifies the rendered item at a position.
func (p *pairing) anonymous(i int) bool {
	return p.identity(p.rendered, i).view == nil && (i >= len(p.live) || !scan.IsPasswordFlag(flagBefore(p.live, i)))
}

func (p *pairing) byPosition(same func(i int) bool) {
	for i := range min(len(p.rendered), len(p.live)) {
		p.call.Checkpoint()
		if p.pairs[i] < 0 && !p.taken[i] && same(i) {
			p.pairs[i], p.taken[i] = i, true
		}
	}
}

// A likeness is a way to compare a rendered item with live ones. The zero one
// compares nothing.
type likeness struct {
	name string
	view func(items []*structpb.Value, i int) string
}

const endOfField = "\x01"

// maxLikenesses keeps the cost linear in a list whose items all have other fields.
const maxLikenesses = 64

// match pairs the free items that look the same. Where several do, they pair in order
// only if they are equal, or if inOrder is set and both sides have as many. It
// reports whether any did.
func (p *pairing) match(by func([]*structpb.Value, int) likeness, translate func(string) string, inOrder bool) (paired bool) {
	var order [][2]string
	indexes, groups := map[string]map[string][]int{}, map[[2]string][]int{}
	for i := range p.rendered {
		if p.pairs[i] >= 0 || len(p.live) == 0 {
			continue
		}
		if like := by(p.rendered, i); like.view != nil {
			if indexes[like.name] == nil && len(indexes) < maxLikenesses {
				indexes[like.name] = p.index(like, translate)
			}
			key := [2]string{like.name, p.view(like, translate, p.rendered, i)}
			if groups[key] = append(groups[key], i); len(groups[key]) == 1 {
				order = append(order, key)
			}
		}
	}
	for _, key := range order {
		group, free := groups[key], slices.DeleteFunc(indexes[key[0]][key[1]], func(j int) bool { return p.taken[j] })
		p.repeated = p.repeated || inOrder && len(free) > 0 && len(free) != len(group)
		for n, i := range group[:min(len(group), len(free))] {
			if j := free[n]; len(group) == len(free) && (inOrder || len(free) == 1) || value.Equal(p.rendered[i], p.live[j]) {
				p.pairs[i], p.taken[j], paired = j, true, true
			}
		}
	}
	return paired
}

// view returns what a likeness sees of an item, which is "" if that is all blank.
func (p *pairing) view(like likeness, translate func(string) string, items []*structpb.Value, i int) string {
	p.call.Checkpoint()
	view := like.view(items, i)
	if view == "" {
		return ""
	}
	return strings.TrimRight(translate(view), endOfField)
}

func (p *pairing) index(like likeness, translate func(string) string) map[string][]int {
	positions := map[string][]int{}
	for j := range p.live {
		if !p.taken[j] {
			view := p.view(like, translate, p.live, j)
			positions[view] = append(positions[view], j)
		}
	}
	return positions
}

// identity compares an identifying field, the ...Ref fields or a password's flag.
func (p *pairing) identity(items []*structpb.Value, i int) likeness {
	if scan.IsPasswordFlag(flagBefore(items, i)) {
		return likeness{"-", flagBefore}
	}
	item, best := value.Fields(items[i]), slices.Concat(p.names, identifying)
	if at := slices.IndexFunc(best, func(name string) bool { return value.Text(item[name]) != "" }); at >= 0 {
		return p.byPaths([]value.Path{value.Keys(best[at])})
	}
	// A reference's other fields, such as its policy, may be defaulted.
	var paths []value.Path
	for _, name := range slices.Sorted(maps.Keys(item)) {
		if strings.HasSuffix(name, "Ref") && !value.Blank(item[name]) {
			paths = append(paths, value.Keys(name), value.Keys(name, "name"), value.Keys(name, "key"))
		}
	}
	return p.byPaths(paths)
}

// content compares the scalars that are rendered, less the secret ones. A provider adds
// other fields, at any depth.
func (p *pairing) content(items []*structpb.Value, i int) likeness {
	var (
		paths []value.Path
		add   func(at value.Path, v *structpb.Value)
	)
	add = func(at value.Path, v *structpb.Value) {
		p.call.Checkpoint()
		if _, scalar := value.Scalar(v); scalar && !value.Blank(v) && (len(at) == 0 || !p.listed(at)) {
			paths = append(paths, at)
		}
		for _, name := range slices.Sorted(maps.Keys(value.Fields(v))) {
			if _, pair := itemName(v); !scan.IsPasswordName(name) && (name != "value" || !scan.IsPasswordName(pair)) {
				add(value.Join(at, value.Key(name)), value.Fields(v)[name])
			}
		}
		for j, item := range value.Items(v) {
			add(value.Join(at, value.Index(j)), item)
		}
	}
	add(nil, items[i])
	return p.byPaths(paths)
}

// argument compares the KEY of KEY=VALUE, or the flag before a word.
func argument(items []*structpb.Value, i int) likeness {
	view := func(items []*structpb.Value, i int) string {
		if key, rest, _ := strings.Cut(items[i].GetStringValue(), "="); strings.Trim(rest, "=") != "" && !scan.IsPasswordFlag(flagBefore(items, i)) {
			return key + "="
		}
		return flagBefore(items, i)
	}
	if view(items, i) == "" {
		return likeness{}
	}
	return likeness{"-", view}
}

// byPaths compares the scalars at some paths, less the passwords and hashes in them.
func (p *pairing) byPaths(paths []value.Path) likeness {
	if len(paths) == 0 {
		return likeness{}
	}
	unknown := scan.NewMatcher(p.call)
	return likeness{p.digest(paths), func(items []*structpb.Value, i int) string {
		if !slices.ContainsFunc(paths, func(path value.Path) bool { return value.Below(items[i], path) != nil }) {
			return ""
		}
		var b strings.Builder
		for _, path := range paths {
			text, _ := value.Scalar(value.Below(items[i], path))
			b.WriteString(scan.Mask(text, scan.Positions(text, unknown)))
			b.WriteString(endOfField)
		}
		return b.String()
	}}
}

// digest names a list of paths. Spelled out, they could be far longer than their item.
func (p *pairing) digest(paths []value.Path) string {
	const endOfSegment, endOfPath = 0xff, 0xfe // No key has these bytes.
	var spelled []byte
	sum := sha256.New()
	for _, path := range paths {
		p.call.Checkpoint()
		spelled = spelled[:0]
		for _, seg := range path {
			spelled = append(append(spelled, value.Name(seg)...), endOfSegment)
		}
		sum.Write(append(spelled, endOfPath))
	}
	return string(sum.Sum(nil))
}
