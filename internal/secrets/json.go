package secrets

import (
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/limits"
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
func (x *Index) pairJSON(at *diff.Node) jsonKeys {
	rendered, live := at.Texts()
	keys, seen := x.documents[at]
	if seen || !scan.MayNamePassword(rendered) && !scan.MayNamePassword(live) {
		return keys
	}
	call := at.Call()
	renderedDoc, spans := parseJSON(call, rendered)
	liveDoc, liveSpans := renderedDoc, spans
	if live != rendered {
		liveDoc, liveSpans = parseJSON(call, live)
	}
	if renderedDoc == nil && liveDoc == nil {
		return keys
	}
	keys.partners = map[int]scan.Span{}
	for _, node := range diff.StringsOf(call, renderedDoc, liveDoc) {
		if !node.IsPassword {
			continue
		}
		key, partner := spans[value.Format(node.Path())], liveSpans[value.Format(node.LivePath())]
		if key.Value, partner.Value = node.Texts(); partner.Value != "" {
			keys.live = append(keys.live, partner)
		}
		if node.Rendered != nil && key.Kind == scan.JSON {
			keys.rendered, keys.partners[key.Start] = append(keys.rendered, key), partner
		}
	}
	byStart := func(a, b scan.Span) int { return a.Start - b.Start }
	slices.SortFunc(keys.rendered, byStart)
	slices.SortFunc(keys.live, byStart)
	x.documents[at] = keys
	return keys
}

func isJSON(s string) bool {
	s = strings.TrimSpace(s)
	return (strings.HasPrefix(s, "{") || strings.HasPrefix(s, "[")) && json.Valid([]byte(s))
}

// parseJSON returns a document, and the inside of each of its strings by path.
func parseJSON(call *limits.Call, s string) (*structpb.Value, map[string]scan.Span) {
	if !isJSON(s) {
		return nil, nil
	}
	spans := map[string]scan.Span{}
	doc := value.ParseJSON(call, s, func(p value.Path, start, end int) {
		if s[start] == '"' {
			spans[value.Format(p)] = scan.Span{Start: start + 1, End: end - 1, Kind: scan.JSON, Encoding: scan.JSONEscaped}
		}
	})
	if doc == nil {
		return nil, nil
	}
	return doc, spans
}
