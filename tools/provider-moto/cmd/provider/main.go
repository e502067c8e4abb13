// Command provider runs upjet's generated controllers against moto. It needs
// OpenTofu on its PATH, under the name terraform.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	xp "github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/feature"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	upjet "github.com/crossplane/upjet/v2/pkg/controller"
	"github.com/crossplane/upjet/v2/pkg/terraform"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/functionpreserve/function-preserve/tools/provider-moto/config"
	"github.com/functionpreserve/function-preserve/tools/provider-moto/generated/apis"
	"github.com/functionpreserve/function-preserve/tools/provider-moto/generated/controller"
)

const source = "hashicorp/aws"

//go:embed schema.json
var schema []byte

var (
	moto      = flag.String("moto", "", "moto's address")
	plugin    = flag.String("terraform-provider", "", "the Terraform provider's address")
	health    = flag.String("health", "", "the address of the health probe")
	namespace = flag.String("namespace", "", "the namespace to watch")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *moto == "" || *plugin == "" {
		return errors.New("both -moto and -terraform-provider are needed")
	}
	// OpenTofu then starts no provider of its own, and needs no init.
	const reattach = `{%q: {"Protocol": "grpc", "ProtocolVersion": 5, "Pid": %d, "Test": true, "Addr": {"Network": "tcp", "String": %q}}}`
	if err := os.Setenv("TF_REATTACH_PROVIDERS", fmt.Sprintf(reattach, source, os.Getpid(), *plugin)); err != nil {
		return err
	}
	ctrl.SetLogger(zap.New(zap.UseDevMode(true)))
	logger := logging.NewLogrLogger(ctrl.Log)

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Cache:                  cache.Options{DefaultNamespaces: map[string]cache.Config{*namespace: {}}},
		Metrics:                metrics.Options{BindAddress: "0"},
		HealthProbeBindAddress: *health,
	})
	if err != nil {
		return err
	}
	if err := apis.AddToScheme(mgr.GetScheme()); err != nil {
		return err
	}
	features := &feature.Flags{}
	features.Enable(feature.EnableBetaManagementPolicies)
	err = controller.Setup(mgr, upjet.Options{
		Options:        xp.Options{Logger: logger, GlobalRateLimiter: ratelimiter.NewGlobal(10), PollInterval: 10 * time.Minute, MaxConcurrentReconciles: 2, Features: features},
		Provider:       config.Provider(schema),
		WorkspaceStore: terraform.NewWorkspaceStore(logger, terraform.WithDisableInit(true), terraform.WithFeatures(features)),
		SetupFn:        setup,
	})
	if err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}

// setup stands in for a ProviderConfig. The name of any but the default one is the ID of its account.
func setup(_ context.Context, _ client.Client, mr resource.Managed) (terraform.Setup, error) {
	endpoints := map[string]string{}
	for _, service := range []string{"ec2", "iam", "rds", "s3", "s3control", "sts"} {
		endpoints[service] = "http://" + *moto
	}
	s := terraform.Setup{
		Version:     "1.5.5",
		Requirement: terraform.ProviderRequirement{Source: source, Version: "6.46.0", Registry: `provider["%s"]`},
		Configuration: terraform.ProviderConfiguration{
			"region": "us-east-1", "access_key": "dummy-key", "secret_key": "dummy-secret", "s3_use_path_style": true,
			"skip_metadata_api_check": true, "skip_credentials_validation": true, "skip_requesting_account_id": true,
			"endpoints": []map[string]string{endpoints},
		},
	}
	if m, ok := mr.(resource.TypedProviderConfigReferencer); ok && m.GetProviderConfigReference().Name != "default" {
		role := "arn:aws:iam::" + m.GetProviderConfigReference().Name + ":role/crossplane"
		s.Configuration["assume_role"] = []map[string]string{{"role_arn": role}}
	}
	return s, nil
}
