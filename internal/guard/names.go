package guard

import (
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// A nameFinder finds any of many names in a text. Where two overlap, the longer one counts.
type nameFinder struct {
	matcher *scan.Matcher
	// boundaries tell a name from a part of another word. A name with none only hides shorter ones.
	boundaries map[string]boundary
}

type boundary func(text string, at scan.Span) bool

func newNameFinder(call *limits.Call) *nameFinder {
	return &nameFinder{matcher: scan.NewMatcher(call), boundaries: map[string]boundary{}}
}

func (f *nameFinder) add(name string, isWhole boundary) {
	if name != "" && f.boundaries[name] == nil {
		f.matcher.AddRaw(name)
		f.boundaries[name] = isWhole
	}
}

// hide adds a name that is not looked for, so that orders is not found in the live orders-v2.
func (f *nameFinder) hide(name string) { f.add(name, nil) }

func (f *nameFinder) in(text string) (names []string) {
	stands := func(at scan.Span) bool {
		if isWhole := f.boundaries[at.Value]; isWhole != nil {
			return isWhole(text, at)
		}
		return scan.Whole(text, at)
	}
	for _, at := range f.matcher.Find(text, stands) {
		if f.boundaries[at.Value] != nil {
			names = append(names, at.Value)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// newlyIn returns the names that a rendered text has, and its live one has not.
func (f *nameFinder) newlyIn(rendered, live string) []string {
	names := f.in(rendered)
	if len(names) == 0 {
		return nil
	}
	before := f.in(live)
	return slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(before, name)
		return found
	})
}

// boundaryOf returns how a rendered part of an address is found in other strings. A short word, such
// as US or app, is in many other words and names by chance.
func boundaryOf(text string, guard finding.Guard) boundary {
	const shortWord = 6
	switch {
	case len(text) < shortWord && !hasDigit(text):
		return isWholeName
	case guard == finding.Region && hasDigit(text):
		return isRegionOrZone
	}
	return scan.Whole
}

// isRegionOrZone finds eu-west-1 in logs-eu-west-1 and in eu-west-1a, but not in eu-west-10.
func isRegionOrZone(text string, at scan.Span) bool {
	if at.End < len(text) && 'a' <= text[at.End] && text[at.End] <= 'f' {
		at.End++
	}
	return scan.Whole(text, at)
}

// isWholeName finds data in data.shop.svc and in arn:aws:s3:::data/*, but not in data-2.
func isWholeName(text string, at scan.Span) bool {
	continuesBefore := at.Start > 0 && text[at.Start-1] == '-'
	continuesAfter := at.End < len(text) && text[at.End] == '-'
	return scan.Whole(text, at) && !continuesBefore && !continuesAfter
}

// namesOf returns what other resources may call a resource's existing or rendered object.
func namesOf(r *resource.Resource, o resource.Object) []string {
	names := []string{
		o.Name(),
		o.Manifest().Name(),
		o.Annotation(externalNameKey),
		o.Text("status", "atProvider", "id"),
		o.Text("status", "atProvider", "arn"),
		r.SecretMadeBy(o).Name,
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// allNamesOf adds the names that lead nowhere if a resource is not created. Those do not tie drops
// together, since unrelated kinds often have the same name in their parameters.
func allNamesOf(r *resource.Resource, o resource.Object) []string {
	more := []string{o.ConnectionSecret().Name, o.Text("spec", "forProvider", "name")}
	return append(namesOf(r, o), slices.DeleteFunc(more, func(name string) bool { return name == "" })...)
}
