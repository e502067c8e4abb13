package render

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// relayName is that of the only Function that crossplane render is told of.
const relayName = "plan-function-preserve"

// A relay stands between crossplane render and the functions. It answers only a call
// that has the token of a running render.
type relay struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	server    *grpc.Server
	port      string
	functions *functions
	// reached is true once a render has called.
	reached atomic.Bool

	mu       sync.Mutex
	sessions map[string]*session
}

// A session is one render.
type session struct {
	// ctx is that of the plan. When it ends, so does each call.
	ctx    context.Context
	token  string
	steps  []manifest.Step
	inputs Inputs

	mu sync.Mutex
	// asked is what each step has required so far, by name.
	asked map[int]map[string]*fnv1.ResourceSelector
	// request is that of the preserve step.
	request *fnv1.RunFunctionRequest
	failure string
}

func startRelay(ctx context.Context, fns *functions, forContainers bool) (*relay, error) {
	r := &relay{server: grpc.NewServer(grpc.MaxRecvMsgSize(maxMessage)), port: "0", functions: fns, sessions: map[string]*session{}}
	fnv1.RegisterFunctionRunnerServiceServer(r.server, r)
	hosts := []string{"127.0.0.1"}
	if forContainers {
		hosts = append(hosts, dockerBridge()...)
	}
	for _, host := range hosts {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, r.port))
		if err != nil {
			r.server.Stop()
			return nil, errors.Wrap(err, "cannot listen for crossplane render")
		}
		_, r.port, _ = net.SplitHostPort(listener.Addr().String())
		go r.server.Serve(listener) //nolint:errcheck // Each render would fail.
	}
	return r, nil
}

// dockerBridge returns the addresses at which a container on Linux reaches its host. Docker
// Desktop has no such interface, and forwards to loopback.
func dockerBridge() (hosts []string) {
	bridge, err := net.InterfaceByName("docker0")
	if err != nil {
		return nil
	}
	addresses, _ := bridge.Addrs()
	for _, a := range addresses {
		if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil {
			hosts = append(hosts, network.IP.String())
		}
	}
	return hosts
}

func (r *relay) function() resource.Object {
	f := resource.New(resource.Ref{APIVersion: "pkg.crossplane.io/v1", Kind: "Function", Name: relayName})
	f.SetText(resource.AnnotationPath(annotationRuntime), runtimeDevelopment)
	f.SetText(resource.AnnotationPath(annotationTarget), "127.0.0.1:"+r.port)
	return f
}

func (r *relay) begin(ctx context.Context, steps []manifest.Step, w Inputs) *session {
	if !slices.ContainsFunc(steps, manifest.Step.Preserves) {
		last := manifest.Step{Object: resource.Object{Body: &structpb.Struct{}}}
		last.SetText(value.Keys("step"), relayName)
		last.SetText(value.Keys("functionRef", "name"), relayName)
		steps = append(steps, last)
	}
	s := &session{ctx: ctx, token: rand.Text(), steps: steps, inputs: w, asked: map[int]map[string]*fnv1.ResourceSelector{}}
	for i, step := range steps {
		s.asked[i] = step.Requirements()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sessions[s.token] = s
	return s
}

func (r *relay) end(s *session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.sessions, s.token)
}

// pipeline returns steps that call the relay, and tell it which they are.
func (s *session) pipeline() (steps []*structpb.Value) {
	for i, step := range s.steps {
		relayed := resource.Object{Body: &structpb.Struct{Fields: maps.Clone(step.Body.GetFields())}}
		delete(relayed.Body.GetFields(), "input")
		delete(relayed.Body.GetFields(), "functionRef")
		relayed.SetText(value.Keys("functionRef", "name"), relayName)
		relayed.SetText(value.Keys("input", "token"), s.token)
		value.Set(relayed.Body, value.Keys("input", "step"), structpb.NewNumberValue(float64(i)))
		steps = append(steps, structpb.NewStructValue(relayed.Body))
	}
	return steps
}

func (s *session) result() (request *fnv1.RunFunctionRequest, failure string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.request, s.failure
}

