package secrets

import (
	"cmp"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Crossplane 1.x records no namespace in resourceRefs, so it never finds the Secret again.
const needsObject = "Crossplane 1.x cannot compose a bare Secret, so there an earlier step must render it in a provider-kubernetes Object"

// AddSecrets adds each Secret that an entry fills and the render lacks, so that
// it can be moved to. It returns their generated keys, by resource.
func AddSecrets(set *resource.Set, entries []v1beta1.Password) map[string][]string {
	added := map[string][]string{}
	for _, p := range entries {
		r := set.Get(p.Resource)
		switch {
		case added[p.Resource] != nil:
		case r != nil && r.Desired != nil:
			continue
		case r != nil && r.Live.Manifest().IsSecret():
			set.Put(p.Resource, &fnv1.Resource{Resource: wrapper(r), Ready: r.Live.Readiness()})
			continue
		default:
			secret := set.Put(p.Resource, &fnv1.Resource{Resource: &structpb.Struct{Fields: map[string]*structpb.Value{
				"apiVersion": structpb.NewStringValue("v1"), "kind": structpb.NewStringValue("Secret"),
			}}, Ready: fnv1.Ready_READY_TRUE})
			if secretType := secret.Live.Text("type"); secretType != "" && secretType != "Opaque" {
				secret.Rendered.SetText(value.Keys("type"), secretType)
			}
		}
		added[p.Resource] = append(added[p.Resource], p.Key)
	}
	return added
}

// wrapper returns the dropped Object that a Secret is in.
func wrapper(r *resource.Resource) *structpb.Struct {
	o := r.Unchanged()
	if !o.Manifest().IsSecret() {
		// The pipeline owns nothing after a restore, but only it writes a manifest.
		value.Set(o.Body, value.Keys("spec", "forProvider", "manifest"), value.Clone(r.Call(), structpb.NewStructValue(r.Live.Manifest().Body)))
	}
	return o.Body
}

// CompleteSecrets gives the added Secrets a namespace, and marks those that would
// lose other keys for the deletion guard.
func CompleteSecrets(set *resource.Set, added map[string][]string, edits *edit.List) {
	for _, key := range slices.Sorted(maps.Keys(added)) {
		r, generated := set.Get(key), sets.New(added[key]...)
		if r.IsNew() && set.MayBeCrossplane1() {
			edits.Report(finding.Finding{Resource: r.Key, Guard: finding.Generate, Outcome: finding.Applied, Note: "a new Secret. " + needsObject})
		}
		r.AddedByGenerate = true
		r.OnlyGeneratedKeysStay = !r.IsNew() && slices.ContainsFunc(r.Unchanged().Secret().Keys(), func(k string) bool {
			return !generated.Has(k) && !r.Rendered.Secret().Has(k)
		})

		xr := set.XR.Live
		if namespace := cmp.Or(xr.Namespace(), r.Live.Namespace(), xr.Claim().Text("namespace")); namespace != "" {
			r.Rendered.SetText(value.Keys("metadata", "namespace"), namespace)
			continue
		}
		edits.Report(finding.Finding{
			Resource: r.Key, Guard: finding.Generate, Outcome: finding.Warned,
			Note: "the XR has no namespace to give this Secret. Render the Secret, with a namespace, in an earlier step",
		})
	}
}
