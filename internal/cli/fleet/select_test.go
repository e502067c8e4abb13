package fleet

import (
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

func object(t *testing.T, fields string) resource.Object {
	t.Helper()
	docs, err := manifest.Read(manifest.Stdin, strings.NewReader("{apiVersion: a/v1, kind: A, "+fields+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return docs[0].Object
}

func TestLeavesOut(t *testing.T) {
	const (
		ours      = "compositionRef: {name: new}, "
		automatic = ours + "compositionUpdatePolicy: Automatic, "
		stable    = "{matchLabels: {channel: stable}}"
	)
	composition := manifest.Composition{Document: manifest.Document{Object: object(t, "metadata: {name: new, labels: {channel: dev}}")}}
	for name, tc := range map[string]struct{ xr, metadata, xrd, want string }{
		"Ours":              {xr: ours},
		"Another":           {xr: "compositionRef: {name: old}", want: "It uses the Composition old"},
		"Deleting":          {xr: ours, metadata: "deletionTimestamp: '2026-01-01T00:00:00Z'", want: "It is being deleted"},
		"Enforced":          {xr: "compositionRef: {name: old}", xrd: "enforcedCompositionRef: {name: new}"},
		"AnotherEnforced":   {xr: ours, xrd: "enforcedCompositionRef: {name: old}", want: "It uses the Composition old"},
		"AnotherByDefault":  {xrd: "defaultCompositionRef: {name: old}", want: "It uses the Composition old"},
		"SelectorIsFirst":   {xr: "compositionSelector: {matchLabels: {channel: dev}}", xrd: "defaultCompositionRef: {name: old}"},
		"SelectsAnother":    {xr: "compositionSelector: " + stable, want: "It selects a Composition with the labels channel=stable"},
		"HasSelectedBefore": {xr: ours + "compositionSelector: " + stable},

		"Pinned":             {xr: ours + "compositionUpdatePolicy: Manual, compositionRevisionRef: {name: new-1}", want: "It is pinned to the revision new-1"},
		"NotPinnedYet":       {xr: ours + "compositionUpdatePolicy: Manual"},
		"OurChannel":         {xr: automatic + "compositionRevisionSelector: {matchLabels: {channel: dev, crossplane.io/composition-name: new}}"},
		"AnotherChannel":     {xr: automatic + "compositionRevisionSelector: " + stable, want: "It selects a revision with the labels channel=stable"},
		"ChannelHasNoPolicy": {xr: ours + "compositionRevisionSelector: " + stable},
		"DefaultChannel":     {xr: automatic, xrd: "defaultCompositionRevisionSelector: " + stable, want: "It selects a revision with the labels channel=stable"},
		"DefaultCameLater":   {xr: automatic + "compositionRevisionRef: {name: new-1}", xrd: "defaultCompositionRevisionSelector: " + stable},
	} {
		p := &planner{Options: Options{Composition: composition}}
		xrd := definition{Definition: manifest.Definition{Object: object(t, "spec: {"+tc.xrd+"}")}}
		for _, spec := range []string{tc.xr, "crossplane: {" + tc.xr + "}"} {
			if got, behind := p.leavesOut(subject{xr: object(t, "metadata: {"+tc.metadata+"}, spec: {"+spec+"}"), xrd: xrd}); got != tc.want || behind != strings.Contains(tc.want, "revision") {
				t.Errorf("%s, with the spec {%s}: want %q, got %q, %v", name, spec, tc.want, got, behind)
			}
		}
	}
}
