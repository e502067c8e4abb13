package resource

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// Required returns the resources that the step requires, by the name of their requirement.
// Crossplane 1.x sends them as extra resources.
func Required(req *fnv1.RunFunctionRequest) [2]map[string]*fnv1.Resources {
	return [...]map[string]*fnv1.Resources{req.GetRequiredResources(), req.GetExtraResources()} //nolint:staticcheck // See above.
}

// EachRequired calls visit with each resource that the step requires, and the name
// of its requirement.
func EachRequired(req *fnv1.RunFunctionRequest, visit func(name string, r *fnv1.Resource)) {
	for _, required := range Required(req) {
		for name, resources := range required {
			for _, r := range resources.GetItems() {
				visit(name, r)
			}
		}
	}
}
