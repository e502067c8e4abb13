package guard

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
)

// WithoutHeld is how the diff pairs list items that are named for a part that stays, such as
// subnet-us-east-1 and subnet-eu-west-1. It takes both regions out of a text, and puts any other
// live value for the rendered one. It leaves the texts of a resource that may move to another
// region, since its items are new ones.
func (a *Addresses) WithoutHeld(r *resource.Resource, text string) string {
	if len(a.all) == 0 || a.of[r].moves(finding.Region) {
		return text
	}
	if a.pairing == nil {
		a.pairing = a.findHeldTexts()
	}
	return a.pairing.replace(r.Call(), text)
}

// heldTexts is a strings.Replacer that can stop.
type heldTexts struct {
	matcher *scan.Matcher
	with    map[string]string
}

func (a *Addresses) findHeldTexts() *heldTexts {
	with := map[string]string{}
	for _, part := range a.all {
		rendered, live := part.change.Rendered.GetStringValue(), part.live()
		switch {
		case !part.Quoted || !part.stays():
		case part.guard() == finding.Region:
			for _, text := range []string{rendered, live, normalRegion(rendered), normalRegion(live)} {
				with[text] = ""
			}
		case part.rendered() != "":
			with[rendered], with[live] = live, live
		}
	}
	delete(with, "")

	held := &heldTexts{matcher: scan.NewMatcher(a.set.Call()), with: with}
	for text := range with {
		held.matcher.AddRaw(text)
	}
	return held
}

func (h *heldTexts) replace(call *limits.Call, text string) string {
	matches := h.matcher.Find(text, func(scan.Span) bool { return true })
	splices, added := make([]scan.Splice, len(matches)), 0
	for i, old := range matches {
		added += len(h.with[old.Value])
		if added > limits.StringBytes {
			call.Stop(errors.Errorf("%s: a list item would have a string of more than %d MiB with the live external names in it. Make it smaller", call.Subject(), limits.StringBytes>>20))
		}
		splices[i] = scan.Splice{Start: old.Start, End: old.End, With: []string{h.with[old.Value]}}
	}
	return scan.ApplySplices(text, splices)
}
