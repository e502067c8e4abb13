package fleet

import (
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

func isSecret(ref resource.Ref) bool { return ref.GroupKind() == schema.GroupKind{Kind: "Secret"} }

// tolerateForbiddenSecret goes on without a Secret that the user may not read.
func (w *xrPlanner) tolerateForbiddenSecret(ref resource.Ref, err error) error {
	if !isSecret(ref) || !kerrors.IsForbidden(err) {
		return err
	}
	w.secretsUnreadable = true
	w.cannotCheck("Secrets could not be read, so nothing is known of passwords, tokens, values that differ on every render or unused input. " +
		"A step that reads a Secret was rendered without it")
	return nil
}

// withoutSecrets keeps the Secrets that could not be read from changing other decisions. Each
// rendered one is taken to be live, because a deletion may wait if most of the XR goes.
func withoutSecrets(req *fnv1.RunFunctionRequest) {
	maps.DeleteFunc(req.GetCredentials(), func(_ string, c *fnv1.Credentials) bool { return len(c.GetCredentialData().GetData()) == 0 })
	live := secretsOf(req.GetDesired())
	maps.Copy(live, req.GetObserved().GetResources())
	req.Observed = &fnv1.State{Composite: req.GetObserved().GetComposite(), Resources: live}
}

func secretsOf(s *fnv1.State) map[string]*fnv1.Resource {
	all := map[string]*fnv1.Resource{}
	for key, r := range s.GetResources() {
		if (resource.Object{Body: r.GetResource()}).IsSecret() {
			all[key] = r
		}
	}
	return all
}

// findingsWithoutSecrets returns what can be said of a run that lacked Secrets. The XR still lists how many it has.
func (w *xrPlanner) findingsWithoutSecrets(r run) []finding.Finding {
	findings := slices.DeleteFunc(r.findings, func(f finding.Finding) bool { return f.Guard == finding.Passwords || f.Guard == finding.Generate })
	if listed := slices.DeleteFunc(w.xr.ComposedRefs(), func(ref resource.Ref) bool { return !isSecret(ref) }); len(listed) > len(secretsOf(r.rsp.GetDesired())) {
		findings = append(findings, finding.Finding{
			Resource: resource.CompositeKey, Guard: finding.Deletion, Outcome: finding.Warned,
			Rendered: finding.Value{Form: finding.Blank},
			Live:     finding.Value{Form: finding.Literal, Text: "XR's Secret, or one of them"},
			Deletes:  true,
			Note:     " unless the step holds it, which could not be checked",
		})
	}
	return findings
}
