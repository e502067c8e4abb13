// Package policy is what people have asked for: the step's rules, the entries that approve a
// change, and the built-in lists of kinds and fields.
//
// [Policy.Judge] is the one function that says what becomes of a change. The package knows
// nothing of resources beyond their names, kinds and labels.
package policy

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A Policy is the step's input and the XR's approvals, for one call. It never changes.
type Policy struct {
	// Input is valid, and has its defaults.
	Input *v1beta1.Input
	Rules Rules

	// entries are those of the input, and then those of the annotation.
	entries, inInput []Entry
	annotationError  error

	call *limits.Call
}

// New returns the policy of a step's input, that of a wrapped function before it, and the XR's
// allow annotation. Either input may be nil.
func New(input, wrappedInput *structpb.Struct, annotation string, call *limits.Call) (*Policy, error) {
	if proto.Size(input) > limits.InputBytes || proto.Size(wrappedInput) > limits.InputBytes {
		return nil, tooLong("the input")
	}
	in, err := DecodeInput(input)
	if err != nil {
		return nil, errors.Wrap(err, "invalid input")
	}
	if wrappedInput != nil {
		wrapped, err := DecodeInput(wrappedInput)
		if err != nil {
			return nil, errors.Wrap(err, "invalid input of the wrapped function before this step")
		}
		in = combine(wrapped, in)
		if err := joinErrors(validate(in)); err != nil {
			return nil, errors.Wrap(err, "invalid input, once it is added to that of the wrapped function before this step")
		}
	}
	if len(annotation) > limits.InputBytes {
		return nil, tooLong("the annotation " + AllowAnnotation)
	}

	p := &Policy{Input: in, Rules: NewRules(in.Rules), call: call}
	for _, text := range in.Allow {
		entries, _ := ParseEntries(text) // Validation has parsed it before.
		p.inInput = append(p.inInput, entries...)
	}
	// A tenant writes the annotation, so a mistake in it must not stop the pipeline.
	inAnnotation, err := ParseEntries(annotation)
	p.entries, p.annotationError = slices.Concat(p.inInput, inAnnotation), err
	return p, nil
}

func tooLong(what string) error {
	return errors.Errorf("%s is longer than %d MiB", what, limits.InputBytes>>20)
}

// Audit reports whether the guards only report.
func (p *Policy) Audit() bool { return p.Input.Mode == v1beta1.ModeAudit }

// Strict reports whether the input has that profile.
func (p *Policy) Strict() bool { return p.Input.Profile == v1beta1.ProfileStrict }

// Findings says that the XR's allow annotation is malformed, if it is.
func (p *Policy) Findings() []finding.Finding {
	if p.annotationError == nil {
		return nil
	}
	return []finding.Finding{{
		Resource: finding.Composite,
		Guard:    finding.Approval,
		Outcome:  finding.Invalid,
		Note:     "the annotation " + AllowAnnotation + " is malformed and allows nothing: " + p.annotationError.Error(),
	}}
}
