package adopt

import (
	"fmt"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// An adopter is the work of one call.
type adopter struct {
	policy *policy.Policy
	set    *resource.Set
	xr     resource.Object
	reader *Reader
	edits  *edit.List
	call   *limits.Call

	// in is nil if the input has no adopt.
	in *v1beta1.Adopt
	// from and to are the XR's two annotations.
	from, to link
	// movedFrom has the old key of each moved entry, by the new one.
	movedFrom map[string]string
	// groupMoves has the old resource of each move to another API group, by the new one.
	groupMoves map[*resource.Resource]*resource.Resource

	// own is this XR as it is observed, and others are those that have been read.
	own    func() *party
	others map[resource.Ref]*party
	// inventories is by the old XR and the new one.
	inventories map[[2]*party]*inventory
	// snapshot is the XR's entry in the snapshot, or why that cannot be had.
	snapshot func() (savedResources, string)
	// lackingKinds has the kinds of the resources that are not created.
	lackingKinds sets.Set[string]
}

// Run gives each new resource its predecessor, and releases those that are handed over.
func Run(pol *policy.Policy, set *resource.Set, groupMoves map[*resource.Resource]*resource.Resource, reader *Reader, edits *edit.List) {
	a := &adopter{
		policy:       pol,
		set:          set,
		xr:           set.XR.Live,
		reader:       reader,
		edits:        edits,
		call:         set.XR.Call(),
		in:           pol.Input.Adopt,
		movedFrom:    map[string]string{},
		groupMoves:   groupMoves,
		others:       map[resource.Ref]*party{},
		inventories:  map[[2]*party]*inventory{},
		lackingKinds: sets.New[string](),
	}
	a.own = sync.OnceValue(a.observed)
	a.snapshot = sync.OnceValues(a.readSnapshot)
	for _, m := range pol.Input.Moved {
		a.movedFrom[m.To] = m.From
	}
	a.readLinks()

	handedOver := a.isHandedOver()
	for _, r := range set.Composed {
		a.dropCopies(r)
		switch {
		case r.IsNew() && handedOver:
			a.withholdFromOldXR(r)
		case r.IsNew():
			a.adopt(r)
		case r.Desired != nil:
			a.carryAdoption(r)
		}
	}
	a.releaseAll()
	a.reportLosses()
}

// dropCopies removes what a template has copied from an XR's annotations. Only this step writes
// the records, and a nested XR has a hand-over of its own.
func (a *adopter) dropCopies(r *resource.Resource) {
	if r.Rendered.At("metadata", "annotations") == nil || r.AlreadyGuarded() {
		return
	}
	for _, key := range [...]string{resource.AnnotationAdopted, resource.AnnotationReleased} {
		if r.Rendered.Annotation(key) != "" {
			a.write(r, resource.AnnotationPath(key), nil)
		}
	}
	if a.in == nil {
		return
	}
	for _, key := range linkKeys {
		if text := r.Rendered.Annotation(key); text != "" && text == a.xr.Annotation(key) {
			a.write(r, resource.AnnotationPath(key), nil)
		}
	}
}

// write adds a record, in every mode.
func (a *adopter) write(r *resource.Resource, at value.Path, v *structpb.Value) {
	a.edits.Add(edit.Edit{Action: edit.Record, Resource: r, Path: at, Value: v, EvenUnderAudit: true})
}

func (a *adopter) annotate(r *resource.Resource, key, text string) {
	a.write(r, resource.AnnotationPath(key), structpb.NewStringValue(text))
}

func note(key string, outcome finding.Outcome, format string, args ...any) finding.Finding {
	return finding.Finding{Resource: key, Guard: finding.Adoption, Outcome: outcome, Note: fmt.Sprintf(format, args...)}
}

// awaitPredecessor keeps a resource from being created, and counts it as one that the XR lacks.
func (a *adopter) awaitPredecessor(r *resource.Resource, why string) {
	a.lackingKinds.Insert(kindOf(r.Rendered))
	a.withhold(r, why)
}

func (a *adopter) withhold(r *resource.Resource, why string) {
	a.edits.Report(note(r.Key, finding.Held, "not created, because %s", why))
	a.edits.Add(edit.Edit{Action: edit.SetNotReady, Resource: a.set.XR})
	if r.Dropped() {
		a.keepDropped(r) // Another kind has the key.
		return
	}
	a.edits.Add(edit.Edit{Action: edit.Await, Resource: r})
}

// kindOf returns the same for all that can precede each other.
func kindOf(o resource.Object) string {
	if o.Secret().Exists() {
		return "Secret"
	}
	return o.Text("kind")
}

// keepDropped desires a dropped resource as it is, so that no guard sees a deletion.
func (a *adopter) keepDropped(r *resource.Resource) {
	a.edits.Supply(r.Key, r.Unchanged(), r.Existing().Readiness())
}
