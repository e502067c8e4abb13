// Command wrapped is a composition function that runs the guards on what it renders.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"github.com/crossplane/function-sdk-go/resource"
	"github.com/crossplane/function-sdk-go/resource/composed"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/preserve"
)

// Function renders a database in the XR's region. It knows nothing of the guards.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

// RunFunction runs the Function.
func (Function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	xr, err := request.GetObservedCompositeResource(req)
	if err != nil {
		return nil, err
	}
	region, _ := xr.Resource.GetString("spec.region") // A careless blank, if the XR has none.

	db := composed.New()
	db.SetAPIVersion("rds.aws.m.upbound.io/v1beta1")
	db.SetKind("Instance")
	if err := db.SetString("spec.forProvider.region", region); err != nil {
		return nil, err
	}
	rsp := response.To(req, response.DefaultTTL)
	err = response.SetDesiredComposedResources(rsp, map[resource.Name]*resource.DesiredComposed{"db": {Resource: db}})
	return rsp, err
}

var guarded = preserve.Wrap(Function{}, &v1beta1.Input{Profile: v1beta1.ProfileStrict})

func main() {
	address := flag.String("address", ":9443", "Where to listen.")
	insecure := flag.Bool("insecure", false, "Serve without mTLS.")
	flag.Parse()
	log.Fatal(function.Serve(guarded,
		function.Listen("tcp", *address),
		function.MTLSCertificates(os.Getenv("TLS_SERVER_CERTS_DIR")),
		function.Insecure(*insecure),
		function.WithMetricsServer(""),
	))
}
