package resource

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// EachRequired calls visit with each resource that the step requires, and the name
// of its requirement.
func EachRequired(req *fnv1.RunFunctionRequest, visit func(name string, r *fnv1.Resource)) {
	for _, required := range []map[string]*fnv1.Resources{req.GetRequiredResources(), req.GetExtraResources()} { //nolint:staticcheck // Crossplane 1.x sends extra resources.
		for name, resources := range required {
			for _, r := range resources.GetItems() {
				visit(name, r)
			}
		}
	}
}
