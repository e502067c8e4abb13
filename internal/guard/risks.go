package guard

import (
	"bufio"
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Messages from crossplane-runtime's pkg/reconciler/managed/reconciler.go.
const (
	createUnknown = "cannot determine creation result"
	createFailed  = "create failed" // upjet's "async create failed" includes it.
	observeFailed = "observe failed"
	doesNotExist  = "external resource does not exist"
)

var (
	// From upjet: pkg/controller/external_tfpluginsdk.go, external_tfpluginfw.go,
	// and Terraform's answer to the prevent_destroy in pkg/terraform/files.go.
	needsReplacement = regexp.MustCompile(`refuse to update the external resource|fields that require resource replacement|prevent_destroy`)

	// From the API server, about what is in an Object or a Release.
	isImmutable = regexp.MustCompile(`is immutable|updates to statefulset spec`)

	// What follows the reconciler's prefix is in each cloud's own words.
	alreadyExists = regexp.MustCompile(`(?i)already[ _]?(exist|owned)|RoleAssignmentExists`)
	notFound      = regexp.MustCompile(`(?i)not[ _]?found|\b404\b`)

	// Kubernetes says this of an object that the resource refers to.
	objectNotFound = regexp.MustCompile(`\w "[^"]*" not found`)
)

// Risks reports the damage that the function can see but not prevent. It never
// quotes a provider's message, which may hold a secret.
func (g *Guards) Risks() {
	for _, t := range g.diff.Composed {
		live := g.edits.LiveObject(t.Resource)
		if !live.HasForProvider() {
			continue
		}
		for _, note := range [...]string{failure(t.Call(), live), g.policyRisk(live, t)} {
			if note != "" {
				g.edits.Report(finding.Finding{Resource: t.Key, Guard: finding.Provider, Outcome: finding.Risk, Note: note})
			}
		}
	}
}

func failure(call *limits.Call, live resource.Object) string {
	message := errorOf(live, "Synced") + errorOf(live, "LastAsyncOperation")
	says := func(re *regexp.Regexp) bool {
		return re.MatchReader(bufio.NewReader(call.Reader(strings.NewReader(message))))
	}
	creating := strings.Contains(message, createFailed)
	switch {
	case message == "":
		return ""
	case says(needsReplacement):
		return "the provider refuses an update that needs a replacement. Revert the change and guard the field with a fields rule, or compose a new resource"
	case says(isImmutable):
		return "the update of an immutable field is refused. Revert the change and guard the field with a fields rule, or give the object a new name"
	case strings.Contains(message, createUnknown):
		return "the result of a create is unknown. Look for the resource in the cloud, set its external name if it is there, then remove the annotation crossplane.io/external-create-pending"
	case (creating || strings.Contains(message, "apply failed")) && says(alreadyExists):
		return "a create failed because the resource already exists. Set its external name to adopt it, or choose another name"
	case creating && live.HasID(), existed(live) && missing(message, says):
		return "the provider no longer finds the external resource. Pause the resource, then check its external name, its region and the provider's account"
	}
	return ""
}

func existed(live resource.Object) bool {
	return live.FoundByProvider() || live.CreateSucceeded() && !live.NeverCreated()
}

func missing(message string, says func(*regexp.Regexp) bool) bool {
	return strings.Contains(message, doesNotExist) ||
		strings.Contains(message, observeFailed) && says(notFound) && !says(objectNotFound)
}

func errorOf(live resource.Object, conditionType string) string {
	if c := live.Condition(conditionType); c.False() {
		return c.Message + "\n"
	}
	return ""
}

// policyRisk spots a resource whose name the provider cannot store.
func (g *Guards) policyRisk(live resource.Object, t *diff.Tree) string {
	if live.Annotation(externalNameKey) != "" || value.Text(g.edits.Result(externalName(t))) != "" && !live.HasID() || !losesNames(live) {
		return ""
	}
	return "its management policies lack LateInitialize, so the provider does not store the external name and a restart can lose it. Add LateInitialize to spec.managementPolicies"
}
