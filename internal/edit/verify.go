package edit

import (
	"slices"
	"strings"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// Verify checks the function's own work: each edit gives a live value, a record or
// a substitution within its reach, and no finding quotes a secret place. It does
// not judge what the template wrote.
func (l *List) Verify() error {
	for _, e := range l.edits {
		l.Call.Checkpoint()
		if fault := e.fault(); fault != "" {
			where := ""
			if e.Node != nil {
				where = " at " + e.Node.Resource.Key + " " + value.Format(e.Node.Path())
			}
			return errors.Errorf("internal error: an edit%s %s; please report it", where, fault)
		}
	}
	return nil
}

var records = []value.Path{
	resource.VersionPath, resource.AnnotationPath(resource.AnnotationRotated), resource.AnnotationPath(resource.AnnotationSeen),
	resource.AnnotationPath(resource.AnnotationAdopted), resource.AnnotationPath(resource.AnnotationReleased),
	resource.AnnotationPath(resource.AnnotationAdoptFrom), resource.AnnotationPath(resource.AnnotationHandOverTo),
	resource.PausedPath, resource.ManagementPoliciesPath, resource.DeletionPolicyPath, resource.OwnersPath,
}

func (e *Edit) fault() string {
	if e.Node != nil && slices.ContainsFunc(e.Findings, e.quotesSecret) {
		return "would print a secret"
	}
	sound := true
	switch e.Action {
	case Keep:
		sound = !e.Node.Displaced
	case Omit:
		sound = e.Node.Name == meta.AnnotationKeyExternalName
	case Borrow:
		source := value.Get(e.Source.Body, e.Path)
		text, scalar := value.Scalar(source)
		borrowed, _ := value.Scalar(e.Value)
		sound = value.Equal(source, e.Value) || scalar && text == borrowed
	case Record:
		sound = slices.ContainsFunc(records, func(p value.Path) bool { return slices.Equal(p, e.Path) })
	case PutBack:
		sound = e.Resource.Dropped() || e.Resource.OnlyGeneratedKeysStay
	case Withhold, Await:
		sound = e.Resource.Observed == nil || e.Resource.HasStandIn // Otherwise it would be deleted.
	case Compose:
		sound = resource.IsUsageKey(e.Resource.Key)
	case Substitute, RotateLive:
		if !e.yields(e.Text(), e.Substitutions, e.Value.GetStringValue(), sync.OnceValue(e.alreadyThere)) {
			return "would put a secret beyond its reach"
		}
	default:
	}
	if !sound {
		return "is not the live value"
	}
	return ""
}

// quotesSecret reports whether a finding has the value of a secret place: the edit's own, or
// the one that names its item in the entry that is offered.
func (e *Edit) quotesSecret(f finding.Finding) bool {
	if name := e.Node.DroppedName(); name != nil && strings.Contains(f.Allow, "["+name.Name+"="+value.Text(name.Live)+"]") && name.Hidden() {
		return true
	}
	return (finding.Spelled(f.Live) || finding.Spelled(f.Rendered)) && e.Node.Hidden()
}

// yields reports whether the substitutions are within their reach, and are all that
// tells text from want.
func (e *Edit) yields(text string, substitutions []Substitution, want string, there func() map[string]bool) bool {
	edits, at := make([]scan.Splice, len(substitutions)), 0
	for i, s := range substitutions {
		if s.Start < at || s.End > len(text) {
			return false
		}
		if s.Inside != nil && !e.yields(s.Value, s.Inside, scan.Base64.Decode(s.With), there) || s.Inside == nil && !e.reaches(text, s, there) {
			return false
		}
		edits[i], at = scan.Splice{Start: s.Start, End: s.End, With: []string{s.With}}, s.End
	}
	return scan.ApplySplices(text, edits) == want
}

func (e *Edit) reaches(text string, s Substitution, there func() map[string]bool) bool {
	switch s.Reach {
	case AlreadyThere:
		return there()[s.With] || slices.ContainsFunc(scan.Spellings(s.Secret), func(part string) bool { return there()[part] })
	case SecretField:
		return e.Node.InSecret || e.Node.IsPassword || e.Node.IsTokenField()
	case Public:
		return scan.OnlyCertificates(s.Secret) && (scan.OnlyCertificates(s.With) || slices.Contains(scan.Spellings(s.Secret), s.With))
	case URLPassword:
		return strings.HasSuffix(text[:s.Start], "://"+s.Label+":") && strings.HasPrefix(text[s.End:], "@")
	case Rotation:
		return e.Node.Live.GetStringValue() != ""
	case Placeholder:
		return strings.HasPrefix(text[s.Start:], scan.PlaceholderStart)
	case NewHash:
		return scan.Hashes(text[s.Start:s.End]) != nil && scan.Hashes(s.With) != nil
	}
	return false
}

// alreadyThere returns the spellings of the edit's secrets that its live string has.
func (e *Edit) alreadyThere() map[string]bool {
	secrets, there := scan.NewMatcher(e.Node.Call()), map[string]bool{}
	var add func([]Substitution)
	add = func(substitutions []Substitution) {
		for _, s := range substitutions {
			if add(s.Inside); s.Reach == AlreadyThere {
				secrets.Add(s.Secret)
				secrets.Add(s.With)
			}
		}
	}
	add(e.Substitutions)

	for texts := []string{e.Node.Live.GetStringValue()}; len(texts) > 0; texts = texts[1:] {
		secrets.Each(texts[0], func(m scan.Span) { there[texts[0][m.Start:m.End]] = true })
		for _, run := range scan.Base64Texts(texts[0]) {
			texts = append(texts, run.Value)
		}
	}
	return there
}
