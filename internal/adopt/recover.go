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

// saved has an XR's resources in a snapshot, by key.
type saved map[string]snapshot.Resource

// readSnapshot returns the XR's entry, which is empty if it has none, or why that cannot be told.
func (s *step) readSnapshot() (saved, string) {
	if s.in == nil || s.in.Snapshots == "" {
		return nil, ""
	}
	var claim resource.Object
	ref := s.xr.Claim().AsRef()
	if ref.Name != "" {
		claim = s.reader.get(ref)
	}
	// Nothing that depends on the entry is read for a claim that may be somebody else's.
	if ref.Name != "" && !claim.Claims(s.xr) {
		return nil, "the XR's claim is missing or does not refer to it, so it cannot be looked up in the snapshot. Apply the claim, or remove spec.claimRef"
	}
	entry, err := snapshot.Find(snapshot.Identify(s.xr, claim), func(name string) resource.Object {
		return s.reader.get(resource.Ref{APIVersion: "v1", Kind: "ConfigMap", Namespace: s.in.Snapshots, Name: name})
	})
	if err != nil {
		return nil, fmt.Sprintf("it may be in the snapshot, and in the namespace %s %s. Apply all that function-preserve snapshot printed", s.in.Snapshots, err)
	}
	if entry.TooLarge {
		return nil, "the XR was too large for the snapshot. Render its external names, and take a new snapshot once the other XRs are back"
	}
	all := saved{}
	for _, r := range entry.Resources {
		all[r.Key] = r
	}
	s.forgetRenamed(all)
	return all, ""
}

// forgetRenamed drops each entry whose object or external resource the XR has under a newer key.
func (s *step) forgetRenamed(all saved) {
	objects, names := map[string]bool{}, map[[2]string]bool{}
	for _, m := range s.own().members {
		objects[m.Ref().String()] = !all[m.key].Is(m.Ref())
		if name := m.Annotation(meta.AnnotationKeyExternalName); name != "" && all[m.key].ExternalName != name && !m.ObserveOnly() {
			names[[2]string{m.Text("kind"), name}] = true
		}
	}
	maps.DeleteFunc(all, func(_ string, r snapshot.Resource) bool {
		return objects[r.String()] || names[[2]string{r.Kind, r.ExternalName}]
	})
}

func (s *step) adoptFromSnapshot(r *resource.Resource) {
	all, why := s.saved()
	if why != "" {
		s.wait(r, why)
		return
	}
	for key := range s.keysOf(r) {
		if old, ok := all[key]; ok && (old.Kind == r.Rendered.Text("kind") || old.Secret && r.Rendered.Secret().Exists()) {
			s.recover(r, old)
			return
		}
	}
}

func (s *step) recover(r *resource.Resource, old snapshot.Resource) {
	switch {
	case old.HandedOverTo != "":
		s.wait(r, "the snapshot says that it was handed over to "+old.HandedOverTo+". Finish that hand-over before you delete this XR, which may have other resources. "+
			"If it is finished and this is a new XR of the old name, apply a new snapshot")
		return
	case old.Contested:
		s.wait(r, "another XR may have adopted it before the snapshot was taken. If one has, stop rendering it here. "+
			"If none has, render its external name and region as the snapshot has them. Take a new snapshot once the other XRs are back, and this is done for all that wait")
		return
	case old.Unsure && r.Rendered.Annotation(meta.AnnotationKeyExternalName) == "":
		s.wait(r, "it may exist, but its provider had not stored its external name when the snapshot was taken. Look for it in the cloud and render its name, "+
			"or take a new snapshot once the other XRs are back")
		return
	case r.Dropped():
		s.wait(r, keyIsTaken)
		return
	case old.Unsure:
		s.edits.Report(note(r.Key, finding.Warned, "it gets the rendered external name, because its provider had not stored one when the snapshot was taken"))
		old.ExternalName = ""
	case old.XR:
		s.restoreName(r, old)
	}
	o := resource.Object{Body: &structpb.Struct{}}
	o.SetText(resource.AnnotationPath(meta.AnnotationKeyExternalName), old.ExternalName)
	o.SetText(resource.AnnotationPath(resource.AnnotationRotated), old.Rotated)
	for field, region := range old.Regions {
		o.SetText(value.Keys("spec", "forProvider", field), region)
	}
	s.lend(r, o, resource.Adoption{Imported: old.Imported})
	s.edits.Report(note(r.Key, finding.Applied, "adopted from the snapshot"))
}

// restoreName gives a nested XR the name that its own entry is under.
func (s *step) restoreName(r *resource.Resource, old snapshot.Resource) {
	if name := r.Rendered.Name(); name != "" && name != old.Name {
		s.edits.Report(note(r.Key, finding.Warned, "it gets its old name, %s, so references to the rendered one lead nowhere", old.Name))
	}
	r.Rendered.SetText(value.Keys("metadata", "name"), old.Name)
}