// RunFunction runs one step.
func (r *relay) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	r.mu.Lock()
	s, i := r.sessions[value.At(req.GetInput(), "token").GetStringValue()], int(value.At(req.GetInput(), "step").GetNumberValue())
	r.mu.Unlock()
	if s == nil || i < 0 || i >= len(s.steps) {
		return nil, status.Error(codes.PermissionDenied, "no such render is running")
	}
	r.reached.Store(true)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	s.mu.Lock()
	defer s.mu.Unlock()

	step := s.steps[i]
	req.Input = step.Input()
	if err := s.answer(ctx, req, s.asked[i]); err != nil {
		s.failure = fmt.Sprintf("cannot read what step %q requires", step.Name())
		return nil, err
	}
	for _, schema := range req.GetRequiredSchemas() {
		if schema.GetOpenapiV3() == nil {
			s.inputs.CannotCheck(fmt.Sprintf("Step %q was rendered without a schema that it requires. Add -- --required-schemas DIR", step.Name()))
		}
	}
	if step.Preserves() {
		s.request = proto.CloneOf(req)
		return response.To(req, 0), nil
	}
	rsp, err := r.functions.run(ctx, step.Function(), req)
	if err != nil || slices.ContainsFunc(rsp.GetResults(), report.IsFatal) {
		s.failure = fmt.Sprintf("step %q failed", step.Name())
	}
	if isPreserveStep(rsp) {
		// It has corrected the render, so the plan would show nothing.
		s.failure = fmt.Sprintf("step %q is function-preserve under another name. Give it an input, by which the plan can know it", step.Name())
		return nil, errors.New(s.failure)
	}
	if err == nil && s.request != nil && !maps.EqualFunc(req.GetDesired().GetResources(), rsp.GetDesired().GetResources(), sameBody) {
		s.inputs.CannotCheck(fmt.Sprintf("Step %q changes resources after the preserve step, where nothing guards them", step.Name()))
	}
	maps.Copy(s.asked[i], rsp.GetRequirements().GetExtraResources()) //nolint:staticcheck // Many functions still use these.
	maps.Copy(s.asked[i], rsp.GetRequirements().GetResources())
	return rsp, err
}

// isPreserveStep reports whether a response is that of this function. One that only wraps the
// guards leaves a record, with which the plan can take over as the step would.
func isPreserveStep(rsp *fnv1.RunFunctionResponse) bool {
	guarded := slices.ContainsFunc(rsp.GetConditions(), func(c *fnv1.Condition) bool { return c.GetType() == finding.ChangesAccepted })
	return guarded && value.At(rsp.GetContext(), resource.ContextWrapped) == nil
}

// sameBody leaves out readiness, which a later step may well set.
func sameBody(a, b *fnv1.Resource) bool { return proto.Equal(a.GetResource(), b.GetResource()) }

// answer adds the cluster's objects to those that render has found in the user's files.
func (s *session) answer(ctx context.Context, req *fnv1.RunFunctionRequest, asked map[string]*fnv1.ResourceSelector) error {
	for _, required := range resource.Required(req) {
		for name, given := range required {
			live, err := s.inputs.Require(ctx, asked[name])
			if err != nil {
				return err
			}
			byName := map[string]*fnv1.Resource{}
			for _, r := range append(Answer(live).GetItems(), given.GetItems()...) {
				o := resource.Object{Body: r.GetResource()}
				byName[o.Namespace()+"/"+o.Name()] = r
			}
			required[name] = &fnv1.Resources{}
			for _, key := range slices.Sorted(maps.Keys(byName)) { // Crossplane's order.
				required[name].Items = append(required[name].Items, byName[key])
			}
		}
	}
	return nil
}

// Answer returns objects as Crossplane sends them to a step that requires them.
func Answer(objects []resource.Object) *fnv1.Resources {
	answer := &fnv1.Resources{}
	for _, o := range objects {
		answer.Items = append(answer.Items, &fnv1.Resource{Resource: o.Body})
	}
	return answer
}
