package guard

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// waiting holds what names a waiting value: the rendered value of a part that waits, or the name
// of a resource that is not created. A string that newly has one stays as it is live. A new
// resource with such a string is not created, and then its own name waits too.
type waiting struct {
	*Guards

	// newlyNaming has the strings that newly name each value which may come to wait. It is made on first use.
	newlyNaming map[string][]*diff.Node
	// taken has the names of live resources, which wait for nothing.
	taken map[takenName]bool
	// selectors are those of the new resources.
	selectors selectors

	// notCreated has the new resources that wait. One whose key is live as another kind cannot just
	// be left out, so Deletions holds the old one for it.
	notCreated map[*resource.Resource]bool
	// strings are those that stay, each with the guard that it waits for.
	strings []waitingString
	// kept has the live values that stay in the place of rendered ones. What they name must stay too.
	kept []keptValue
}

type takenName struct {
	kinds kinds
	name  string
}

type keptValue struct {
	resource string
	value    *structpb.Value
}

type waitingString struct {
	node  *diff.Node
	guard finding.Guard
}

func newWaiting(g *Guards) *waiting {
	return &waiting{Guards: g, notCreated: map[*resource.Resource]bool{}}
}

// HoldWhatWaitsForAddresses holds what was rendered for an address that waits.
func (g *Guards) HoldWhatWaitsForAddresses() {
	if len(g.addresses.all) == 0 {
		return
	}
	for _, t := range g.diff.Composed {
		g.holdOtherContent(t)
	}
	for _, part := range g.addresses.all {
		if part.verdict.Outcome.Waits() && isInReference(part.change.Path) {
			g.waiting.kept = append(g.waiting.kept, keptValue{part.change.Resource, part.change.Live})
		}
		for _, text := range part.waitingValues() {
			g.waiting.spread(text, part.guard())
		}
	}
	// An account's name, such as default, is too common a word to look for in strings.
	destinations := g.addresses.waitingDestinations()
	for _, t := range g.diff.Composed {
		if len(destinations) > 0 && isCreated(t.Resource) && isBoundFor(t.Rendered, destinations) {
			g.waiting.withhold(t.Resource, finding.Profile, "it is not created while another resource's move to its account or place waits")
		}
	}
}

// waitingValues returns the spellings of the rendered value, if that waits and other strings may have it.
func (p *addressPart) waitingValues() []string {
	switch {
	case !p.Quoted || !p.verdict.Outcome.Waits() || p.rendered() == "":
		return nil
	case p.guard() == finding.Region:
		return []string{p.rendered(), normalRegion(p.rendered())}
	}
	return []string{p.rendered()}
}

func (a *Addresses) findWaitingValues() *nameFinder {
	finder := newNameFinder(a.set.Call())
	for _, part := range a.all {
		for _, text := range part.waitingValues() {
			finder.add(text, boundaryOf(text, part.guard()))
			finder.hide(part.live())
		}
		if part.guard() == finding.ExternalName && part.verdict.Outcome == finding.Allowed {
			finder.hide(part.rendered())
		}
	}
	return finder
}

// isCreated reports whether the render makes a new external resource or object. What has a
// predecessor is not new, and a Secret that generate adds is not the render's.
func isCreated(r *resource.Resource) bool {
	return r.IsNew() && !r.HasStandIn && !r.AddedByGenerate && !r.OnlyGeneratedKeysStay
}

// withhold keeps a new resource from being created.
func (w *waiting) withhold(r *resource.Resource, guard finding.Guard, why string) {
	if w.notCreated[r] {
		return
	}
	w.notCreated[r] = true
	if r.Observed == nil {
		f := finding.Finding{Resource: r.Key, Guard: guard, Outcome: finding.Held, Note: why}
		w.edits.Add(edit.Edit{Action: edit.Withhold, Resource: r, Findings: []finding.Finding{f}})
	}

	w.index()
	for _, name := range allNamesOf(r, r.Rendered) {
		if !w.taken[takenName{kindsOf(r.Rendered), name}] {
			w.spread(name, finding.Deletion)
		}
	}
	for _, selecting := range w.selectors.takeThoseOf(r) {
		w.withhold(selecting, finding.Deletion, "it is not created, because it may select something that waits")
	}
}

