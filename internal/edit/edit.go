package edit

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An Edit is one decision, and what people are told of it.
type Edit struct {
	Action Action
	// Node is nil if the edit is about a whole resource. Otherwise Resource may be left out.
	Node     *diff.Node
	Resource *resource.Resource
	Findings []finding.Finding

	// Value is what the action writes, if it says so.
	Value *structpb.Value
	// Path is where a Record goes, or where Source has the value of a Borrow.
	Path   value.Path
	Source resource.Object
	// Substitutions are those that turn the old text into Value.
	Substitutions []Substitution

	// DependsOnLive says that the decision would do harm if the resource was observed stale. Apply
	// then pins it. Some actions always do, and need not say so: see pin.go.
	DependsOnLive bool
	// EvenUnderAudit is for what is no guard's choice, such as a password that the input asks
	// for. Some edits always are: see audit.go.
	EvenUnderAudit bool
}

// RecordOf returns the edit that writes one of the function's annotations, or removes it if the text is empty.
func RecordOf(r *resource.Resource, annotation, text string) Edit {
	e := Edit{Action: Record, Resource: r, Path: resource.AnnotationPath(annotation)}
	if text != "" {
		e.Value = structpb.NewStringValue(text)
	}
	return e
}

// An Action is what an edit does.
type Action int

const (
	// Pass leaves the render as it is.
	Pass Action = iota

	// Keep gives a node its live value, or removes it if it has none.
	Keep
	// Defer says that a Keep of the node will follow once its secrets are settled, so that no
	// password moves there, or changes without it.
	Defer
	// KeepOrder gives a list the order of the live one.
	KeepOrder
	// Omit leaves out an external name that the provider owns, or that is blank.
	Omit
	// Borrow gives a node Value, which is live at another path or in another resource.
	Borrow
	// Substitute gives a node Value, which is its rendered string with secrets replaced.
	Substitute
	// RotateLive makes Value what a Keep gives a node: its live string with rotated passwords
	// replaced, so that keeping the string does not undo the rotation.
	RotateLive

	// Record writes Value to one of the function's annotations, or to what keeps a provider's
	// hands off during a hand-over. With no value it removes the annotation.
	Record
	// PutBack desires a live resource as Value, which is how it was last applied.
	PutBack
	// Withhold takes a new resource out of the desired state.
	Withhold
	// Await does too, but the guards still see the resource, so that its copies get the
	// secrets of its predecessor.
	Await
	// Compose adds Value, one of the function's own Usages.
	Compose

	// SetNotReady keeps the XR from being ready, whatever its resources are.
	SetNotReady
	// PinStatus makes Crossplane's update of the XR's status fail if the XR was observed stale.
	PinStatus

	// The rest come before the diff, and bind.go has a method for each.
	move
	supply
	name
)
