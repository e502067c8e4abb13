package e2e

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/functionpreserve/function-preserve/test/e2e/moto"
	"github.com/functionpreserve/function-preserve/test/e2e/plane"
)

const awsCRDs = "../../tools/provider-moto/generated/crds"

// aws is what all runs on moto share.
type aws struct {
	moto moto.Server
	// terraform is the address of the Terraform AWS provider.
	terraform string
}

var startAWS = sync.OnceValues(func() (aws, error) {
	ctx, home := context.Background(), controlPlane.Dir
	emulator, err1 := plane.FreeAddress(ctx)
	terraform, err2 := startTerraform(ctx)
	if err := errors.Join(notIsolated, err1, err2); err != nil {
		return aws{}, err
	}
	return aws{moto.Server(emulator), terraform.Address}, errors.Join(
		controlPlane.Define(awsCRDs),
		controlPlane.Run(ctx, &plane.Process{
			Path: "aws/bin/moto_server", Address: emulator, Args: []string{"--host=127.0.0.1", "--port=" + plane.Port(emulator)},
			Env: []string{"HOME=" + home, "MOTO_ENABLE_RECORDING=true", "MOTO_RECORDER_FILEPATH=" + filepath.Join(home, "recording"), "MOTO_EC2_LOAD_DEFAULT_AMIS=false"},
		}),
	)
})

// startTerraform runs the Terraform AWS provider.
func startTerraform(ctx context.Context) (*plane.Process, error) {
	address, err1 := plane.FreeAddress(ctx)
	plugins, err2 := filepath.Glob(filepath.Join(controlPlane.Bin, "aws/plugins/*/hashicorp/aws/*/*/terraform-provider-aws*"))
	if err := errors.Join(notIsolated, err1, err2); err != nil {
		return nil, err
	}
	process := &plane.Process{
		Path: "provider-moto/trim", Address: address, Args: append([]string{address}, plugins...),
		Env: []string{"HOME=" + controlPlane.Dir, "TMPDIR=" + controlPlane.Dir, "AWS_EC2_METADATA_DISABLED=true"},
	}
	return process, controlPlane.Run(ctx, process)
}

// An awsRun has a provider that upjet generated, on the Terraform AWS provider and moto.
type awsRun struct {
	*run
	aws
}

func awsScenario(t *testing.T, play func(r *awsRun)) {
	t.Helper()
	scenario(t, few, func(r *run) {
		shared, err := startAWS()
		r.must(err)
		r.must(shared.moto.Forget(r.t.Context()))
		r.template, r.survey = "aws.tmpl", func(map[string]*xr) {}
		// Each step of the provider's is a run of OpenTofu, and RDS waits for 30 seconds.
		r.poll, r.patience = time.Second, 3*time.Minute
		r.composes("ec2.aws.m.upbound.io/v1beta1", "VPC")
		r.composes("s3.aws.m.upbound.io/v1beta1", "Bucket")
		r.composes("rds.aws.m.upbound.io/v1beta1", "Cluster")
		play(&awsRun{r, shared})
	})
}

// restartProvider starts the provider as a new pod would, with no workspaces.
func (r *awsRun) restartProvider() {
	r.t.Helper()
	if r.stopProvider != nil {
		r.must(r.stopProvider())
	}
	workspaces, err := os.MkdirTemp(controlPlane.Dir, "workspaces-")
	r.must(err)
	health, err := plane.FreeAddress(r.t.Context())
	r.must(err)
	process := &plane.Process{
		Path: "provider-moto/provider", Address: health,
		Args: []string{"-moto=" + string(r.moto), "-terraform-provider=" + r.terraform, "-health=" + health, "-namespace=" + r.namespace},
		Env:  []string{"PATH=" + filepath.Join(controlPlane.Bin, "aws/bin"), "HOME=" + workspaces, "TMPDIR=" + workspaces, "CHECKPOINT_DISABLE=1"},
	}
	r.stopProvider = process.Kill
	r.must(controlPlane.Run(r.t.Context(), process))
}

// cloudName is the name of an XR's bucket or cluster, and the Name tag of its VPC.
func (r *awsRun) cloudName(xr string) string { return r.namespace + "-" + xr }

func (r *awsRun) startAWS(parameters fields) {
	r.t.Helper()
	r.restartProvider()
	r.compose(r.with)
	r.create(r.names, parameters)
}

func (r *awsRun) surveyVPCs(world map[string]*xr) {
	vpcs, err := r.moto.VPCs(r.t.Context())
	r.must(err)
	for name, x := range world {
		x.Creates = vpcs[r.cloudName(name)]
		x.Duplicates = max(x.Creates-1, 0)
	}
}

func (r *awsRun) startVPCs(parameters fields) {
	r.t.Helper()
	r.survey = r.surveyVPCs
	all := fields{"kind": "VPC"}
	maps.Copy(all, parameters)
	r.startAWS(all)
}

// fillBuckets puts an object in each XR's bucket. Its loss counts as a deletion.
func (r *awsRun) fillBuckets() {
	r.t.Helper()
	for _, name := range r.names {
		r.must(r.moto.Put(r.t.Context(), r.cloudName(name)+"/orders.csv", "1,shoes"))
	}
	r.survey = func(world map[string]*xr) {
		for name, x := range world {
			if _, err := r.moto.Get(r.t.Context(), r.cloudName(name)+"/orders.csv"); errors.Is(err, moto.ErrNotFound) {
				x.Deletes = 1
			} else {
				r.must(err)
			}
		}
	}
}

func (r *awsRun) surveyClusters(world map[string]*xr) {
	passwords, err := r.moto.Passwords(r.t.Context())
	r.must(err)
	for name, x := range world {
		if sent := slices.Compact(passwords[r.cloudName(name)]); len(sent) > 0 {
			x.Creates, x.PasswordChanges, x.database.Password = 1, len(sent)-1, sent[len(sent)-1]
		}
	}
}

func (r *awsRun) startClusters() {
	r.t.Helper()
	r.survey = r.surveyClusters
	r.startAWS(fields{"kind": "Cluster", "login": "reference"})
}
