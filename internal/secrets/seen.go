package secrets

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A SeenRecord is what a composed resource remembers of earlier renders. It is a stored format,
// described in docs/contributing/stored-formats.md.
type SeenRecord struct {
	// Values is by slot, which is a path, and for a part of a string a suffix.
	Values map[string]SeenValue `json:"values,omitempty"`
	// Renewal is a tag of the live certificates and keys that are about to be renewed.
	Renewal string `json:"renewal,omitempty"`
	// Unrotated are the paths of the passwords that the last token did not change, sorted.
	Unrotated []string `json:"unrotated,omitempty"`
}

// A SeenValue is what is known of the renders of one place.
type SeenValue struct {
	State SeenState `json:"state"`
	// Generation is that of the XR when this was learnt.
	Generation int64 `json:"generation,omitempty"`
	// Tag stands for the rendered value that brought this state.
	Tag string `json:"tag,omitempty"`
	// Again is true if the value was Generated before it was Asked.
	Again bool `json:"again,omitempty"`
	// Early is true if a provider had shown no status when that was asked.
	Early bool `json:"early,omitempty"`
	// NoRenewal is true if the value was weak or has repeated, so that nothing is lost if the live one comes back.
	NoRenewal bool `json:"noRenewal,omitempty"`
	// Doubt is true if it was first seen during a restore or an adoption.
	Doubt bool `json:"doubt,omitempty"`
	// Contents is, for a checksum, a tag of the Secrets and ConfigMaps when it last changed.
	Contents string `json:"contents,omitempty"`
}

// WasGenerated reports whether the last answer was Generated.
func (v SeenValue) WasGenerated() bool { return v.State == StateGenerated || v.Again }

func (v SeenValue) isAskedAbout() bool { return v.State != "" && v.State != StateCopy }

// passesAtOnce reports whether the place is never asked about.
func (v SeenValue) passesAtOnce() bool { return v.State == StateMissed || v.State == StateReadBack }

// A SeenState is how far the question has got.
type SeenState string

// The states.
const (
	// StateAsked has had one render of a new value.
	StateAsked SeenState = "asked"
	// StateGenerated has had two, which differed.
	StateGenerated SeenState = "generated"
	// StateCopy is a plain string that has had the live value of a secret.
	StateCopy SeenState = "copy"
	// StateLost was rendered with its live value again, so the new one never arrived.
	StateLost SeenState = "lost"
	// StateMissed and StateReadBack let each new value through. They are kept, and never added.
	StateMissed   SeenState = "missed"
	StateReadBack SeenState = "readBack"
)

// parseSeen returns the record in a text. A damaged or edited one is empty.
func parseSeen(text string) SeenRecord {
	r, _ := resource.Unseal[SeenRecord](text)
	return r
}

// String returns "" for an empty record.
func (r SeenRecord) String() string {
	if len(r.Values) == 0 && r.Renewal == "" && len(r.Unrotated) == 0 {
		return ""
	}
	return resource.Seal(r)
}

// seenTag stands for some texts, and tells nothing of them to someone who lacks the key.
func seenTag(key string, texts ...string) string {
	mac := hmac.New(sha256.New, []byte(key))
	for _, text := range texts {
		mac.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...)) //nolint:gosec // A request is far smaller than 4 GiB.
	}
	return hex.EncodeToString(mac.Sum(nil)[:8])
}
