package secrets

import (
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// jsonKeys are the password keys of two JSON documents.
type jsonKeys struct {
	rendered, live []scan.Span
	// partners has the live partner of each rendered one, by its start.
	partners map[int]scan.Span
}

// pairJSON pairs the documents at a place, once. Their lists pair up as those of a
// resource do.
func (x *Index) pairJSON(at *diff.Place) jsonKeys {
	rendered, live := at.Texts()
	keys, seen := x.documents[at]
	if seen || !scan.MayNamePassword(rendered) && !scan.MayNamePassword(live) {
		return keys
	}
	b := at.Budget()
	renderedDoc, spans := parseJSON(b, rendered)
	liveDoc, liveSpans := renderedDoc, spans
	if live != rendered {
		liveDoc, liveSpans = parseJSON(b, live)
	}
	if renderedDoc == nil && liveDoc == nil {
		return keys
	}
	keys.partners = map[int]scan.Span{}
	for _, p := range diff.Values(b, renderedDoc, liveDoc) {
		if !p.Password {
			continue
		}
		key, partner := spans[value.Format(p.Path())], liveSpans[value.Format(p.LivePath())]
		if key.Value, partner.Value = p.Texts(); partner.Value != "" {
			keys.live = append(keys.live, partner)
		}
		if p.Rendered != nil && key.Kind == scan.JSON {
			keys.rendered, keys.partners[key.Start] = append(keys.rendered, key), partner
		}
	}
	byStart := func(a, b scan.Span) int { return a.Start - b.Start }
	slices.SortFunc(keys.rendered, byStart)
	slices.SortFunc(keys.live, byStart)
	x.documents[at] = keys
	return keys
}

func isJSON(b *budget.Budget, s string) bool {
	b.Spend(10 * len(s))
	s = strings.TrimSpace(s)
	return (strings.HasPrefix(s, "{") || strings.HasPrefix(s, "[")) && json.Valid([]byte(s))
}

// parseJSON returns a document, and the inside of each of its strings by path.
func parseJSON(b *budget.Budget, s string) (*structpb.Value, map[string]scan.Span) {
	if !isJSON(b, s) {
		return nil, nil
	}
	values, objects := strings.Count(s, ",")+strings.Count(s, "["), strings.Count(s, "{")
	b.Hold(values*160 + objects*512 + 2*len(s))
	b.Spend((values+objects)*3*budget.Reflection + 60*len(s))
	value.PayForNumbers(b, s)
	doc := &structpb.Value{}
	if doc.UnmarshalJSON([]byte(s)) != nil {
		return nil, nil
	}
	spans := map[string]scan.Span{}
	value.ScanJSON(s, func(p value.Path, start, end int) {
		if s[start] == '"' {
			b.Hold(160 + value.Size(p))
			spans[value.Format(p)] = scan.Span{Start: start + 1, End: end - 1, Kind: scan.JSON, Encoding: scan.JSONEscaped}
		}
	})
	return doc, spans
}
