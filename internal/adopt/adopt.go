package adopt

import (
	"fmt"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/edit"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// A step is the work of one call.
type step struct {
	set    *resource.Set
	xr     resource.Object
	reader *Reader
	edits  *edit.List
	call   *limits.Call

	in *v1beta1.Adopt
	// from and to are the XR's two annotations.
	from, to link
	// movedFrom has the old key of each moved entry, by the new one.
	movedFrom map[string]string
	// regrouped has the old resource of each move to another API group, by the new one.
	regrouped map[*resource.Resource]*resource.Resource

	// own is this XR as it is observed, and others are those that have been read.
	own    func() *party
	others map[resource.Ref]*party
	// inventories is by the old XR and the new one.
	inventories map[[2]*party]*inventory
	// saved is the XR's entry in the snapshot, or why that cannot be had.
	saved func() (saved, string)
	// awaited has the kinds of the resources that are not created.
	awaited sets.Set[string]
}

// Step gives each new resource its predecessor, and releases those that are handed over.
func Step(set *resource.Set, in *v1beta1.Input, regrouped map[*resource.Resource]*resource.Resource, reader *Reader, edits *edit.List) {
	s := &step{
		set: set, xr: set.XR.Live, reader: reader, edits: edits, call: set.XR.Call(),
		in: in.Adopt, movedFrom: map[string]string{}, regrouped: regrouped, others: map[resource.Ref]*party{}, inventories: map[[2]*party]*inventory{},
		awaited: sets.New[string](),
	}
	s.own, s.saved = sync.OnceValue(s.observed), sync.OnceValues(s.readSnapshot)
	for _, m := range in.Moved {
		s.movedFrom[m.To] = m.From
	}
	s.readLinks()

	given := s.givenAway()
	for _, r := range set.Composed {
		s.dropCopies(r)
		switch {
		case r.New() && given:
			s.forgo(r)
		case r.New():
			s.adopt(r)
		case r.Desired != nil:
			s.carryAdoption(r)
		}
	}
	s.releaseAll()
	s.reportOutlook()
}

// dropCopies removes what a template has copied from an XR's annotations. Only this step writes
// the records, and a nested XR has a hand-over of its own.
func (s *step) dropCopies(r *resource.Resource) {
	if r.Rendered.At("metadata", "annotations") == nil || r.CheckedBefore() {
		return
	}
	for _, key := range [...]string{resource.AnnotationAdopted, resource.AnnotationReleased} {
		if r.Rendered.Annotation(key) != "" {
			s.write(r, resource.AnnotationPath(key), nil)
		}
	}
	for _, key := range linkKeys {
		if text := r.Rendered.Annotation(key); s.in != nil && text != "" && text == s.xr.Annotation(key) {
			s.write(r, resource.AnnotationPath(key), nil)
		}
	}
}

// write adds a record, in every mode.
func (s *step) write(r *resource.Resource, at value.Path, v *structpb.Value) {
	s.edits.Add(edit.Edit{Action: edit.Record, Resource: r, Path: at, Value: v, Always: true})
}

func (s *step) annotate(r *resource.Resource, key, text string) {
	s.write(r, resource.AnnotationPath(key), structpb.NewStringValue(text))
}

func note(key string, outcome finding.Outcome, format string, args ...any) finding.Finding {
	return finding.Finding{Resource: key, Guard: finding.Adoption, Outcome: outcome, Note: fmt.Sprintf(format, args...), Always: true}
}

// wait keeps a resource from being created, and counts it as one that the XR lacks.
func (s *step) wait(r *resource.Resource, why string) {
	s.awaited.Insert(kindOf(r.Rendered))
	s.withhold(r, why)
}

func (s *step) withhold(r *resource.Resource, why string) {
	s.edits.Report(note(r.Key, finding.Held, "not created, because %s", why))
	if r.Dropped() {
		s.keep(r) // Another kind has the key.
		s.set.SetNotReady()
		return
	}
	s.edits.Add(edit.Edit{Action: edit.Await, Resource: r, Always: true})
}

// kindOf returns the same for all that can precede each other.
func kindOf(o resource.Object) string {
	if o.Secret().Exists() {
		return "Secret"
	}
	return o.Text("kind")
}

// keep desires a dropped resource as it is, so that no guard sees a deletion.
func (s *step) keep(r *resource.Resource) {
	s.set.Put(r.Key, &fnv1.Resource{Resource: r.Unchanged().Body, Ready: r.Existing().Readiness()})
}
