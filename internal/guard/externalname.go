package guard

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const (
	externalNameKey = meta.AnnotationKeyExternalName

	abandoned = "the old resource is abandoned"
)

var externalNamePath = resource.AnnotationPath(externalNameKey)

// ExternalNames keeps each resource pointing at the same external resource.
func ExternalNames(set *resource.Set, log *finding.Log) {
	for _, r := range set.Composed {
		if !r.Rendered.Exists() {
			continue
		}
		if !r.PutBack {
			keepExternalName(r, log)
		}
		// The observed resource may be stale, and a forced apply would put this
		// name on top of the ID that the provider has stored since.
		if rules.Edits(r.ExternalName) && r.Rendered.Annotation(externalNameKey) != "" && r.Live.Managed() && !r.Live.Settled() {
			r.Pin()
		}
	}
}

func keepExternalName(r *resource.Resource, log *finding.Log) {
	rendered, live := value.Get(r.Rendered.Body, externalNamePath), r.Live.Annotation(externalNameKey)
	change := finding.Change{
		Guard: finding.ExternalName, Resource: r.Key, Path: externalNamePath, Policy: r.ExternalName, Target: allow.ExternalName,
		Rendered: rendered, Live: structpb.NewStringValue(live), Effect: abandoned,
	}
	if live == "" {
		if value.Blank(rendered) {
			nameFromID(r, change, log)
		}
		return
	}

	theirs := r.Live.AnnotatedByOthers(externalNameKey)
	keep := rules.Edits(r.ExternalName)
	if name, _ := value.Scalar(rendered); name != live && (rendered != nil || !theirs) {
		change.Routine, change.Harmless = theirs, r.Retargetable()
		if theirs {
			change.Why = "the provider chose the name"
		}
		keep = log.Decide(change)
		r.HeldInPlace = r.HeldInPlace || keep && !theirs && !value.Blank(rendered)
	}
	switch {
	case keep && !theirs:
		r.Rendered.SetText(externalNamePath, live)
	case keep, value.Blank(rendered) && rules.Edits(r.ExternalName):
		// An apply leaves alone what it omits and another manager owns.
		r.Rendered.RemoveAnnotation(externalNameKey)
	}
}

// nameFromID handles a resource that has no name, live or rendered.
func nameFromID(r *resource.Resource, change finding.Change, log *finding.Log) {
	if rules.Edits(r.ExternalName) {
		r.Rendered.RemoveAnnotation(externalNameKey)
	}
	change.Live = value.Get(r.Live.Body, r.ExternalNameFrom)
	id, ok := value.Scalar(change.Live)
	if !ok || value.BlankText(id) {
		return
	}
	change.Effect = "a provider that restarts creates the resource again"
	change.Why = "taken from " + value.Format(r.ExternalNameFrom) + "; if that is not this kind's external name, set externalNameFrom"
	if log.Decide(change) {
		r.Rendered.SetText(externalNamePath, id)
	}
}
