package preserve

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// maxDepth is how many levels of objects and lists a resource may have.
const maxDepth = 256

// SetEncoded gives an empty request the bytes that Run is to decode into it.
func SetEncoded(req *fnv1.RunFunctionRequest, data []byte) { req.ProtoReflect().SetUnknown(data) }

// decode decodes a request if it still needs that, and checks its depth.
func decode(req *fnv1.RunFunctionRequest) error {
	data := req.ProtoReflect().GetUnknown()
	if len(data) == 0 || len(data) < proto.Size(req) {
		return checkDepth(req)
	}
	// The decoder counts each level more than once, so what it accepts needs no
	// second walk. That walk would be a fifth of all the work.
	if (proto.UnmarshalOptions{RecursionLimit: maxDepth}).Unmarshal(data, req) == nil {
		return nil
	}
	if err := proto.Unmarshal(data, req); err != nil {
		req.Reset()
		return errors.Wrap(err, "cannot decode the request")
	}
	return checkDepth(req)
}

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
