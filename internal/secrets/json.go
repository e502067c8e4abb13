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

// pairJSON returns the password keys of two JSON documents, and adds the live
// partner of each rendered one. Their lists pair up as those of a resource do.
func pairJSON(b *budget.Budget, rendered, live string, partners map[int]scan.Span) (keys, liveKeys []scan.Span) {
	// A key can be spelled with escapes.
	if !slices.ContainsFunc([]string{rendered, live}, func(s string) bool { return scan.MayHoldPassword(s) || strings.Contains(s, `\u`) }) {
		return nil, nil
	}
	renderedDoc, spans := parseJSON(b, rendered)
	liveDoc, liveSpans := parseJSON(b, live)
	if renderedDoc == nil && liveDoc == nil {
		return nil, nil
	}
	for _, p := range diff.Values(b, renderedDoc, liveDoc) {
		if !p.Password {
			continue
		}
		key, partner := spans[value.Format(p.Path())], liveSpans[value.Format(p.LivePath())]
		if key.Value, partner.Value = p.Texts(); partner.Value != "" {
			liveKeys = append(liveKeys, partner)
		}
		if p.Rendered != nil && key.Kind == scan.JSON {
			keys, partners[key.Start] = append(keys, key), partner
		}
	}
	byStart := func(a, b scan.Span) int { return a.Start - b.Start }
	slices.SortFunc(keys, byStart)
	slices.SortFunc(liveKeys, byStart)
	return keys, liveKeys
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
	b.Spend((values+objects)*3*budget.Reflection + 30*len(s))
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
