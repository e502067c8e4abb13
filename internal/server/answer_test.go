package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
	"github.com/crossplane/function-sdk-go/response"
	"github.com/go-logr/logr/funcr"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/wire"
	"github.com/functionpreserve/function-preserve/preserve"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func arrived(data []byte) request {
	return request{size: len(data), read: func() ([]byte, error) { return data, nil }}
}

// A stub does something within its call, and then runs the guards.
type stub struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	before func(*limits.Call)
}

func (s stub) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if err := wire.Admit(ctx, req, func(_ *fnv1.RunFunctionRequest, call *limits.Call) error { s.before(call); return nil }); err != nil {
		return response.To(req, 0), err
	}
	result, err := preserve.Run(ctx, req)
	return result.Response, err
}

func TestFailuresAreFatalLoggedAndCounted(t *testing.T) {
	req := &fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: "tag"}, Desired: &fnv1.State{}, Input: resource.MustStructJSON(`{"moode": "Audit"}`)}
	data, err := proto.Marshal(req)
	must(t, err)
	nothing := func(*limits.Call) {}

	for name, tc := range map[string]struct {
		data       []byte
		before     func(*limits.Call)
		says, logs string
		hasDesired bool
	}{
		"BadInput":  {data: data, before: nothing, says: "unknown field", hasDesired: true},
		"Malformed": {data: append(data[:len(data):len(data)], 0xff), before: nothing, says: "cannot decode the request"},
		"TooCostly": {data: data, before: func(call *limits.Call) { call.At("db").Stop(limits.ErrTooCostly) }, says: "too costly to check", logs: `"at"="db"`},
		"Panic":     {data: data, before: func(*limits.Call) { panic("pw-secret") }, says: "TestFailuresAreFatalLoggedAndCounted"},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			registry := prometheus.NewRegistry()
			a := &answerer{
				function: stub{before: tc.before}, slots: newSlots(), metrics: NewMetrics(registry),
				log: logging.NewLogrLogger(funcr.New(func(_, line string) { fmt.Fprintln(&log, line) }, funcr.Options{})),
			}
			encoded, err := a.answer(t.Context(), arrived(tc.data))
			rsp := &fnv1.RunFunctionResponse{}
			must(t, errors.Join(err, proto.Unmarshal(encoded, rsp)))

			if r := rsp.GetResults()[0]; r.GetSeverity() != fnv1.Severity_SEVERITY_FATAL || !strings.Contains(r.GetMessage(), tc.says) || rsp.GetMeta().GetTag() != "tag" {
				t.Errorf("want the tag and a Fatal result with %q, got %v", tc.says, rsp)
			}
			if hasDesired := rsp.GetDesired() != nil; hasDesired != tc.hasDesired {
				t.Errorf("want a desired state: %t, got %v", tc.hasDesired, rsp)
			}
			if !strings.Contains(log.String(), tc.says) || !strings.Contains(log.String(), tc.logs) || strings.Contains(log.String()+rsp.String(), "pw-") {
				t.Errorf("want the log to have %q and %q, and no secret anywhere, got %s%v", tc.says, tc.logs, &log, rsp)
			}
			families, err := registry.Gather()
			must(t, err)
			if f := families[0]; f.GetName() != "function_preserve_failures_total" || f.GetMetric()[0].GetCounter().GetValue() != 1 {
				t.Errorf("want one failure, got %v", f)
			}
		})
	}
}

func TestWorkEndsWithTheCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	a := &answerer{function: stub{before: func(*limits.Call) { cancel() }}, slots: newSlots()}
	if encoded, err := a.answer(ctx, arrived(nil)); !errors.Is(err, context.Canceled) || encoded != nil {
		t.Errorf("want the context's error and no answer, got %v and %q", err, encoded)
	}
}
