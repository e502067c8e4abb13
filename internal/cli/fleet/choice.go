package fleet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	labelCompositionName = "crossplane.io/composition-name"

	kindComposition = "Composition"
	kindRevision    = "CompositionRevision"
)

// A choice is how an XR, with its XRD, chooses what renders it.
type choice struct {
	// composition is a name. Without one, the labels select.
	composition       string
	compositionLabels labels.Set
	// pinned is the name of a revision. Without one, the latest with the labels is taken.
	pinned         string
	revisionLabels labels.Set
}

func choiceOf(s subject) (c choice) {
	c.composition = cmp.Or(s.xrd.Text("spec", "enforcedCompositionRef", "name"), nameIn(s.xr, "compositionRef"))
	selector := s.xr.CrossplaneField("compositionSelector")
	if c.compositionLabels = matchLabels(selector); selector == nil {
		c.composition = cmp.Or(c.composition, s.xrd.Text("spec", "defaultCompositionRef", "name"))
	}

	revision, revisions := nameIn(s.xr, "compositionRevisionRef"), s.xr.CrossplaneField("compositionRevisionSelector")
	if revision == "" {
		revisions = cmp.Or(revisions, s.xrd.At("spec", "defaultCompositionRevisionSelector"))
	}
	switch s.xr.CrossplaneField("compositionUpdatePolicy").GetStringValue() {
	case "Manual":
		c.pinned = revision
	case "Automatic":
		c.revisionLabels = matchLabels(revisions)
	}
	return c
}

// nameIn returns the name in one of Crossplane's references.
func nameIn(xr resource.Object, field string) string {
	return value.Fields(xr.CrossplaneField(field))["name"].GetStringValue()
}

func matchLabels(selector *structpb.Value) labels.Set {
	return value.Texts(value.Fields(selector)["matchLabels"])
}

// liveChoice returns the Composition or the revision in the cluster that Crossplane would render an XR with.
func (p *planner) liveChoice(ctx context.Context, s subject) (found manifest.Composition, err error) {
	c := choiceOf(s)
	if c.pinned != "" {
		return p.mustGetComposition(ctx, kindRevision, c.pinned)
	}
	if c.composition == "" {
		if c.composition, err = p.selectComposition(ctx, s, c.compositionLabels); err != nil {
			return found, err
		}
	}
	if len(c.revisionLabels) == 0 {
		return p.mustGetComposition(ctx, kindComposition, c.composition)
	}

	revisions, err := p.list(ctx, compositionRef(kindRevision, ""), labels.Merge(c.revisionLabels, labels.Set{labelCompositionName: c.composition}))
	if err != nil || revisions == nil {
		return found, cmp.Or(err, errors.Errorf("no revision of the Composition %s has the labels %s", c.composition, c.revisionLabels))
	}
	return asComposition(slices.MaxFunc(revisions, func(a, b resource.Object) int {
		return cmp.Compare(a.At("spec", "revision").GetNumberValue(), b.At("spec", "revision").GetNumberValue())
	})), nil
}

func (p *planner) selectComposition(ctx context.Context, s subject, match labels.Set) (name string, err error) {
	all, err := p.list(ctx, compositionRef(kindComposition, ""), match)
	if err != nil {
		return "", err
	}
	var names []string
	for _, c := range all {
		if asComposition(c).Composes().GroupKind() == s.xr.GroupKind() {
			names = append(names, c.Name())
		}
	}
	if len(names) != 1 { // Among several, Crossplane would draw one.
		return "", errors.Errorf("it names no Composition, and %d would fit", len(names))
	}
	return names[0], nil
}

func (p *planner) mustGetComposition(ctx context.Context, kind, name string) (manifest.Composition, error) {
	c, err := p.getComposition(ctx, kind, name)
	if err == nil && !c.Exists() {
		return c, errors.Errorf("the cluster has no %s %s", kind, name)
	}
	return c, err
}

// getComposition returns a Composition or a revision, which does not exist if the cluster lacks it.
func (p *planner) getComposition(ctx context.Context, kind, name string) (manifest.Composition, error) {
	if name == "" {
		return manifest.Composition{}, nil
	}
	o, err := p.get(ctx, compositionRef(kind, name))
	return asComposition(o), err
}

func compositionRef(kind, name string) resource.Ref {
	return resource.Ref{APIVersion: "apiextensions.crossplane.io/v1", Kind: kind, Name: name}
}

func asComposition(o resource.Object) manifest.Composition {
	return manifest.Composition{Document: manifest.Document{Object: o, Location: fmt.Sprint(o.Text("kind"), " ", o.Name())}}
}
