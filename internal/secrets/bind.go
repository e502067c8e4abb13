package secrets

import (
	"cmp"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Crossplane 1.x records no namespace in resourceRefs, so it never finds the Secret again.
const needsObject = "Crossplane 1.x cannot compose a bare Secret, so there an earlier step must render it in a provider-kubernetes Object"

// AddSecrets adds each Secret that an entry fills and the render lacks, so that
// it can be moved to. It returns their generated keys, by resource.
func AddSecrets(pol *policy.Policy, set *resource.Set, edits *edit.List) map[string][]string {
	added := map[string][]string{}
	for _, p := range pol.Input.Generate {
		r := set.Get(p.Resource)
		switch {
		case added[p.Resource] != nil:
		case r != nil && r.Desired != nil:
			continue
		case r != nil && r.Live.Manifest().IsSecret():
			edits.Supply(p.Resource, wrapper(r), r.Live.Readiness())
			continue
		default:
			edits.Supply(p.Resource, emptySecret(r), fnv1.Ready_READY_TRUE)
		}
		added[p.Resource] = append(added[p.Resource], p.Key)
	}
	return added
}

// wrapper returns the dropped Object that a Secret is in.
func wrapper(r *resource.Resource) resource.Object {
	o := r.Unchanged()
	if !o.Manifest().IsSecret() {
		// The pipeline owns nothing after a restore, but only it writes a manifest.
		value.Set(o.Body, value.Keys("spec", "forProvider", "manifest"), structpb.NewStructValue(r.Live.Manifest().Body))
	}
	return o
}

// emptySecret returns a Secret of the type that is live under a key, if there is one.
func emptySecret(r *resource.Resource) resource.Object {
	secret := resource.Object{Body: &structpb.Struct{}}
	secret.SetText(value.Keys("apiVersion"), "v1")
	secret.SetText(value.Keys("kind"), "Secret")
	if r == nil || !r.Live.IsSecret() {
		return secret
	}
	if secretType := r.Live.Text("type"); secretType != "" && secretType != "Opaque" {
		secret.SetText(value.Keys("type"), secretType)
	}
	return secret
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
			edits.Name(r, "namespace", namespace)
			continue
		}
		edits.Report(finding.Finding{
			Resource: r.Key, Guard: finding.Generate, Outcome: finding.Warned,
			Note: "the XR has no namespace to give this Secret. Render the Secret, with a namespace, in an earlier step",
		})
	}
}
