package secrets

import (
	"crypto/rand"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/internal/keys"
)

const (
	seedName    = "seed"
	minSeedSize = 32
)

// HasSeed reports whether the step has the credentials from which generate derives passwords.
func HasSeed(req *fnv1.RunFunctionRequest) bool {
	_, ok := req.GetCredentials()[seedName]
	return ok
}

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

// newPassword draws a password, or derives it from the seed.
func (st *settler) newPassword(s *secret) (string, error) {
	st.call.Checkpoint()
	if st.seed == nil {
		return keys.DrawPassword(*s.entry, rand.Reader)
	}
	// A legacy XR gets a new name each time it is made; its claim does not.
	xr := st.diff.Set.XR.Live
	gk, namespace, name := xr.GroupKind(), xr.Namespace(), xr.Name()
	if claim := xr.Claim(); claim.Text("name") != "" {
		gk, namespace, name = claim.GroupKind(), claim.Text("namespace"), claim.Text("name")
	}
	if name == "" {
		return "", errors.New("the XR has no name to derive it from")
	}
	stream, err := keys.DeriveStream(st.seed, gk.Group, gk.Kind, namespace, name, s.entry.Name, st.rotation.epoch(s.holders))
	if err != nil {
		return "", err
	}
	return keys.DrawPassword(*s.entry, stream)
}
