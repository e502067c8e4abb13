package preserve

import (
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// next returns the request that follows once Crossplane has applied an answer.
func next(req *fnv1.RunFunctionRequest, a answer) *fnv1.RunFunctionRequest {
	req = proto.CloneOf(req)
	before := req.GetObserved().GetResources()
	req.Observed.Resources = map[string]*fnv1.Resource{}
	for key, desired := range a.GetDesired().GetResources() {
		applied := resource.Object{Body: proto.CloneOf(desired.GetResource())}
		if s := (resource.Secret{Object: applied}); applied.IsSecret() {
			plain := resource.Secret{Object: resource.Object{Body: proto.CloneOf(s.Body)}}
			delete(s.Body.GetFields(), "stringData")
			for _, name := range plain.Keys() {
				s.Set(name, plain.Get(name))
			}
		}
		live := before[key]
		if live.GetResource() == nil || (resource.Object{Body: live.GetResource()}).GroupKind() != applied.GroupKind() {
			live = &fnv1.Resource{Resource: &structpb.Struct{}}
		}
		if name := (resource.Object{Body: live.GetResource()}).Name(); name != "" {
			applied.SetText(value.Keys("metadata", "name"), name)
		}
		merge(live.GetResource(), applied.Body)
		req.Observed.Resources[key] = live
	}
	return req
}

// merge is an apply that removes nothing.
func merge(live, applied *structpb.Struct) {
	for name, v := range applied.GetFields() {
		if old := value.At(live, name).GetStructValue(); old != nil && v.GetStructValue() != nil {
			merge(old, v.GetStructValue())
		} else {
			value.Set(live, value.Keys(name), v)
		}
	}
}

// Applying the rest of a render must not let the held part through.
func TestWhatWaitsGoesOnWaiting(t *testing.T) {
	waiting := func(a answer) []string {
		return slices.DeleteFunc(a.reported(), func(line string) bool { return !strings.HasPrefix(line, "held ") })
	}
	eachFixture(t, func(t *testing.T, b builder, f fixture) {
		t.Helper()
		req := b.request(f)
		first := call(t, req)
		if f.Fatal != "" || f.Brief {
			return
		}
		if diff := cmp.Diff(waiting(first), waiting(call(t, next(req, first))), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("-first +next:\n%s", diff)
		}
	})
}
