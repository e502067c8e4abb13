package server

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/wire"
	"github.com/functionpreserve/function-preserve/preserve"
)

func encode(tb testing.TB, m proto.Message) []byte {
	tb.Helper()
	data, err := proto.Marshal(m)
	must(tb, err)
	return data
}

// unwatched answers a request within the counted limits only, so that a slow machine gives the same answer.
func unwatched(tb testing.TB, data []byte) *fnv1.RunFunctionResponse {
	tb.Helper()
	call, req := limits.NewCall(tb.Context()), &fnv1.RunFunctionRequest{}
	if err := wire.Unmarshal(data, req, call); err != nil {
		return report.Failure(nil, err)
	}
	result, err := preserve.Run(wire.Admitted(tb.Context(), call), req)
	must(tb, err)
	if _, err := wire.Marshal(result.Response, call); err != nil {
		return report.Failure(nil, err)
	}
	return result.Response
}

func xr() *fnv1.Resource {
	return &fnv1.Resource{Resource: resource.MustStructJSON(`{"apiVersion": "example.org/v1", "kind": "Database", "metadata": {"name": "orders", "namespace": "shop"}, "spec": {"size": "small"}}`)}
}

func database(region string) *fnv1.State {
	body := resource.MustStructJSON(`{"apiVersion": "rds.aws.m.upbound.io/v1beta1", "kind": "Instance", "spec": {"forProvider": {"region": "` + region + `"}}}`)
	return &fnv1.State{Resources: map[string]*fnv1.Resource{"db": {Resource: body}}}
}

func regionChange() *fnv1.RunFunctionRequest {
	return &fnv1.RunFunctionRequest{Observed: database("us-east-1"), Desired: database("eu-west-1")}
}
