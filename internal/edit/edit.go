package edit

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An Edit is one decision, and what people are told of it.
type Edit struct {
	Action Action
	// Node is nil if the edit is about the whole resource.
	Node     *diff.Node
	Resource *resource.Resource
	Findings []finding.Finding

	// Value is the new value of a Borrow, Substitute, Renew, Record, PutBack or Compose.
	Value *structpb.Value
	// Path is where a Record goes, or where Source has the value of a Borrow.
	Path   value.Path
	Source resource.Object
	// Substitutions are those that turn the old text into Value.
	Substitutions []Substitution

	// Always is true of what Audit applies too: what the input asks for, the rotation
	// records, and any edit of a resource that borrows from a predecessor.
	Always bool
}

// Text returns the string that the substitutions apply to.
func (e *Edit) Text() string {
	rendered, live := e.Node.Texts()
	if e.Action == RotateLive {
		return live
	}
	return rendered
}

// An Action is what an edit does.
type Action int

// The actions.
const (
	// Report changes nothing.
	Report Action = iota
	// Keep gives a place its live value, or removes it if it has none.
	Keep
	// KeepOrder gives a list the order of the live one.
	KeepOrder
	// Omit leaves out an external name that the provider owns, or that is blank.
	Omit
	// Borrow gives a place a live value from elsewhere.
	Borrow
	// Substitute replaces parts of the rendered string.
	Substitute
	// RotateLive replaces rotated passwords in the live string, so that a Keep of that
	// place does not undo the rotation.
	RotateLive
	// Record writes a pin, one of the function's annotations, or what keeps a provider's
	// hands off during a hand-over. With no value it removes an annotation.
	Record
	// PutBack desires a dropped resource as it is.
	PutBack
	// Withhold takes a new resource out of the desired state.
	Withhold
	// Await does too, and keeps the XR from being ready. The guards still see the resource,
	// so that its copies get the secrets of its predecessor.
	Await
	// Compose adds one of the function's own Usages.
	Compose
)

// A Substitution puts a secret in the place of a part of a string.
type Substitution struct {
	scan.Span

	// With is how Secret is spelled there.
	Secret, With string
	Reach        Reach
	// Inside has the substitutions in a run of base64. They make its With.
	Inside []Substitution
}

// A Reach is the reason why a secret may go to a place.
type Reach int

// The reaches. The first three cover the table of law 3.
const (
	// AlreadyThere needs a live string that holds the secret.
	AlreadyThere Reach = iota + 1
	// SecretField needs a Secret, or a field that is named like a password or a token.
	SecretField
	// URLPassword needs the password position of a URL.
	URLPassword
	// Rotation needs a live string, whose old password it replaces.
	Rotation
	// Placeholder needs a placeholder.
	Placeholder
	// NewHash needs a hash, and puts another there.
	NewHash
	// Public needs a certificate, which is no secret.
	Public
)
