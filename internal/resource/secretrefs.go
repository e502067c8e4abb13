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
			walk(child, isSecretRef(name))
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
	return last >= 0 && hasSecretName(path[last].Field)
}

// hasSecretName reports whether a string in a field may be the name of a Secret, as in existingSecret.
func hasSecretName(field string) bool {
	field = strings.ToLower(field)
	return strings.HasSuffix(field, "secret") || strings.HasSuffix(field, "secretname")
}

func isSecretRef(field string) bool {
	field = strings.ToLower(field)
	return slices.ContainsFunc([]string{"secret", "secretref", "secretkeyref"}, func(end string) bool { return strings.HasSuffix(field, end) })
}

// A SecretKey is a key of the Secret with a name. With no key, it is the Secret itself.
type SecretKey struct{ Secret, Key string }

// SecretKeysReadBy returns what the resource's existing or rendered object seems to read. A field
// whose name ends in key goes with the nearest name of a Secret, beside it or above it:
//
//	secretKeyRef: {name: db, key: password}
//	secret: {secretName: db, items: [{key: password}]}
//	auth: {existingSecret: db, secretKeys: {userPasswordKey: password}}
//
// Credentials are among the results, so never print them.
func (r *Resource) SecretKeysReadBy(o Object) map[SecretKey]bool {
	read := map[SecretKey]bool{}
	var walk func(field string, v *structpb.Value, secrets []string)
	walk = func(field string, v *structpb.Value, secrets []string) {
		if key := value.Text(v); key != "" && strings.HasSuffix(strings.ToLower(field), "key") {
			for _, secret := range secrets {
				r.Call().Checkpoint()
				read[SecretKey{secret, key}] = true
			}
		}
		if nearer := secretNamesIn(field, v); nearer != nil {
			secrets = nearer
			for _, secret := range secrets {
				read[SecretKey{Secret: secret}] = true
			}
		}
		for _, item := range value.Items(v) {
			walk(field, item, secrets)
		}
		for name, child := range value.Fields(v) {
			r.Call().Checkpoint()
			walk(name, child, secrets)
		}
	}
	walk("spec", o.At("spec"), nil)
	return read
}

// secretNamesIn returns the names of Secrets that the object in a field has itself.
func secretNamesIn(field string, object *structpb.Value) (names []string) {
	for name, v := range value.Fields(object) {
		isName := hasSecretName(name) || (name == "name" && (isSecretRef(field) || strings.HasSuffix(field, "Secrets")))
		if text := value.Text(v); isName && text != "" {
			names = append(names, text)
		}
	}
	return names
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
