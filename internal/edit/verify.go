package edit

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Verify checks the function's own work: each edit gives a live value, a record or
// a substitution within its reach, and no finding quotes a secret place. It does
// not judge what the template wrote.
func (l *List) Verify() error {
	for _, e := range l.edits {
		if fault := e.fault(); fault != "" {
			where := ""
			if e.Place != nil {
				where = " at " + e.Place.Resource.Key + " " + value.Format(e.Place.Path())
			}
			return errors.Errorf("internal error: an edit%s %s; please report it", where, fault)
		}
	}
	return nil
}

func (e *Edit) fault() string {
	quotes := func(f finding.Finding) bool { return finding.Spelled(f.Live) || finding.Spelled(f.Rendered) }
	if e.Place != nil && slices.ContainsFunc(e.Findings, quotes) && e.Place.Hidden() {
		return "would print a secret"
	}
	sound := true
	switch e.Action {
	case Keep:
		sound = !e.Place.Displaced
	case Omit:
		sound = e.Place.Name == meta.AnnotationKeyExternalName
	case Borrow:
		source := value.Get(e.Source.Body, e.Path)
		text, scalar := value.Scalar(source)
		sound = proto.Equal(source, e.Value) || scalar && text == e.Value.GetStringValue()
	case Record:
		sound = slices.Equal(e.Path, resource.VersionPath) || slices.Equal(e.Path, resource.AnnotationPath(resource.AnnotationRotated))
	case PutBack:
		sound = e.Resource.Dropped() || e.Resource.Remnant
	case Substitute, Renew:
		if !e.yields(e.Text(), e.Substitutions, e.Value.GetStringValue(), map[string]bool{}) {
			return "would put a secret beyond its reach"
		}
	default:
	}
	if !sound {
		return "is not the live value"
	}
	return ""
}

// yields reports whether the substitutions are within their reach, and are all that
// tells text from want.
func (e *Edit) yields(text string, substitutions []Substitution, want string, there map[string]bool) bool {
	edits, at := make([]splice.Edit, len(substitutions)), 0
	for i, s := range substitutions {
		if s.Start < at || s.End > len(text) {
			return false
		}
		if s.Inside != nil && !e.yields(s.Value, s.Inside, scan.Base64.Decode(s.With), there) || s.Inside == nil && !e.reaches(text, s, there) {
			return false
		}
		edits[i], at = splice.Edit{Start: s.Start, End: s.End, With: []string{s.With}}, s.End
	}
	return splice.Apply(text, edits) == want
}

func (e *Edit) reaches(text string, s Substitution, there map[string]bool) bool {
	live := e.Place.Live.GetStringValue()
	switch s.Reach {
	case AlreadyThere:
		there[s.With] = there[s.With] || slices.ContainsFunc(append(scan.Spellings(s.Secret), s.With), func(part string) bool { return part != "" && contains(live, part) })
		return there[s.With]
	case SecretPlace:
		return e.Place.InSecret || e.Place.Password
	case URLPassword:
		return strings.HasSuffix(text[:s.Start], "://"+s.Label+":") && strings.HasPrefix(text[s.End:], "@")
	case Rotation:
		return live != ""
	case Placeholder:
		return strings.HasPrefix(text[s.Start:], scan.PlaceholderStart)
	case NewHash:
		return scan.Hashes(text[s.Start:s.End]) != nil && scan.Hashes(s.With) != nil
	}
	return false
}

func contains(text, part string) bool {
	return strings.Contains(text, part) || slices.ContainsFunc(scan.Base64Texts(text), func(run scan.Span) bool { return contains(run.Value, part) })
}
