package guard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// keptNames has resources by their rendered metadata.name, for each name that one of them will
// not get. Crossplane keeps the name of a live object, whatever the render says.
type keptNames map[string][]*resource.Resource

func findKeptNames(set *resource.Set) keptNames {
	// A move has already put the live name into Rendered.
	renderedName := func(r *resource.Resource) string {
		return resource.Object{Body: set.Render().GetResources()[r.Key].GetResource()}.Name()
	}
	kept := keptNames{}
	for _, r := range set.Composed {
		if name := renderedName(r); name != "" && keepsAnotherName(r, name) {
			kept[name] = nil
		}
	}
	if len(kept) == 0 {
		return nil
	}
	for _, r := range set.Composed {
		name := renderedName(r)
		if all, isKept := kept[name]; isKept {
			kept[name] = append(all, r)
		}
	}
	return kept
}

func keepsAnotherName(r *resource.Resource, rendered string) bool {
	return !r.IsNew() && r.Live.Name() != "" && r.Live.Name() != rendered
}

// standsFor reports whether a rendered name is that of a resource with another live one.
func (kept keptNames) standsFor(rendered, live string) bool {
	return slices.ContainsFunc(kept[rendered], func(r *resource.Resource) bool { return !r.IsNew() && r.Live.Name() == live })
}

// References points each reference to a rendered metadata.name at the live one.
func (g *Guards) References() {
	if len(g.addresses.keptNames) == 0 {
		return
	}
	for _, t := range g.diff.Composed {
		for _, node := range t.Strings {
			if target := g.addresses.keptNames.targetOf(node); target != nil {
				fill := borrow(node, target.Live, value.Keys("metadata", "name"))
				fill.Findings = []finding.Finding{node.Remark(finding.Moved, finding.Warned,
					"it names "+target.Key+" by its live name, which Crossplane keeps. Render that name, or use a new key for a new object")}
				g.edits.Add(fill)
			}
		}
	}
}

// targetOf returns the resource that a string refers to by a name which it will not get, or nil.
func (kept keptNames) targetOf(node *diff.Node) (target *resource.Resource) {
	rendered, _ := node.Texts()
	if node.InMetadataOrStatus || node.InSecret {
		return nil
	}
	for _, r := range kept[rendered] {
		node.Call().Checkpoint()
		switch {
		case !refersToKindOf(node, r.Rendered):
		case !keepsAnotherName(r, rendered):
			return nil // This one does get the name.
		case target == nil:
			target = r
		}
	}
	return target
}

// refersToKindOf reports whether a field is a reference, and has the last word of an object's kind:
//
//	claimName, persistentVolumeClaim.name   a PersistentVolumeClaim
//	subnetIdRefs[0].name                    a Subnet, but not subnetName, which is its external name
//	scaleTargetRef.name                     the kind that is beside it
func refersToKindOf(node *diff.Node, o resource.Object) bool {
	kind := o.Text("kind")
	word := strings.ToLower(kind[max(0, strings.LastIndexFunc(kind, unicode.IsUpper)):])
	hasWord := func(field string) bool { return strings.Contains(strings.ToLower(field), word) }

	if node.Name != "name" {
		return !o.HasForProvider() && strings.HasSuffix(node.Name, "Name") && hasWord(node.Name)
	}
	if beside := value.Text(value.Fields(node.Parent.Rendered)["kind"]); beside != "" {
		return beside == kind
	}
	reference := node.Parent
	if reference.IsItem() {
		reference = reference.Parent
	}
	isCrossplaneReference := strings.HasSuffix(reference.Name, "Ref") || strings.HasSuffix(reference.Name, "Refs")
	return hasWord(reference.Name) && (isCrossplaneReference || !o.HasForProvider())
}
