// Package seen reads and writes what a composed resource remembers of earlier renders.
//
// It is a stored format, described in docs/stored-formats.md.
package seen

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/functionpreserve/function-preserve/internal/seal"
)

// A Record is the value of the annotation.
type Record struct {
	// Values is by path.
	Values map[string]Value `json:"values,omitempty"`
	// Renewal is a tag of the live certificates and keys that are about to be renewed.
	Renewal string `json:"renewal,omitempty"`
	// Unrotated are the paths of the passwords that the last token did not change, sorted.
	Unrotated []string `json:"unrotated,omitempty"`
}

// A Value is what is known of the renders of one place.
type Value struct {
	State State `json:"state"`
	// Generation is that of the XR when this was learnt.
	Generation int64 `json:"generation,omitempty"`
	// Tag stands for the rendered value that brought this state.
	Tag string `json:"tag,omitempty"`
	// Again is true if the value was Generated before it was Asked.
	Again bool `json:"again,omitempty"`
	// Early is true if the provider had shown no status when that was asked.
	Early bool `json:"early,omitempty"`
}

// WasGenerated reports whether the last answer was Generated.
func (v Value) WasGenerated() bool { return v.State == Generated || v.Again }

// A State is how far the question has got.
type State string

// The states.
const (
	// Asked has had one render of a new value.
	Asked State = "asked"
	// Generated has had two, which differed.
	Generated State = "generated"
	// Missed was rendered with its live value again, so the new one never arrived.
	Missed State = "missed"
	// ReadBack was Missed once.
	ReadBack State = "readBack"
)

// Parse returns the record in a text. A damaged or edited one is empty.
func Parse(text string) Record {
	r, _ := seal.Read[Record](text)
	return r
}

// String returns "" for an empty record.
func (r Record) String() string {
	if len(r.Values) == 0 && r.Renewal == "" && len(r.Unrotated) == 0 {
		return ""
	}
	return seal.Write(r)
}

// Tag stands for some texts, and tells nothing of them to someone who lacks the key.
func Tag(key string, texts ...string) string {
	mac := hmac.New(sha256.New, []byte(key))
	for _, text := range texts {
		mac.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...)) //nolint:gosec // A request is far smaller than 4 GiB.
	}
	return hex.EncodeToString(mac.Sum(nil)[:8])
}
