package adopt

import (
	"maps"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A Reader gets objects through Crossplane's requirements.
type Reader struct {
	call        *limits.Call
	crossplane1 bool

	answers    map[string]*fnv1.Resources
	asked      map[string]*fnv1.ResourceSelector
	unanswered bool
}

// NewReader returns a reader of the answers that a request has.
func NewReader(req *fnv1.RunFunctionRequest, call *limits.Call) *Reader {
	r := &Reader{
		call:        call,
		crossplane1: resource.MayBeCrossplane1(req),
		answers:     map[string]*fnv1.Resources{},
		asked:       map[string]*fnv1.ResourceSelector{},
	}
	for _, required := range resource.Required(req) {
		maps.Copy(r.answers, required)
	}
	return r
}

// get returns an object, which does not exist if it is missing or has not been sent yet.
func (r *Reader) get(ref resource.Ref) resource.Object {
	r.call.Checkpoint()
	// Crossplane also sends what the last reconcile asked for, so a name stands for one object.
	name := resource.AdoptionRequirement + strings.Join([]string{ref.APIVersion, ref.Kind, ref.Namespace, ref.Name}, "/")
	selector := &fnv1.ResourceSelector{ApiVersion: ref.APIVersion, Kind: ref.Kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: ref.Name}}
	if ref.Namespace != "" {
		selector.Namespace = &ref.Namespace
	}
	answer, answered := r.answers[name]
	r.asked[name] = selector
	if !answered {
		r.unanswered = true
	}
	if items := answer.GetItems(); len(items) == 1 {
		return resource.Object{Body: items[0].GetResource()}
	}
	return resource.Object{}
}

// Unanswered reports whether something that was asked for has not been sent yet.
func (r *Reader) Unanswered() bool { return r.unanswered }

// Requirements returns all that was asked for, or nil.
func (r *Reader) Requirements() *fnv1.Requirements {
	if len(r.asked) == 0 {
		return nil
	}
	all := &fnv1.Requirements{Resources: r.asked}
	if r.crossplane1 {
		all.ExtraResources = r.asked //nolint:staticcheck // Crossplane 1.x knows only these.
	}
	return all
}
