package adopt

import (
	"maps"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// setStandIn makes a predecessor stand in for a resource's live object, and records that.
func (a *adopter) setStandIn(r *resource.Resource, old resource.Object, record resource.Adoption) {
	standIn := resource.Object{Body: &structpb.Struct{}}
	if !old.IsManagedResource() || !old.NeverCreated() {
		standIn = contentOf(old, r.Rendered)
		record.ExternalName = old.Annotation(meta.AnnotationKeyExternalName)
	}
	if record.Imported {
		// It may be somebody else's, so the guards must see a render that takes control of it.
		standIn.Body = value.With(standIn.Body, resource.ManagementPoliciesPath, texts(observeOnly))
	}
	if r.Rendered.IsSecret() {
		record.ExternalName = "" // It is that of an Object around the old one.
	}
	standIn.SetText(value.Keys("apiVersion"), r.Rendered.Text("apiVersion"))
	standIn.SetText(value.Keys("kind"), r.Rendered.Text("kind"))
	for key, text := range map[string]string{
		meta.AnnotationKeyExternalName: record.ExternalName,
		resource.AnnotationAdopted:     resource.Seal(record),
		resource.AnnotationRotated:     old.Annotation(resource.AnnotationRotated),
		resource.AnnotationSeen:        old.Annotation(resource.AnnotationSeen),
	} {
		if text != "" {
			standIn.SetText(resource.AnnotationPath(key), text)
		}
	}
	// Entries that are left from the predecessor's time must not undo what is adopted.
	if older := a.policy.SpentAfter(policy.Spent{}, policy.Write{Resource: r.Key, IsNewUnderKey: true}); !older.IsEmpty() {
		standIn.SetText(resource.AnnotationPath(resource.AnnotationSpent), resource.Seal(older))
	}
	a.set.SetStandIn(r, standIn)
	a.writeAdoption(r, record)
}

// contentOf returns a copy of an object in the shape of the rendered one, without its metadata,
// its status or its policies. Only a Secret comes in two shapes.
func contentOf(old, rendered resource.Object) resource.Object {
	content := resource.Object{Body: &structpb.Struct{}}
	if rendered.IsSecret() {
		old = old.Content()
	} else if old.IsSecret() {
		value.Set(content.Body, value.Keys("spec", "forProvider", "manifest"), structpb.NewStructValue(old.Body))
		return content
	}
	content.Body.Fields = maps.Clone(old.Body.GetFields())
	delete(content.Body.GetFields(), "metadata")
	delete(content.Body.GetFields(), "status")
	if spec := maps.Clone(value.Fields(old.At("spec"))); spec != nil {
		delete(spec, "managementPolicies")
		delete(spec, "deletionPolicy")
		content.Body.Fields["spec"] = structpb.NewStructValue(&structpb.Struct{Fields: spec})
	}
	return content
}

func (a *adopter) writeAdoption(r *resource.Resource, record resource.Adoption) {
	if record != (resource.Adoption{}) {
		a.annotate(r, resource.AnnotationAdopted, resource.Seal(record))
	}
	if record.Pending {
		a.annotate(r, meta.AnnotationKeyReconciliationPaused, "true")
	}
}

// carryAdoption keeps the record of an observed resource, which an apply would remove, and
// lifts its pause when that is due.
func (a *adopter) carryAdoption(r *resource.Resource) {
	record, damaged := r.Live.Adoption()
	if damaged {
		for _, key := range [...]string{resource.AnnotationAdopted, meta.AnnotationKeyReconciliationPaused} {
			if text := r.Live.Annotation(key); text != "" {
				a.annotate(r, key, text)
			}
		}
		a.edits.Report(note(r.Key, finding.Risk, "its annotation %s is damaged, so it keeps its external name, and a pause if it has one. "+
			"Check that nothing else manages the external resource, then remove that annotation", resource.AnnotationAdopted))
		return
	}
	// A tenant may be able to write the annotations of a nested XR, which is never pending.
	record.Pending = record.Pending && r.Live.IsManagedResource()
	if record.Pending {
		record.Pending = a.staysPaused(r, record.From)
	}
	a.writeAdoption(r, record)

	// A nested XR adopts for as long as its parent does.
	parentAdopts := a.from.present || a.groupMoves[r] != nil
	if old := r.Live.Annotation(resource.AnnotationAdoptFrom); parentAdopts && old == record.From.String() {
		a.annotate(r, resource.AnnotationAdoptFrom, old)
	}
}

// staysPaused reports whether a successor must go on waiting, and lifts its pause if not.
func (a *adopter) staysPaused(r *resource.Resource, from resource.Ref) bool {
	if why := a.whyPending(r, from); why != "" {
		a.edits.Report(note(r.Key, finding.Held, "paused, because %s", why))
		return true
	}
	if r.Rendered.Annotation(meta.AnnotationKeyReconciliationPaused) == "" {
		a.write(r, resource.PausedPath, nil) // A fields rule would fill it in again.
	}
	return false
}

// whyPending returns why a successor may not take control yet, or "".
func (a *adopter) whyPending(r *resource.Resource, from resource.Ref) string {
	switch old := a.newMember(r.Key, a.reader.get(from)); {
	case old.releasedTo(a.xr) && old.release.Successor.Is(r.Live.Ref()) && old.release.SuccessorUID == r.Live.UID():
		return ""
	case old.releasedTo(a.xr) || a.reader.Unanswered():
		return "the old XR has yet to confirm that it succeeds " + from.String() + ". That XR must be reconciling, and not paused"
	case old.Exists():
		return "the hand-over of " + from.String() + " was called off. Hand it over again, or delete this XR, which deletes nothing that is paused"
	case r.Live.Annotation(meta.AnnotationKeyReconciliationPaused) != "":
		// A third XR may have adopted it since, which only a person can rule out.
		return from.String() + " went before it was confirmed as its successor. If nothing else manages the external resource, remove the annotation " +
			meta.AnnotationKeyReconciliationPaused + " from " + r.Live.Ref().String()
	}
	return ""
}
