package password

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

const (
	// AnnotationRotate on an XR asks for a rotation.
	AnnotationRotate = "preserve.fn.crossplane.io/rotate"
	// AnnotationRotated on a composed resource records the rotations it has had.
	AnnotationRotated = "preserve.fn.crossplane.io/rotated"
)

// A Rotation is what the XR's rotate annotation asks for.
//
// A resource gets its new password and its record of the token in one pinned
// write. So if an apply stops half-way, the records tell the copies that have
// the new value from those that must follow.
type Rotation struct {
	wanted  tokens
	refused map[*resource.Resource]bool
	// used has the keys whose tokens have met a password.
	used map[string]bool
}

// NewRotation reads the XR's request. It reports one that it cannot follow.
func NewRotation(req *fnv1.RunFunctionRequest, set *resource.Set, generate []v1beta1.Password, log *finding.Log) *Rotation {
	wanted, err := parseTokens(set.XR.Live.Annotation(AnnotationRotate))
	if wanted.own != "" && len(wanted.named) > 0 {
		err = errors.New("it must be TOKEN or NAME=TOKEN,... and not both")
	}
	if err != nil {
		log.Add(invalid(err.Error()))
		return &Rotation{}
	}
	r := &Rotation{wanted: wanted, refused: map[*resource.Resource]bool{}, used: map[string]bool{}}
	if !wanted.empty() && slices.ContainsFunc(set.Composed, immutable) {
		r.refuseImmutable(req, set, generate, log)
	}
	return r
}

func invalid(why string) finding.Finding {
	return finding.Finding{
		Resource: resource.CompositeKey, Guard: finding.Passwords, Outcome: finding.Invalid,
		Note: "the annotation " + AnnotationRotate + " rotates nothing here: " + why,
	}
}

// ReportUnused reports the named tokens that met no password.
func (r *Rotation) ReportUnused(set *resource.Set, log *finding.Log) {
	for name := range r.wanted.named {
		switch named := set.Get(name); {
		case r.used[name]:
		case named != nil && named.PutBack:
			log.Add(invalid(fmt.Sprintf("%.80q is held, and is rotated once it is rendered again", name)))
		default:
			log.Add(invalid(fmt.Sprintf("%.80q is not a resource with a password of its own", name)))
		}
	}
}

// A turn is the rotation of one password.
type turn struct {
	// all is the token for the whole XR.
	all string
	// named are the tokens that the XR gives by name to the password's holders.
	named map[string]string
}

// turnOf returns the turn of the password that holders share, or nil if no token
// governs it.
func (r *Rotation) turnOf(holders []*resource.Resource) *turn {
	if r.wanted.empty() || len(holders) == 0 {
		return nil
	}
	t, refused := &turn{all: r.wanted.own, named: map[string]string{}}, false
	for _, h := range holders {
		if token := r.wanted.named[h.Key]; token != "" {
			t.named[h.Key], r.used[h.Key] = token, true
		}
		refused = refused || r.refused[h]
	}
	if refused || r.wanted.own == "" && len(t.named) == 0 {
		return nil
	}
	return t
}

// after returns the record of o, a side of h, once it has had this turn.
func (t *turn) after(o resource.Object, h *resource.Resource) string {
	record, err := parseTokens(o.Annotation(AnnotationRotated))
	if err != nil {
		record = tokens{named: map[string]string{}}
	}
	record.own = cmp.Or(t.all, t.named[h.Key], record.own)
	for name, token := range t.named {
		if name != h.Key {
			record.named[name] = token
		}
	}
	return record.String()
}

// done reports whether a live resource has had this turn.
func (t *turn) done(h *resource.Resource) bool {
	return !h.Composite && t.after(h.Live, h) == h.Live.Annotation(AnnotationRotated)
}

func (t *turn) record(h *resource.Resource) {
	h.Rendered.SetText(resource.AnnotationPath(AnnotationRotated), t.after(h.Rendered, h))
}

// CarryRecords keeps each resource's record, which an apply would remove.
func CarryRecords(set *resource.Set) {
	for _, r := range set.Composed {
		if record := r.Live.Annotation(AnnotationRotated); record != "" {
			r.Rendered.SetText(resource.AnnotationPath(AnnotationRotated), record)
		}
	}
}

func advice(r *resource.Resource) string {
	return "to change it, annotate the XR with " + AnnotationRotate + ": " + r.Key + "=NEW-TOKEN"
}

// epoch names the rotation that a password is at, for deriving it from a seed:
// the holders' tokens or, if the XR has none for them, the Secret's own record.
func (r *Rotation) epoch(holders []*resource.Resource) string {
	var all []string
	for _, h := range holders {
		if token := cmp.Or(r.wanted.own, r.wanted.named[h.Key]); token != "" {
			all = append(all, token)
		}
	}
	if len(all) == 0 {
		record, _ := parseTokens(holders[0].Live.Annotation(AnnotationRotated)) // A broken record is none.
		return record.own
	}
	return strings.Join(slices.Compact(all), ",")
}
