package resource

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/value"
)

var (
	secretKind         = schema.GroupKind{Kind: "Secret"}
	pushSecretKind     = schema.GroupKind{Group: "external-secrets.io", Kind: "PushSecret"}
	externalSecretKind = schema.GroupKind{Group: "external-secrets.io", Kind: "ExternalSecret"}
)

// namespace returns that of the resource's existing or rendered object, once it is applied.
func (r *Resource) namespace(o Object) string {
	if o == r.Existing() {
		return cmp.Or(o.Namespace(), r.xrNamespace)
	}
	return cmp.Or(r.xrNamespace, r.Live.Namespace(), o.Namespace())
}

// SecretsReadBy returns the Secrets that the resource's existing or rendered object reads. They
// may have the only copy of its password.
func (r *Resource) SecretsReadBy(o Object) (secrets []Ref) {
	namespace := cmp.Or(o.Manifest().Namespace(), r.namespace(o))
	var walk func(v *structpb.Value, secretRef bool)
	walk = func(v *structpb.Value, secretRef bool) {
		ref := Object{v.GetStructValue()}
		if name := cmp.Or(ref.Text("name"), ref.Text("secretName")); secretRef && name != "" {
			secrets = append(secrets, SecretRef(cmp.Or(ref.Text("namespace"), namespace), name))
		}
		for _, item := range value.Items(v) {
			walk(item, secretRef)
		}
		for name, child := range value.Fields(v) {
			walk(child, IsSecretRef(name))
		}
	}
	walk(o.At("spec"), false)
	return secrets
}

// SecretsNamedByRender returns the Secrets that the render names in looser ways, as in existingSecret: db,
// tls[0].secretName and imagePullSecrets[0].name. A clientSecret is among them, so never print these.
func (r *Resource) SecretsNamedByRender() (secrets []Ref) {
	o := r.Rendered
	namespace := cmp.Or(o.Manifest().Namespace(), o.Text("spec", "forProvider", "namespace"), r.namespace(o))
	value.EachScalar(nil, o.At("spec"), func(path value.Path, text string) {
		if namesSecret(path) {
			secrets = append(secrets, SecretRef(namespace, text))
		}
	})
	return secrets
}

func namesSecret(path value.Path) bool {
	last := len(path) - 1
	if last >= 2 && path[last].Field == "name" && isPosition(path[last-1]) {
		return strings.HasSuffix(path[last-2].Field, "Secrets")
	}
	return last >= 0 && NamesSecret(path[last].Field)
}

// NamesSecret reports whether a string in a field may be the name of a Secret, as in existingSecret.
func NamesSecret(field string) bool {
	field = strings.ToLower(field)
	return strings.HasSuffix(field, "secret") || strings.HasSuffix(field, "secretname")
}

// IsSecretRef reports whether an object in a field refers to a Secret, as in passwordSecretRef.
func IsSecretRef(field string) bool {
	field = strings.ToLower(field)
	return slices.ContainsFunc([]string{"secret", "secretref", "secretkeyref"}, func(end string) bool { return strings.HasSuffix(field, end) })
}

// SecretMadeBy returns the Secret that the resource's existing or rendered object is, wraps or, as
// an ExternalSecret, makes. It returns the zero Ref if there is none.
func (r *Resource) SecretMadeBy(o Object) Ref {
	r.Call().Checkpoint()
	content := o.Content()
	// provider-kubernetes gives a manifest with no name that of its Object.
	name := cmp.Or(content.Name(), o.Name())
	switch content.GroupKind() {
	case secretKind:
	case externalSecretKind:
		name = cmp.Or(content.Text("spec", "target", "name"), name)
	default:
		return Ref{}
	}
	return SecretRef(cmp.Or(o.Manifest().Namespace(), r.namespace(o)), name)
}

// ReactsToAnnotations is true of an ExternalSecret and a PushSecret, whose generator draws again when
// an annotation changes. It is false of an Object around one.
func (o Object) ReactsToAnnotations() bool {
	return o.GroupKind() == externalSecretKind || o.GroupKind() == pushSecretKind
}

// DrawsItsSecret reports whether the object is or wraps an ExternalSecret with a generator. No store
// has what that draws, and another ExternalSecret would draw again.
func (o Object) DrawsItsSecret() bool {
	content := o.Content()
	if content.GroupKind() != externalSecretKind {
		return false
	}
	return slices.ContainsFunc(content.Objects("spec", "dataFrom"), func(source Object) bool {
		return source.At("sourceRef", "generatorRef") != nil
	})
}