// spread holds the strings that newly name a value.
func (w *waiting) spread(name string, guard finding.Guard) {
	w.index()
	nodes := w.newlyNaming[name]
	delete(w.newlyNaming, name)

	for _, node := range nodes {
		r := node.Resource
		switch {
		case w.edits.StaysAsLive(r) || !w.followsAt(node, guard):
		case isCreated(r):
			w.withhold(r, guard, "it is not created, because it names something that waits")
		case !r.IsNew() || r.IsComposite:
			w.holdString(node, guard)
		}
	}
}

// index reads each changed string once, for all the names that may come to wait.
func (w *waiting) index() {
	if w.newlyNaming != nil {
		return
	}
	w.newlyNaming, w.taken = map[string][]*diff.Node{}, map[takenName]bool{}
	w.selectors = findSelectors(w.diff.Set)
	values, names := w.addresses.findWaitingValues(), newNameFinder(w.diff.Set.Call())
	for _, t := range w.diff.Composed {
		for _, name := range allNamesOf(t.Resource, t.Existing()) {
			w.taken[takenName{kindsOf(t.Existing()), name}] = true
		}
		if isCreated(t.Resource) {
			for _, name := range allNamesOf(t.Resource, t.Rendered) {
				names.add(name, isWholeName)
			}
		}
	}

	for _, t := range w.diff.All {
		for _, node := range t.Strings {
			rendered, live := node.Texts()
			if rendered == live || !mayName(node) || w.edits.Edited(node) {
				continue
			}
			for _, name := range slices.Concat(values.newlyIn(rendered, live), names.newlyIn(rendered, live)) {
				w.newlyNaming[name] = append(w.newlyNaming[name], node)
			}
		}
	}
}

func mayName(node *diff.Node) bool {
	saysWhatItIs := slices.Contains([]string{"apiVersion", "kind", resource.AnnotationKey}, node.Name)
	return !saysWhatItIs && !node.IsPassword
}

// holdString keeps a string as it is live. It keeps all of the resource if the rest cannot do without the string.
func (w *waiting) holdString(node *diff.Node, guard finding.Guard) {
	r := node.Resource
	if !r.IsComposite && (!standsAlone(node) || w.addresses.of[r].movesFreely()) {
		w.holdWhole(w.diff.TreeOf(r), node.Remark(guard, finding.Held, "all of the resource stays as it is live, because this names something that waits"))
		return
	}
	w.strings = append(w.strings, waitingString{node, guard})
	w.kept = append(w.kept, keptValue{r.Key, node.Live})
	w.edits.Add(edit.Edit{Action: edit.Defer, Node: node})
}

// holdWhole keeps all of a rendered resource as it is live.
func (w *waiting) holdWhole(t *diff.Tree, why finding.Finding) {
	w.kept = append(w.kept, keptValue{t.Key, structpb.NewStructValue(t.Live.Body)})
	w.putBack(t, why)
}

// standsAlone reports whether a string can stay as it is live while what is around it changes. That is
// so if it has a live value, and of a new field that replaces nothing. It is not so of these:
//
//	live                     rendered
//	[serve]                  [serve, --region, eu-west-1]
//	{bucket: logs}           {bucketRef: {name: audit}}
//	{REGION: us-east-1}      {AWS_REGION: eu-west-1}
func standsAlone(node *diff.Node) bool {
	parent := node.Parent
	switch {
	case node.Live != nil:
		return true
	case node.IsItem():
		return false
	case node.InMetadataOrStatus:
		return !parent.IsItem()
	case parent.Live == nil || parent.IsIndivisible():
		return false
	}
	for name := range value.Fields(parent.Live) {
		if value.Fields(parent.Rendered)[name] == nil && parent.At(name).ComposerOwns() {
			return false
		}
	}
	return true
}

// keepStrings keeps the deferred strings. It reports none that has its live value by now.
func (w *waiting) keepStrings() {
	for _, s := range w.strings {
		if w.edits.StaysAsLive(s.node.Resource) || value.Equal(w.edits.Result(s.node), w.edits.Live(s.node)) {
			continue
		}
		held := s.node.Remark(s.guard, finding.Held, "it stays as it is live, because it names something that waits")
		w.edits.Add(edit.Edit{Action: edit.Keep, Node: s.node, Findings: []finding.Finding{held}})
	}
}
