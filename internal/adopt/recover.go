package adopt

import (
	"fmt"
	"maps"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/adopt/snapshot"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// savedResources has an XR's resources in a snapshot, by key.
type savedResources map[string]snapshot.Resource

// readSnapshot returns the XR's entry, which is empty if it has none, or why that cannot be told.
func (a *adopter) readSnapshot() (savedResources, string) {
	if a.in == nil || a.in.Snapshots == "" {
		return nil, ""
	}
	var claim resource.Object
	ref := a.xr.Claim().AsRef()
	if ref.Name != "" {
		claim = a.reader.get(ref)
	}
	// Nothing that depends on the entry is read for a claim that may be somebody else's.
	if ref.Name != "" && !claim.IsClaimOf(a.xr) {
		return nil, "the XR's claim is missing or does not refer to it, so it cannot be looked up in the snapshot. Apply the claim, or remove spec.claimRef"
	}
	entry, err := snapshot.Find(snapshot.Identify(a.xr, claim), func(name string) resource.Object {
		return a.reader.get(resource.Ref{APIVersion: "v1", Kind: "ConfigMap", Namespace: a.in.Snapshots, Name: name})
	})
	if err != nil {
		return nil, fmt.Sprintf("it may be in the snapshot, and in the namespace %s %s. Apply all that function-preserve snapshot printed", a.in.Snapshots, err)
	}
	if entry.TooLarge {
		return nil, "the XR was too large for the snapshot. Render its external names, and take a new snapshot once the other XRs are back"
	}
	all := savedResources{}
	for _, r := range entry.Resources {
		all[r.Key] = r
	}
	a.forgetRenamed(all)
	return all, ""
}

// forgetRenamed drops each entry whose object or external resource the XR has under a newer key.
func (a *adopter) forgetRenamed(all savedResources) {
	type externalResource struct{ kind, name string }
	renamedObjects, renamedExternal := map[string]bool{}, map[externalResource]bool{}
	for _, m := range a.own().members {
		saved := all[m.key]
		if !saved.Is(m.Ref()) {
			renamedObjects[m.Ref().String()] = true
		}
		if name := m.Annotation(meta.AnnotationKeyExternalName); name != "" && saved.ExternalName != name && !m.ObserveOnly() {
			renamedExternal[externalResource{m.Text("kind"), name}] = true
		}
	}
	maps.DeleteFunc(all, func(_ string, r snapshot.Resource) bool {
		return renamedObjects[r.String()] || renamedExternal[externalResource{r.Kind, r.ExternalName}]
	})
}

func (a *adopter) adoptFromSnapshot(r *resource.Resource) {
	all, why := a.snapshot()
	if why != "" {
		a.awaitPredecessor(r, why)
		return
	}
	for key := range a.keysOf(r) {
		old, saved := all[key]
		bothAreSecrets := old.Secret && r.Rendered.Secret().Exists()
		sameKind := old.Kind == r.Rendered.Text("kind") || bothAreSecrets
		if saved && sameKind {
			a.recoverFrom(r, old)
			return
		}
	}
}

func (a *adopter) recoverFrom(r *resource.Resource, old snapshot.Resource) {
	switch {
	case old.HandedOverTo != "":
		a.awaitPredecessor(r, "the snapshot says that it was handed over to "+old.HandedOverTo+". Finish that hand-over before you delete this XR, "+
			"which may have other resources. If it is finished and this is a new XR of the old name, apply a new snapshot")
		return
	case old.Contested:
		a.awaitPredecessor(r, "another XR may have adopted it before the snapshot was taken. If one has, stop rendering it here. "+
			"If none has, render its external name and region as the snapshot has them. Take a new snapshot once the other XRs are back, and this is done for all that wait")
		return
	case old.Unsure && r.Rendered.Annotation(meta.AnnotationKeyExternalName) == "":
		a.awaitPredecessor(r, "it may exist, but its provider had not stored its external name when the snapshot was taken. "+
			"Look for it in the cloud and render its name, or take a new snapshot once the other XRs are back")
		return
	case r.Dropped():
		a.awaitPredecessor(r, keyIsTaken)
		return
	case old.Unsure:
		a.edits.Report(note(r.Key, finding.Warned, "it gets the rendered external name, because its provider had not stored one when the snapshot was taken"))
		old.ExternalName = ""
	case old.XR:
		a.restoreName(r, old)
	}
	o := resource.Object{Body: &structpb.Struct{}}
	o.SetText(resource.AnnotationPath(meta.AnnotationKeyExternalName), old.ExternalName)
	o.SetText(resource.AnnotationPath(resource.AnnotationRotated), old.Rotated)
	for field, region := range old.Regions {
		o.SetText(value.Keys("spec", "forProvider", field), region)
	}
	a.setStandIn(r, o, resource.Adoption{Imported: old.Imported})
	a.edits.Report(note(r.Key, finding.Applied, "adopted from the snapshot"))
}

// restoreName gives a nested XR the name that its own entry is under.
func (a *adopter) restoreName(r *resource.Resource, old snapshot.Resource) {
	if name := r.Rendered.Name(); name != "" && name != old.Name {
		a.edits.Report(note(r.Key, finding.Warned, "it gets its old name, %s, so references to the rendered one lead nowhere", old.Name))
	}
	a.edits.Name(r, "name", old.Name)
}
