package resource

import (
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// ObservedXR returns the XR of a request.
func ObservedXR(req *fnv1.RunFunctionRequest) Object {
	return Object{req.GetObserved().GetComposite().GetResource()}
}

// MayBeCrossplane1 is true of a legacy XR unless Crossplane lists its capabilities, as it does from 2.2 on.
func MayBeCrossplane1(req *fnv1.RunFunctionRequest) bool {
	return ObservedXR(req).Legacy() && len(req.GetMeta().GetCapabilities()) == 0
}

// AdoptionRequirement starts the name of each requirement that adoption makes.
const AdoptionRequirement = "preserve.fn.crossplane.io/"

// IsForAdoption reports whether a requirement is adoption's. A tenant chooses what that asks
// for, so nothing else may see the answer, as the source of a password or otherwise.
func IsForAdoption(requirement string) bool {
	return strings.HasPrefix(requirement, AdoptionRequirement)
}

// Required returns the resources that the step requires, by the name of their requirement.
// Crossplane 1.x sends them as extra resources.
func Required(req *fnv1.RunFunctionRequest) [2]map[string]*fnv1.Resources {
	return [...]map[string]*fnv1.Resources{req.GetRequiredResources(), req.GetExtraResources()} //nolint:staticcheck // See above.
}

// EachRequired calls visit with each resource that the step requires, and the name of its
// requirement. It leaves out those that are for adoption.
func EachRequired(req *fnv1.RunFunctionRequest, visit func(name string, r *fnv1.Resource)) {
	for _, required := range Required(req) {
		for name, resources := range required {
			if IsForAdoption(name) {
				continue
			}
			for _, r := range resources.GetItems() {
				visit(name, r)
			}
		}
	}
}

// LacksRequired reports whether a response requires something that its request did not have.
// Crossplane then throws the response away, and calls again with that.
func LacksRequired(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) bool {
	asked, sent := rsp.GetRequirements(), Required(req)
	for _, selectors := range [...]map[string]*fnv1.ResourceSelector{asked.GetResources(), asked.GetExtraResources()} { //nolint:staticcheck // As for Required.
		for name := range selectors {
			_, asRequired := sent[0][name]
			_, asExtra := sent[1][name]
			if !asRequired && !asExtra {
				return true
			}
		}
	}
	// An older Crossplane ignores a requirement for a schema.
	if !slices.Contains(req.GetMeta().GetCapabilities(), fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS) {
		return false
	}
	for name := range asked.GetSchemas() {
		if _, ok := req.GetRequiredSchemas()[name]; !ok {
			return true
		}
	}
	return false
}
