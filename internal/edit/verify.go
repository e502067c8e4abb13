package edit

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Verify checks the function's own work, and not what the template wrote:
//
//   - Each edit gives a live value, a record or a substitution within its reach.
//   - No finding quotes a node that is secret.
//   - A resource with no edit is the very one that was rendered. Code that changed the request in
//     place would get past this, and is left to TestRequestDoesNotChange.
//   - Each resource whose edits depend on what was observed is pinned.
func (l *List) Verify(desired *fnv1.State, audit bool) error {
	for _, e := range l.edits {
		l.set.Call().Checkpoint()
		if fault := l.faultOf(e); fault != "" {
			return internalError("an edit"+e.where(), fault)
		}
	}
	edits := l.applied(audit)
	if key, found := l.changedWithoutEdit(desired, edits); found {
		return internalError(key, "has changed without an edit")
	}
	for _, e := range edits {
		if e.needsPin() && !isPinned(e.Resource, desired) {
			return internalError("an edit"+e.where(), "depends on the observed state, but is not pinned")
		}
	}
	return nil
}

func internalError(subject, fault string) error {
	return errors.Errorf("internal error: %s %s; please report it", subject, fault)
}

func (e *Edit) where() string {
	switch {
	case e.Node != nil:
		return " at " + e.Resource.Key + " " + value.Format(e.Node.Path())
	case e.Resource != nil:
		return " of " + e.Resource.Key
	}
	return ""
}

// faultOf says what is wrong with an edit, or returns "".
func (l *List) faultOf(e *Edit) string {
	switch {
	case e.Node != nil && slices.ContainsFunc(e.Findings, e.quotesSecret):
		return "would print a secret"
	case e.Action != Substitute && e.Action != RotateLive:
		if !l.isSound(e) {
			return "is not one that its action permits"
		}
	case !e.withinReach():
		return "would put a secret beyond its reach"
	}
	return ""
}

var recordPaths = []value.Path{
	resource.AnnotationPath(resource.AnnotationRotated),
	resource.AnnotationPath(resource.AnnotationSeen),
	resource.AnnotationPath(resource.AnnotationSpent),
	resource.AnnotationPath(resource.AnnotationAdopted),
	resource.AnnotationPath(resource.AnnotationReleased),
	resource.AnnotationPath(resource.AnnotationAdoptFrom),
	resource.AnnotationPath(resource.AnnotationHandOverTo),
	resource.PausedPath,
	resource.ManagementPoliciesPath,
	resource.DeletionPolicyPath,
	resource.OwnersPath,
}

func (l *List) isSound(e *Edit) bool {
	r := e.Resource
	switch e.Action {
	case Keep:
		return !e.Node.Displaced
	case Omit:
		return e.Node.Name == meta.AnnotationKeyExternalName
	case Borrow:
		return e.borrowsFromSource()
	case Record:
		return slices.ContainsFunc(recordPaths, func(p value.Path) bool { return slices.Equal(p, e.Path) })
	case PutBack:
		if r.Dropped() || r.OnlyGeneratedKeysStay {
			return true
		}
		return !r.IsNew() && finding.Waiting(e.Findings) // No render is discarded silently.
	case Withhold, Await:
		return !r.Existing().Exists() || r.HasStandIn // Otherwise it would be deleted.
	case Compose:
		return resource.IsUsageKey(r.Key)
	case SetNotReady, PinStatus:
		return r.IsComposite
	case move:
		return e.Source.Exists()
	case supply:
		rendered := resource.Object{Body: l.set.Render().GetResources()[r.Key].GetResource()}
		return !rendered.Exists() || rendered.GroupKind() != r.Rendered.GroupKind()
	case name:
		return r.IsNew() || r.AddedByGenerate
	default:
		return true
	}
}

// borrowsFromSource accepts a number for a string of the same digits, and the other way round.
func (e *Edit) borrowsFromSource() bool {
	source := value.Get(e.Source.Body, e.Path)
	if text, scalar := value.Scalar(source); scalar {
		borrowed, _ := value.Scalar(e.Value)
		return text == borrowed
	}
	return value.Equal(source, e.Value)
}

// quotesSecret reports whether a finding has the value of a secret node: the edit's own, or
// the one that names its item in the entry that is offered.
func (e *Edit) quotesSecret(f finding.Finding) bool {
	if name := e.Node.DroppedName(); name != nil {
		byName := "[" + name.Name + "=" + value.Text(name.Live) + "]"
		if strings.Contains(f.Allow, byName) && name.Hidden() {
			return true
		}
	}
	quotes := f.Live.IsLiteral() || f.Rendered.IsLiteral()
	return quotes && e.Node.Hidden()
}

// changedWithoutEdit returns a key whose resource is not the very one that was rendered. Apply
// copies only what it changes, so that is the work of some other code.
func (l *List) changedWithoutEdit(desired *fnv1.State, edits []*Edit) (key string, found bool) {
	render := l.set.Render()
	edited, xrEdited := map[string]bool{}, false
	for _, e := range edits {
		if e.Resource.IsComposite {
			xrEdited = true
			continue
		}
		for _, key := range e.Resource.Keys() {
			edited[key] = true
		}
	}
	if !xrEdited && desired.GetComposite() != render.GetComposite() {
		return resource.CompositeKey, true
	}
	for _, side := range []*fnv1.State{render, desired} {
		for key := range side.GetResources() {
			if !edited[key] && desired.GetResources()[key] != render.GetResources()[key] {
				return key, true
			}
		}
	}
	return "", false
}

func isPinned(r *resource.Resource, desired *fnv1.State) bool {
	for _, key := range r.Keys() {
		written := desired.GetResources()[key]
		version := pinOf(r, written)
		if version != nil && !value.Equal(version, value.Get(written.GetResource(), resource.VersionPath)) {
			return false
		}
	}
	return true
}
