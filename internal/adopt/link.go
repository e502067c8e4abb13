package adopt

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

var linkKeys = [...]string{resource.AnnotationAdoptFrom, resource.AnnotationHandOverTo}

// A link is one of the two annotations of a hand-over.
type link struct {
	// present is true if the XR has the annotation, and the input has adopt.
	present bool
	// other is the XR that it names, if the input permits that.
	other resource.Ref
}

func (l link) valid() bool { return l.other != resource.Ref{} }

func (a *adopter) readLinks() {
	if a.in != nil {
		a.from = a.readLink(resource.AnnotationAdoptFrom, "adopt.from", a.in.From)
		a.to = a.readLink(resource.AnnotationHandOverTo, "adopt.to", a.in.To)
		return
	}
	for _, key := range linkKeys {
		if a.xr.Annotation(key) != "" {
			a.edits.Report(note(resource.CompositeKey, finding.Invalid, "the annotation %s does nothing, because the step's input has no adopt", key))
		}
	}
}

func (a *adopter) readLink(key, field string, permitted []v1beta1.TypeReference) link {
	text := named(a.xr, key)
	if text == "" {
		return link{}
	}
	other, err := parse(text, field, permitted)
	if err == nil && other.Is(a.xr.Ref()) {
		other, err = resource.Ref{}, errors.New("it names this XR itself")
	}
	if err != nil {
		a.edits.Report(note(resource.CompositeKey, finding.Invalid, "the annotation %s is not followed: %s", key, err))
	}
	return link{present: true, other: other}
}

// named returns what one of an XR's two annotations says.
func named(xr resource.Object, key string) string { return strings.TrimSpace(xr.Annotation(key)) }

func parse(text, field string, permitted []v1beta1.TypeReference) (resource.Ref, error) {
	groupKind, rest, _ := strings.Cut(text, "/")
	namespace, name, namespaced := strings.Cut(rest, "/")
	if !namespaced {
		namespace, name = "", rest
	}
	badNamespace := namespaced && validation.IsDNS1123Label(namespace) != nil
	if !strings.Contains(groupKind, ".") || validation.IsDNS1123Subdomain(name) != nil || badNamespace {
		return resource.Ref{}, errors.New("it must be Kind.group/NAMESPACE/NAME, or Kind.group/NAME for an XR with no namespace")
	}
	i := slices.IndexFunc(permitted, func(t v1beta1.TypeReference) bool {
		return resource.Ref{APIVersion: t.APIVersion, Kind: t.Kind}.GroupKind().String() == groupKind
	})
	if i < 0 {
		return resource.Ref{}, errors.Errorf("%s in the step's input does not list the kind %.200q", field, groupKind)
	}
	return resource.Ref{APIVersion: permitted[i].APIVersion, Kind: permitted[i].Kind, Namespace: namespace, Name: name}, nil
}
