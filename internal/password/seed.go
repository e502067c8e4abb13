package password

import (
	"crypto/rand"
	"io"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	seedName    = "seed"
	minSeedSize = 32
)

func readSeed(req *fnv1.RunFunctionRequest) ([]byte, error) {
	credential, ok := req.GetCredentials()[seedName]
	if !ok {
		return nil, nil
	}
	data := credential.GetCredentialData().GetData()
	seed, ok := data[seedName]
	if len(data) == 1 {
		for _, seed = range data {
			ok = true
		}
	}
	switch at := field.NewPath("credentials").Key(seedName); {
	case !ok:
		return nil, field.Required(at, "its Secret must have one key, or a key called seed")
	case len(seed) < minSeedSize:
		return nil, field.Invalid(at, field.OmitValueType{}, "the seed must be at least 32 bytes")
	}
	return seed, nil
}

func (g *generator) randomFor(p v1beta1.Password, holders []*resource.Resource) (io.Reader, error) {
	if g.seed == nil {
		return rand.Reader, nil
	}
	// A legacy XR gets a new name each time it is made; its claim does not.
	xr := g.set.XR.Live
	gk, namespace, name := xr.GroupKind(), xr.Namespace(), xr.Name()
	if claim := xr.Claim(); claim.Text("name") != "" {
		gk, namespace, name = claim.GroupKind(), claim.Text("namespace"), claim.Text("name")
	}
	if name == "" {
		return nil, errors.New("the XR has no name to derive it from")
	}
	return derive(g.seed, gk.Group, gk.Kind, namespace, name, p.Name, g.rotation.epoch(holders))
}
