package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/report"
)

// maxRounds is how often Crossplane answers a step's requirements.
const maxRounds = 5

// ErrUnsettled is the error of a function that requires something else in each response.
var ErrUnsettled = errors.New("its requirements do not settle")

// Settle calls a function until it requires nothing new. It leaves the last request in req.
func Settle(ctx context.Context, source Source, f Function, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	var (
		given    = answers{resources: req.GetRequiredResources(), schemas: req.GetRequiredSchemas()}
		required *fnv1.Requirements
	)
	for round := range maxRounds + 1 {
		rsp, err := f(ctx, req)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(rsp.GetResults(), report.IsFatal) || proto.Equal(rsp.GetRequirements(), required) {
			return rsp, nil
		}
		required = rsp.GetRequirements()
		next, err := given.with(ctx, source, required)
		if err != nil {
			return nil, err
		}
		if round == 0 && next.equal(given) {
			return rsp, nil
		}
		next.addTo(req)
		req.Context = rsp.GetContext()
	}
	return nil, ErrUnsettled
}

// answers are what a request has for a step's requirements, by their names.
type answers struct {
	resources map[string]*fnv1.Resources
	// extra is for the deprecated way to require a resource.
	extra   map[string]*fnv1.Resources
	schemas map[string]*fnv1.Schema
}

// with returns the answers, and those to some more requirements.
func (a answers) with(ctx context.Context, source Source, required *fnv1.Requirements) (all answers, err error) {
	if all.resources, err = fetch(ctx, a.resources, required.GetResources(), source.Resources); err != nil {
		return all, err
	}
	if all.extra, err = fetch(ctx, a.extra, required.GetExtraResources(), source.Resources); err != nil { //nolint:staticcheck // Many functions still use these.
		return all, err
	}
	all.schemas, err = fetch(ctx, a.schemas, required.GetSchemas(), source.Schema)
	return all, err
}

func fetch[Selector, Answer any](
	ctx context.Context, known map[string]Answer, selectors map[string]Selector, get func(context.Context, Selector) (Answer, error),
) (all map[string]Answer, err error) {
	all = map[string]Answer{}
	maps.Copy(all, known)
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		if all[name], err = get(ctx, selectors[name]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (a answers) equal(b answers) bool {
	return sameMessages(a.resources, b.resources) && sameMessages(a.extra, b.extra) && sameMessages(a.schemas, b.schemas)
}

func sameMessages[M proto.Message](a, b map[string]M) bool {
	return maps.EqualFunc(a, b, func(x, y M) bool { return proto.Equal(x, y) })
}

func (a answers) addTo(req *fnv1.RunFunctionRequest) {
	req.RequiredResources, req.RequiredSchemas = a.resources, a.schemas
	req.ExtraResources = a.extra //nolint:staticcheck // Many functions still use these.
}
