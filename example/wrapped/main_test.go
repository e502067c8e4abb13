package main

import (
	"context"
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
)

func Example() {
	rsp, err := guarded.RunFunction(context.Background(), &fnv1.RunFunctionRequest{Observed: &fnv1.State{
		Composite: &fnv1.Resource{Resource: resource.MustStructJSON(`{"apiVersion": "example.org/v1", "kind": "Database"}`)},
		Resources: map[string]*fnv1.Resource{"db": {Resource: resource.MustStructJSON(
			`{"apiVersion": "rds.aws.m.upbound.io/v1beta1", "kind": "Instance", "spec": {"forProvider": {"region": "us-east-1"}}}`,
		)}},
	}})
	if err != nil {
		panic(err)
	}
	fmt.Println(rsp.GetDesired().GetResources()["db"].GetResource().AsMap()["spec"])
	fmt.Println(rsp.GetConditions()[0].GetMessage())
	// Output:
	// map[forProvider:map[region:us-east-1]]
	// db: kept 1 live value.
}
