package secrets

import (
	"cmp"
	"crypto/rand"
	"io"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/keys"
	"github.com/functionpreserve/function-preserve/internal/resource"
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
func (g *generator) newPassword(entry *v1beta1.Password, wanted tokens) (string, error) {
	g.set.Call().Checkpoint()
	stream, err := g.randomness(entry, wanted)
	if err != nil {
		return "", errors.Wrapf(err, "cannot generate password %q", entry.Name)
	}
	drawn, err := keys.DrawPassword(*entry, stream)
	return drawn, errors.Wrapf(err, "cannot generate password %q", entry.Name)
}

func (g *generator) randomness(entry *v1beta1.Password, wanted tokens) (io.Reader, error) {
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
	return keys.DeriveStream(g.seed, gk.Group, gk.Kind, namespace, name, entry.Name, epoch(g.holders[entry], wanted))
}

// epoch names the rotation that a password is at: the holders' tokens or, if the XR has none for
// them, the Secret's own record.
func epoch(holders []*resource.Resource, wanted tokens) string {
	var all []string
	for _, r := range holders {
		if token := cmp.Or(wanted.own, wanted.named[r.Key]); token != "" {
			all = append(all, token)
		}
	}
	if len(all) == 0 {
		record, _ := parseTokens(rotationRecord(holders[0])) // A broken record is none.
		return record.own
	}
	return strings.Join(slices.Compact(all), ",")
}
