package secrets

import (
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// know adds a whole value to the known secrets, also as a template would trim it.
func (x *Index) know(secret string) {
	x.known.Add(secret)
	x.known.Add(strings.TrimSpace(secret))
}

// findOutside learns the secrets that no composed resource need hold.
func (x *Index) findOutside() {
	add := func(secret string) {
		x.outside = append(x.outside, secret)
		x.know(secret)
	}
	inside := func(v *structpb.Value) {
		tree := diff.CompareValues(x.call, nil, v)
		for _, digits := range tree.NumericPasswords {
			add(digits)
		}
		for _, node := range tree.Strings {
			_, text := node.Texts()
			if node.IsPasswordOrToken(text) || node.InSecret {
				add(text)
			}
			for _, span := range x.positions(node, text) {
				add(span.Value)
			}
			for _, span := range x.pairJSON(node).live {
				add(span.Value)
			}
		}
	}
	x.call.At("the XR's spec")
	inside(x.diff.Set.XR.Live.At("spec"))
	resource.EachRequired(x.req, func(_ string, r *fnv1.Resource) {
		x.call.At("the required resources")
		// As a manifest, a Secret is decoded.
		inside(structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{"manifest": structpb.NewStructValue(r.GetResource())}}))
		for _, detail := range r.GetConnectionDetails() {
			add(string(detail))
		}
	})
	for _, c := range x.req.GetCredentials() {
		for _, data := range c.GetCredentialData().GetData() {
			add(string(data))
		}
	}
	for _, r := range x.diff.Set.WithXR() {
		for key, detail := range r.Observed.GetConnectionDetails() {
			if scan.IsPasswordName(key) {
				x.know(value.NonBlank(string(detail)))
			}
		}
	}
	slices.Sort(x.outside)
	x.outside = slices.Compact(x.outside)
}

// ContainsSecret reports whether a text, though its place is not secret, has a password
// position or a known secret in any usual encoding. That is the second half of law 4.
func (x *Index) ContainsSecret(s string) bool {
	// A very short secret inside a word is chance, and shows nothing.
	shows := func(match scan.Span) bool {
		return len(match.Value) >= 6 || match.End-match.Start == len(s) || len(match.Value) >= 3 && scan.Whole(s, match)
	}
	holds, seen := x.holds[s]
	if !seen {
		holds = len(x.known.Find(s, shows)) > 0 || len(scan.Positions(s, x.known)) > 0 || x.inJSON(s) || slices.ContainsFunc(scan.Readings(s), x.ContainsSecret)
		x.holds[s] = holds
	}
	return holds
}

// inJSON reports whether a text is a JSON document with a secret, which may be in a
// document inside one of its strings.
func (x *Index) inJSON(s string) bool {
	doc, _ := parseJSON(x.call, s)
	return doc != nil && slices.ContainsFunc(diff.StringsOf(x.call, nil, doc), func(node *diff.Node) bool {
		_, text := node.Texts()
		return node.IsPassword || x.ContainsSecret(text)
	})
}
