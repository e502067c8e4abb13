package preserve

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// maxDepth is how many levels of objects and lists a resource may have.
const maxDepth = 256

// checkDepth refuses a request that is nested too deeply anywhere.
func checkDepth(req *fnv1.RunFunctionRequest) error {
	var worst string
	check := func(what, key string, s *structpb.Struct) {
		// The least name wins, so that the message is the same each time.
		if value.Deeper(s, maxDepth) && (worst == "" || what+key < worst) {
			worst = what + key
		}
	}
	check("the input", "", req.GetInput())
	check("the context", "", req.GetContext())
	check("the observed XR", "", req.GetObserved().GetComposite().GetResource())
	check("the desired XR", "", req.GetDesired().GetComposite().GetResource())
	for key, r := range req.GetObserved().GetResources() {
		check("observed resource ", key, r.GetResource())
	}
	for key, r := range req.GetDesired().GetResources() {
		check("desired resource ", key, r.GetResource())
	}
	resource.EachRequired(req, func(name string, r *fnv1.Resource) { check("required resource ", name, r.GetResource()) })
	if worst != "" {
		return errors.Errorf("%s has more than %d levels of nesting", worst, maxDepth)
	}
	return nil
}
