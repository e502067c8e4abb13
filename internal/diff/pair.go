package diff

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A pairing finds, for each rendered item of a list, its live partner.
type pairing struct {
	call *limits.Call

	rendered, live []*structpb.Value
	// isSecret reports whether a path inside an item is under secrets.
	isSecret func(value.Path) bool
	// liveNames are the identifying fields that some live item has.
	liveNames []string
	// liveTexts are all the strings in the live items, once they are needed.
	liveTexts map[string]bool

	// partners has the live position for each rendered one, or noIndex.
	partners []int
	taken    []bool
	// repeated is true if an identity stood for several items, which therefore did not pair.
	repeated bool
}

// pair is law 1. An item pairs with the one live item that is equal apart from its
// secrets; else by what identifies it; else, if nothing does, by position if the list's
// length is unchanged. A text with a region or name that stays is the same as the live one.
func (p *pairing) pair(withoutMoves func(string) string, rules rulePaths) {
	p.partners = slices.Repeat([]int{noIndex}, len(p.rendered))
	p.taken = make([]bool, len(p.live))
	for _, field := range identifying {
		if slices.ContainsFunc(p.live, func(item *structpb.Value) bool { return value.Text(value.Fields(item)[field]) != "" }) {
			p.liveNames = append(p.liveNames, field)
		}
	}

	p.pairInPlace(func(i int) bool {
		if flagBefore(p.rendered, i) == flagBefore(p.live, i) && value.Equal(p.rendered[i], p.live[i]) {
			return true
		}
		return p.isAnonymous(i) && rules.pairsAt(p.call, i, p.live[i], false)
	})
	p.pairAlike(round{by: byArgument, translate: strings.Clone})
	for _, translate := range []func(string) string{strings.Clone, withoutMoves} {
		byContent := round{by: p.byContent, translate: translate}
		if p.pairAlike(byContent) {
			// That round may have left one candidate where there were two.
			p.pairAlike(byContent)
		}
		p.pairAlike(round{by: p.byIdentity, translate: translate, inOrder: true})
	}
	p.pairInPlace(func(i int) bool {
		anonymous := p.isAnonymous(i)
		// A secret scalar has nothing but its position.
		positionCounts := len(p.rendered) == len(p.live) || p.isSecret(nil)
		if anonymous && positionCounts {
			return true
		}
		return rules.pairsAt(p.call, i, p.live[i], anonymous)
	})
}

// isAnonymous reports whether nothing identifies the rendered item at a position.
func (p *pairing) isAnonymous(i int) bool {
	livePassword := i < len(p.live) && scan.IsPasswordFlag(flagBefore(p.live, i))
	return !livePassword && p.byIdentity(p.rendered, i).view == nil
}

func (p *pairing) join(i, j int) {
	p.partners[i] = j
	p.taken[j] = true
}

// pairInPlace pairs the free items that have the same position, and pass a test.
func (p *pairing) pairInPlace(same func(i int) bool) {
	for i := range min(len(p.rendered), len(p.live)) {
		p.call.Checkpoint()
		if p.partners[i] == noIndex && !p.taken[i] && same(i) {
			p.join(i, i)
		}
	}
}

// A round is one try at pairing the free items.
type round struct {
	// by chooses how to compare a rendered item with the live ones.
	by func(items []*structpb.Value, i int) likeness
	// translate is applied to what that sees of each item.
	translate func(string) string
	// inOrder lets several items that look the same pair in order, if both sides have as many.
	inOrder bool
}

// A look is what one likeness sees of an item.
type look struct{ likeness, view string }

// maxLikenesses keeps the cost linear in a list whose items all have other fields.
const maxLikenesses = 64

// pairAlike pairs the free items that look the same, and reports whether any did. Where it is
// unclear which is which, only equal items pair.
func (p *pairing) pairAlike(r round) (paired bool) {
	if len(p.live) == 0 {
		return false
	}
	var looks []look
	renderedBy := map[look][]int{}
	liveBy := map[string]map[string][]int{}
	for i := range p.rendered {
		if p.partners[i] != noIndex {
			continue
		}
		like := r.by(p.rendered, i)
		if like.view == nil {
			continue
		}
		if liveBy[like.name] == nil && len(liveBy) < maxLikenesses {
			liveBy[like.name] = p.freeLiveItems(like, r)
		}
		l := look{like.name, p.view(like, r, p.rendered, i)}
		if renderedBy[l] == nil {
			looks = append(looks, l)
		}
		renderedBy[l] = append(renderedBy[l], i)
	}
	for _, l := range looks {
		free := slices.DeleteFunc(liveBy[l.likeness][l.view], func(j int) bool { return p.taken[j] })
		if p.pairGroup(renderedBy[l], free, r) {
			paired = true
		}
	}
	return paired
}

// pairGroup pairs some rendered and live items that all look the same.
func (p *pairing) pairGroup(rendered, live []int, r round) (paired bool) {
	sameCount := len(rendered) == len(live)
	if r.inOrder && len(live) > 0 && !sameCount {
		p.repeated = true
	}
	orderCounts := r.inOrder || len(live) == 1
	unambiguous := sameCount && orderCounts
	for n := range min(len(rendered), len(live)) {
		if i, j := rendered[n], live[n]; unambiguous || value.Equal(p.rendered[i], p.live[j]) {
			p.join(i, j)
			paired = true
		}
	}
	return paired
}

// view returns what a likeness sees of an item, which is "" if that is all blank.
func (p *pairing) view(like likeness, r round, items []*structpb.Value, i int) string {
	p.call.Checkpoint()
	view := like.view(items, i)
	if view == "" {
		return ""
	}
	return strings.TrimRight(r.translate(view), endOfField)
}

// freeLiveItems returns their positions, by their view.
func (p *pairing) freeLiveItems(like likeness, r round) map[string][]int {
	positions := map[string][]int{}
	for j := range p.live {
		if !p.taken[j] {
			view := p.view(like, r, p.live, j)
			positions[view] = append(positions[view], j)
		}
	}
	return positions
}
