package apply

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Crossplane's own fields in a spec, as its ServerSideCompositeSyncer treats them.
var (
	passedOnByAClaim = xcrd.PropagateSpecProps
	keptBackByAClaim = []string{
		"claimRef", "compositeDeletePolicy", "compositionRevisionRef", "crossplane",
		"publishConnectionDetailsTo", "resourceRef", "resourceRefs", "writeConnectionSecretToRef",
	}
)

// Claim returns an XR once its claim has changed from before to after.
func Claim(xr, before, after resource.Object) resource.Object {
	isPinned := cmp.Or(after.Text("spec", "compositionUpdatePolicy"), xr.Text("spec", "compositionUpdatePolicy")) == "Manual"
	applied := Over(xr, passedOn(before, isPinned), passedOn(after, isPinned))
	// An XR keeps the external name that it has.
	if name := xr.Annotation(meta.AnnotationKeyExternalName); name != "" {
		applied.Body = value.With(applied.Body, resource.AnnotationPath(meta.AnnotationKeyExternalName), structpb.NewStringValue(name))
	}
	return applied
}

// passedOn returns the fields that a claim gives its XR.
func passedOn(claim resource.Object, isPinned bool) resource.Object {
	passed := resource.Object{Body: &structpb.Struct{}}
	for _, part := range parts {
		fields := maps.Clone(value.Fields(value.Get(claim.Body, part)))
		maps.DeleteFunc(fields, func(name string, _ *structpb.Value) bool {
			switch {
			case part[0].Field == "metadata":
				return isKubernetesOwn(name)
			case name == "compositionRevisionRef":
				return !isPinned
			}
			return slices.Contains(keptBackByAClaim, name)
		})
		if len(fields) > 0 {
			value.Set(passed.Body, part, value.Object(fields))
		}
	}
	return passed
}

func isKubernetesOwn(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return strings.HasSuffix(domain, "kubernetes.io") || strings.HasSuffix(domain, "k8s.io")
}
