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
// If the field fits several kinds, the longest counts: serviceAccountName is no Service's.
func (kept keptNames) targetOf(node *diff.Node) *resource.Resource {
	rendered, live := node.Texts()
	if rendered == live || len(kept[rendered]) == 0 || !mayBeReference(node) {
		return nil
	}
	var target *resource.Resource
	longest := 0
	for _, r := range kept[rendered] {
		node.Call().Checkpoint()
		length := len(r.Rendered.Text("kind"))
		if !refersTo(node, r) || length < longest {
			continue
		}
		if length > longest || !keepsAnotherName(r, rendered) {
			target, longest = r, length
		}
	}
	if target == nil || !keepsAnotherName(target, rendered) {
		return nil
	}
	return target
}

// mayBeReference is false inside an Object or a chart's values, which may be for another cluster.
func mayBeReference(node *diff.Node) bool {
	for above := node.Parent; above != nil; above = above.Parent {
		if above.Name == "manifest" || above.Name == "values" {
			return false
		}
	}
	return !node.InMetadataOrStatus && !node.InSecret
}

// refersTo reports whether a field is a reference to a resource's kind, in its namespace.
//
//	persistentVolumeClaim.claimName, secretKeyRef.name   have the kind in their words
//	scaleTargetRef.name, of.resourceRef.name             have it in a field beside them
//	subnetIdRefs[0].name                                 is a Subnet's, but subnetName is its external name
func refersTo(node *diff.Node, r *resource.Resource) bool {
	kind, reference := r.Rendered.Text("kind"), node.Parent
	beside := resource.Object{Body: reference.Rendered.GetStructValue()}
	if namespace := beside.Text("namespace"); namespace != "" && namespace != r.Live.Namespace() {
		return false
	}
	if reference.IsItem() {
		reference = reference.Parent
	}
	if node.Name != "name" {
		return strings.HasSuffix(node.Name, "Name") && !r.Rendered.HasForProvider() && (hasKind(node.Name, kind) || hasKind(reference.Name, kind))
	}

	if reference.Name == "resourceRef" {
		beside = resource.Object{Body: reference.Parent.Rendered.GetStructValue()}
	}
	if given := beside.Text("kind"); given != "" {
		return given == kind
	}
	if r.Rendered.HasForProvider() && !strings.HasSuffix(reference.Name, "Ref") && !strings.HasSuffix(reference.Name, "Refs") {
		return false
	}
	return hasKind(reference.Name, kind)
}

// hasKind reports whether some words of a field's name are a kind: vpcIdRef has VPC, and vpcsRef has not.
func hasKind(field, kind string) bool {
	isWordStart := func(i int) bool { return i == 0 || i == len(field) || unicode.IsUpper(rune(field[i])) }
	for start := 0; start+len(kind) <= len(field); start++ {
		end := start + len(kind)
		if isWordStart(start) && isWordStart(end) && strings.EqualFold(field[start:end], kind) {
			return true
		}
	}
	return false
}
