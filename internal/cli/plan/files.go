package plan

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/cli/manifest"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Files are the paths of a plan's sources. XR and Input are optional.
type Files struct {
	Observed, Desired, XR, Input string
}

// Preview returns the plan of some files, and notes on what it left out or had to assume.
func (files Files) Preview(ctx context.Context, stdin io.Reader) (*Report, []string, error) {
	req, notes, err := load(files, stdin)
	if err != nil {
		return nil, nil, err
	}
	rsp, findings, err := Run(ctx, req)
	if err != nil {
		return nil, notes, err
	}
	if resource.LacksRequired(req, rsp) {
		notes = append(notes, "Note: a hand-over needs the other XR, so it is left out of this plan")
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return f.Guard == finding.Adoption })
	}
	r := &Report{}
	r.Add("", append(alreadyHeld(req), findings...))
	return r, notes, nil
}

// load builds the request that Crossplane would send.
func load(files Files, stdin io.Reader) (req *fnv1.RunFunctionRequest, notes []string, err error) {
	paths := []string{files.Observed, files.Desired, files.XR, files.Input}
	docs := make([][]manifest.Document, len(paths))
	for i, path := range paths {
		if path == "" {
			continue
		}
		if docs[i], err = manifest.Read(path, stdin); err != nil {
			return nil, nil, err
		}
	}
	l := loader{files: files, req: &fnv1.RunFunctionRequest{}}
	err = l.load(docs[0], docs[1], docs[2], docs[3])
	return l.req, l.notes, err
}

type loader struct {
	files Files
	req   *fnv1.RunFunctionRequest
	notes []string
}

func (l *loader) note(format string, args ...any) {
	l.notes = append(l.notes, "Note: "+fmt.Sprintf(format, args...))
}

func (l *loader) load(observed, desired, xrs, inputs []manifest.Document) error {
	// crossplane render also prints results and context.
	desired = slices.DeleteFunc(desired, func(d manifest.Document) bool { return d.GroupKind().Group == "render.crossplane.io" })
	if len(desired) == 0 {
		return errors.Errorf("--desired %s has no resources; did the render fail?", l.files.Desired)
	}
	// A kubectl that fails prints nothing, or an empty List. Every change would then look harmless.
	if len(observed) == 0 {
		return errors.Errorf("--observed %s has no objects; did kubectl fail? If the XR has no resources yet, give the XR itself", l.files.Observed)
	}
	var xr manifest.Document
	if startsWithXR(desired) {
		xr, desired = desired[0], desired[1:]
	}
	var err error
	if l.req.Desired, err = state(xr, desired); err != nil {
		return err
	}

	if xr, observed, err = l.observedXR(xr, xrs, observed); err != nil {
		return err
	}
	if observed, err = l.composedBy(xr, observed); err != nil {
		return err
	}
	xr.Object = NextGeneration(xr.Object)
	if l.req.Observed, err = state(xr, observed); err != nil {
		return err
	}
	for key, r := range l.req.GetDesired().GetResources() {
		if l.req.GetObserved().GetResources()[key] == nil {
			forgetGeneratedName(resource.Object{Body: r.GetResource()})
		}
	}
	if l.files.Input != "" {
		l.req.Input, err = l.input(inputs)
	}
	if snapshots := value.Keys("adopt", "snapshots"); value.Get(l.req.GetInput(), snapshots) != nil {
		value.Delete(l.req.GetInput(), snapshots)
		l.note("a plan reads no snapshot, so it takes each resource that is not observed for a new one")
	}
	return err
}

// startsWithXR reports whether a render has the XR, which comes first. That has a key only if
// another XR composes it.
func startsWithXR(docs []manifest.Document) bool {
	if key(docs[0]) == "" {
		return true
	}
	return len(docs) > 1 && owner(docs[1]) == identity(docs[0])
}

// forgetGeneratedName removes a name that Crossplane gave a new resource after the last step.
// The function sees none, which is how it recognises some renames.
func forgetGeneratedName(o resource.Object) {
	const intact = 50 // Crossplane cuts a longer prefix short.
	if prefix := o.Text("metadata", "generateName"); prefix != "" && strings.HasPrefix(o.Name(), prefix[:min(len(prefix), intact)]) {
		value.Delete(o.Body, value.Keys("metadata", "name"))
	}
}

// observedXR returns the XR as Crossplane would observe it, and the other objects.
func (l *loader) observedXR(rendered manifest.Document, given, observed []manifest.Document) (manifest.Document, []manifest.Document, error) {
	if l.files.XR != "" && len(given) != 1 {
		return manifest.Document{}, nil, errors.Errorf("%s: must have one XR, but has %d objects", l.files.XR, len(given))
	}
	// The rendered XR's conditions are this render's, not the live ones.
	live := manifest.Document{Object: resource.Object{Body: proto.CloneOf(rendered.Body)}, Location: rendered.Location}
	value.Delete(live.Body, value.Keys("status", "conditions"))

	xr := append(given, live)[0]
	if i := slices.IndexFunc(observed, func(d manifest.Document) bool { return identity(d) == identity(xr) && d.GroupKind() == xr.GroupKind() }); i >= 0 {
		live = observed[i]
		observed = slices.Delete(observed, i, i+1)
	}
	if len(given) == 0 {
		return live, observed, nil
	}
	if status := live.At("status"); xr.At("status") == nil && status != nil {
		// A file from Git has none, and an XR with no status looks restored.
		value.Set(xr.Body, value.Keys("status"), status)
	}
	return xr, observed, nil
}

