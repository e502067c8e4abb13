package manifest

import (
	"io"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Composition is a view of one, or of a CompositionRevision.
type Composition struct{ Document }

// ReadComposition returns the only Composition at a path. Other kinds may stand beside it.
func ReadComposition(path string, stdin io.Reader) (Composition, error) {
	docs, err := Read(path, stdin)
	if err != nil {
		return Composition{}, err
	}
	if docs = slices.DeleteFunc(docs, func(d Document) bool { return d.Text("kind") != "Composition" }); len(docs) != 1 {
		return Composition{}, errors.Errorf("%s: must have one Composition, but has %d", path, len(docs))
	}
	switch c := (Composition{docs[0]}); {
	case c.Name() == "":
		return c, errors.Errorf("%s: metadata.name is required", c.Location)
	case c.Composes().Kind == "" || c.Composes().Group == "":
		return c, errors.Errorf("%s: spec.compositeTypeRef must have an apiVersion and a kind", c.Location)
	case len(c.Steps()) == 0 || slices.ContainsFunc(c.Steps(), func(s Step) bool { return s.Name() == "" || s.Function() == "" }):
		return c, errors.Errorf("%s: spec.pipeline must list steps, each with a step and a functionRef.name", c.Location)
	default:
		return c, nil
	}
}

// Composes returns the type of the Composition's XRs.
func (c Composition) Composes() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(c.Text("spec", "compositeTypeRef", "apiVersion"), c.Text("spec", "compositeTypeRef", "kind"))
}

// Steps returns the pipeline.
func (c Composition) Steps() (steps []Step) {
	for _, o := range c.Objects("spec", "pipeline") {
		steps = append(steps, Step{o})
	}
	return steps
}

// PreserveStep returns the step that calls this function. It does not exist if there is none.
func (c Composition) PreserveStep() (Step, error) {
	switch steps := slices.DeleteFunc(c.Steps(), func(s Step) bool { return !s.Preserves() }); len(steps) {
	case 0:
		return Step{}, nil
	case 1:
		return steps[0], nil
	default:
		return Step{}, errors.Errorf("%s: has %d function-preserve steps", c.Location, len(steps))
	}
}

// HasPreserveStep reports whether any step calls this function.
func (c Composition) HasPreserveStep() bool { return slices.ContainsFunc(c.Steps(), Step.Preserves) }

// AroundPreserveStep returns the steps before and after it. If there is none, all come before.
func (c Composition) AroundPreserveStep() (before, after []Step) {
	steps := c.Steps()
	if i := slices.IndexFunc(steps, Step.Preserves); i >= 0 {
		return steps[:i], steps[i+1:]
	}
	return steps, nil
}

// A Step is a view of an item of a pipeline.
type Step struct{ resource.Object }

// Name returns that of the step.
func (s Step) Name() string { return s.Text("step") }

// Function returns the name of the Function that the step calls.
func (s Step) Function() string { return s.Text("functionRef", "name") }

// Input returns the step's input, or nil.
func (s Step) Input() *structpb.Struct { return s.At("input").GetStructValue() }

// Preserves reports whether the step calls this function.
func (s Step) Preserves() bool {
	return strings.HasPrefix(s.Text("input", "apiVersion"), "preserve.fn.crossplane.io/") || strings.HasSuffix(s.Function(), "function-preserve")
}

// Credentials returns the Secrets that the step is given, by the name of each credential.
func (s Step) Credentials() map[string]resource.Ref {
	secrets := map[string]resource.Ref{}
	for _, c := range s.Objects("credentials") {
		if c.Text("source") == "Secret" && c.At("secretRef") != nil {
			secrets[c.Text("name")] = resource.SecretRef(c.Text("secretRef", "namespace"), c.Text("secretRef", "name"))
		}
	}
	return secrets
}

// Requirements returns the resources and the schemas that the step gets without asking.
func (s Step) Requirements() *fnv1.Requirements {
	all := &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{}, Schemas: map[string]*fnv1.SchemaSelector{}}
	for _, r := range s.Objects("requirements", "requiredResources") {
		selector := &fnv1.ResourceSelector{ApiVersion: r.Text("apiVersion"), Kind: r.Text("kind"), Namespace: new(r.Text("namespace"))}
		if r.At("name") != nil {
			selector.Match = &fnv1.ResourceSelector_MatchName{MatchName: r.Text("name")}
		} else {
			selector.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: value.Texts(r.At("matchLabels"))}}
		}
		all.Resources[r.Text("requirementName")] = selector
	}
	for _, r := range s.Objects("requirements", "requiredSchemas") {
		all.Schemas[r.Text("requirementName")] = &fnv1.SchemaSelector{ApiVersion: r.Text("apiVersion"), Kind: r.Text("kind")}
	}
	return all
}
