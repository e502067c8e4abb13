// Package pipeline calls the steps of a Composition as Crossplane does, and applies nothing.
//
// It follows FunctionComposer.Compose and FetchingFunctionRunner of Crossplane 2.4, which cannot be
// imported. The end-to-end suite compares its requests with those of a real Crossplane.
package pipeline

import (
	"context"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A Source has what steps need of the cluster.
type Source interface {
	// Resources returns nil if a name matches nothing, and no items if labels do.
	Resources(ctx context.Context, s *fnv1.ResourceSelector) (*fnv1.Resources, error)
	// Schema returns an empty one for a kind that the cluster lacks.
	Schema(ctx context.Context, s *fnv1.SchemaSelector) (*fnv1.Schema, error)
	// Credentials returns the data of a Secret, which must exist.
	Credentials(ctx context.Context, secret resource.Ref) (map[string][]byte, error)
}

// A Function answers one call.
type Function func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

var capabilities = []fnv1.Capability{
	fnv1.Capability_CAPABILITY_CAPABILITIES,
	fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES,
	fnv1.Capability_CAPABILITY_CREDENTIALS,
	fnv1.Capability_CAPABILITY_CONDITIONS,
	fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
}

// A Composer runs the steps of one XR, for any number of reconciles.
type Composer struct {
	source   Source
	observed *fnv1.State
	// required has what each step required last time. Crossplane sends that unasked.
	required map[string]*fnv1.Requirements
}

// NewComposer returns one for an XR that has not been reconciled by it yet.
func NewComposer(source Source, observed *fnv1.State) *Composer {
	return &Composer{source: source, observed: observed, required: map[string]*fnv1.Requirements{}}
}

// Start is what the first step gets in place of an earlier one's response.
func Start() *fnv1.RunFunctionResponse {
	return &fnv1.RunFunctionResponse{Desired: &fnv1.State{}, Context: &structpb.Struct{}}
}

// Request returns the first request of a step, which follows the response of the step before.
func (c *Composer) Request(ctx context.Context, step manifest.Step, previous *fnv1.RunFunctionResponse) (*fnv1.RunFunctionRequest, error) {
	req := &fnv1.RunFunctionRequest{
		Meta:        &fnv1.RequestMeta{Capabilities: capabilities},
		Observed:    c.observed,
		Desired:     previous.GetDesired(),
		Context:     previous.GetContext(),
		Input:       step.Input(),
		Credentials: map[string]*fnv1.Credentials{},
	}
	for name, secret := range step.Credentials() {
		data, err := c.source.Credentials(ctx, secret)
		if err != nil {
			return nil, err
		}
		req.Credentials[name] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}}}
	}

	declared, last := step.Requirements(), c.required[step.Name()]
	known := &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{}, Schemas: declared.GetSchemas()}
	maps.Copy(known.GetResources(), last.GetExtraResources()) //nolint:staticcheck // Many functions still use these.
	maps.Copy(known.GetResources(), last.GetResources())
	maps.Copy(known.GetResources(), declared.GetResources())
	found, err := answers{}.with(ctx, c.source, known)
	found.addTo(req)
	return req, err
}

// Run calls a step until it has all that it requires. A Fatal result is no error.
func (c *Composer) Run(ctx context.Context, step manifest.Step, f Function, previous *fnv1.RunFunctionResponse) (*fnv1.RunFunctionResponse, error) {
	req, err := c.Request(ctx, step, previous)
	if err != nil {
		return nil, err
	}
	rsp, err := Settle(ctx, c.source, f, req)
	c.required[step.Name()] = rsp.GetRequirements()
	return rsp, err
}