// alreadyHeld returns a finding if the render ran the step, and that held a change.
// The desired state then has nothing left to show it.
func alreadyHeld(req *fnv1.RunFunctionRequest) []finding.Finding {
	accepted := func(s *fnv1.State) resource.Condition {
		return resource.Object{Body: s.GetComposite().GetResource()}.Condition(finding.ChangesAccepted)
	}
	if c := accepted(req.GetDesired()); !c.False() || c.Message == accepted(req.GetObserved()).Message {
		return nil
	}
	return []finding.Finding{{
		Resource: resource.CompositeKey, Guard: finding.Approval, Outcome: finding.Held,
		Note: "the render includes the preserve step, which holds changes. Render without it to see them here",
	}}
}

func key(d manifest.Document) string { return d.Annotation(resource.AnnotationKey) }

func identity(d manifest.Document) string { return d.Text("kind") + " " + d.Name() }

// owner returns the identity of a resource's controller, or "".
func owner(d manifest.Document) string {
	for _, o := range d.Objects("metadata", "ownerReferences") {
		if o.At("controller").GetBoolValue() {
			return o.Text("kind") + " " + o.Text("name")
		}
	}
	return ""
}

// composedBy leaves out the observed objects that are not the XR's.
func (l *loader) composedBy(xr manifest.Document, observed []manifest.Document) ([]manifest.Document, error) {
	all := len(observed)
	observed = slices.DeleteFunc(observed, func(d manifest.Document) bool { return key(d) == "" })
	if len(observed) == 0 && all > 0 {
		return nil, errors.Errorf("%s: no object has the annotation %s, so none is a composed resource", l.files.Observed, resource.AnnotationKey)
	}

	// One XR's resources are taken as they are, since the render may be of an
	// example with another name.
	ownerOf := func(d manifest.Document) string {
		if xr.Namespace() == "" {
			return owner(d)
		}
		return owner(d) + " in " + cmp.Or(d.Namespace(), xr.Namespace())
	}
	owners := map[string]bool{}
	for _, d := range observed {
		if owner(d) != "" {
			owners[ownerOf(d)] = true
		}
	}
	switch ours := strings.TrimSuffix(identity(xr)+" in "+xr.Namespace(), " in "); {
	case owners[ours]:
		observed = slices.DeleteFunc(observed, func(d manifest.Document) bool { return owner(d) != "" && ownerOf(d) != ours })
	case len(owners) > 1:
		return nil, errors.Errorf("%s: has the resources of %d XRs, and none is the rendered one; choose one with --xr", l.files.Observed, len(owners))
	case len(owners) == 1 && xr.Exists():
		other := slices.Collect(maps.Keys(owners))[0]
		l.notes = append(l.notes, fmt.Sprintf("Warning: %s has the resources of %s, but the render is of %s", l.files.Observed, other, ours))
	}

	switch left := all - len(observed); {
	case all == 0:
		l.note("%s has no resources, so everything counts as new", l.files.Observed)
	case left > 0:
		l.note("left out %d observed objects that this XR does not compose", left)
	}
	if slices.ContainsFunc(observed, func(d manifest.Document) bool {
		return d.Text("metadata", "uid") != "" && d.At("metadata", "managedFields") == nil
	}) {
		l.note("some observed resources have no managedFields, so Crossplane is taken to own all of them; add --show-managed-fields to kubectl get")
	}
	return observed, nil
}

func state(xr manifest.Document, composed []manifest.Document) (*fnv1.State, error) {
	s := &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Body}, Resources: map[string]*fnv1.Resource{}}
	locations := map[string]string{}
	for _, d := range composed {
		switch first, repeated := locations[key(d)]; {
		case key(d) == "":
			return nil, errors.Errorf("%s: has no annotation %s", d.Location, resource.AnnotationKey)
		case repeated && !proto.Equal(d.Body, s.GetResources()[key(d)].GetResource()):
			return nil, errors.Errorf("%s: the resource %q is also at %s; give the resources of one XR", d.Location, key(d), first)
		}
		locations[key(d)] = d.Location
		s.Resources[key(d)] = &fnv1.Resource{Resource: d.Body}
	}
	return s, nil
}

// input returns the step's input from an Input or a whole Composition.
func (l *loader) input(docs []manifest.Document) (*structpb.Struct, error) {
	docs = slices.DeleteFunc(docs, func(d manifest.Document) bool {
		return d.Text("kind") != "Composition" && d.Text("kind") != v1beta1.Kind
	})
	if len(docs) != 1 {
		return nil, errors.Errorf("%s: must have one Input or Composition, but has %d", l.files.Input, len(docs))
	}
	d, input := docs[0], docs[0].Body
	if d.Text("kind") == "Composition" {
		step, err := manifest.Composition{Document: d}.PreserveStep()
		if err != nil {
			return nil, errors.Errorf("%s; give the Input of one", err)
		}
		if !step.Exists() {
			l.note("%s has no function-preserve step, so the defaults apply", d.Location)
		}
		input = step.Input()
	}
	_, err := policy.DecodeInput(input)
	return input, errors.Wrapf(err, "%s: invalid input", d.Location)
}
