package guard

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Protect composes a Usage of the XR, and one of its claim, while the XR has a resource that
// is not disposable. A nested XR gets none, since a refused delete would stall its parent. But a
// tenant can make an XR look nested, so under Reject that does not count.
func (g *Guards) Protect() {
	if !g.policy.Input.Protect {
		return
	}
	set := g.diff.Set
	xr, setting := set.XR.Live, strictestDeletion(set)
	if setting == "" {
		return
	}
	entry := policy.EntryFor(resource.CompositeKey, policy.TargetDelete, "").String()
	where := "the annotation " + policy.AllowAnnotation
	if setting == v1beta1.PolicyReject {
		where = "allow in the step's input"
	}
	reason := "function-preserve protects its data. To delete it, first add " + entry + " to " + where
	f := finding.Finding{Resource: resource.CompositeKey, Guard: finding.Deletion, Outcome: finding.Applied, Note: "a Usage protects the XR from deletion. Lift that with " + entry}
	switch {
	case xr.Nested() && setting != v1beta1.PolicyReject:
		f.Outcome, f.Note, f.Ordinary = finding.Warned, "no Usage protects the XR, because it is nested. Protect its parent", true
		g.edits.Report(f)
		return
	case g.policy.AllowsDeletion(f.Resource, policy.Spent{}, setting): // The XR has no record, so this is never spent.
		f.Outcome, f.Note = finding.Allowed, "no Usage protects the XR, because its deletion is allowed"
		f.Grant = &finding.Grant{IDs: []string{entry}, Continues: !set.HasLiveUsage()}
		g.edits.Report(f)
		return
	case g.policy.Audit():
		f.Note = "under Enforce, a Usage would protect the XR from deletion"
	case set.MayBeCrossplane1():
		f.Note += "; it needs the Usages of Crossplane 2"
	}
	g.edits.Add(edit.Edit{Action: edit.Compose, Resource: set.Pair(resource.UsageOfXR, nil, nil), Value: usage(xr, xr.Namespace(), xr.Name(), reason), Findings: []finding.Finding{f}})
	if claim := xr.Claim(); claim.Text("name") != "" {
		g.edits.Add(edit.Edit{Action: edit.Compose, Resource: set.Pair(resource.UsageOfClaim, nil, nil), Value: usage(claim, claim.Text("namespace"), claim.Text("name"), reason)})
	}
}

// strictestDeletion returns Reject or Hold if dropping one of the XR's resources would wait
// under that policy, and "" if none would. Entries do not count, since they are for a drop.
// Nor do last copies, which only a render that drops them shows.
func strictestDeletion(set *resource.Set) (strictest v1beta1.Policy) {
	readers := renderedReaders(set)
	isDisposable := func(r *resource.Resource) bool {
		o := cmp.Or(r.Existing(), r.Rendered)
		if onlyObserved(o) {
			return true
		}
		return classOf(r.Call(), o) != policy.Lasting && readers[r.SecretMadeBy(o)] == "" && !o.DrawsItsSecret()
	}

	for _, r := range set.Composed {
		if r.Desired == nil && !r.Dropped() {
			continue
		}
		switch setting := deletionPolicy(set, r); {
		case setting == v1beta1.PolicyReject:
			return setting
		case strictest != "":
			continue // Only Reject is stricter.
		case setting == v1beta1.PolicyHold, setting == "" && !isDisposable(r):
			strictest = v1beta1.PolicyHold
		}
	}
	return strictest
}

func usage(of resource.Object, namespace, name, reason string) *structpb.Value {
	u := resource.Object{Body: &structpb.Struct{}}
	u.SetText(value.Keys("apiVersion"), "protection.crossplane.io/v1beta1")
	u.SetText(value.Keys("kind"), "ClusterUsage")
	if namespace != "" {
		u.SetText(value.Keys("kind"), "Usage")
		u.SetText(value.Keys("metadata", "namespace"), namespace)
	}
	u.SetText(value.Keys("spec", "of", "apiVersion"), of.Text("apiVersion"))
	u.SetText(value.Keys("spec", "of", "kind"), of.Text("kind"))
	u.SetText(value.Keys("spec", "of", "resourceRef", "name"), name)
	u.SetText(value.Keys("spec", "reason"), reason)
	return structpb.NewStructValue(u.Body)
}
