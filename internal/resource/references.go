package resource

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// SecretRefs returns the Secrets that the object's spec reads, through fields such
// as passwordSecretRef and secretKeyRef.
func (o Object) SecretRefs() []types.NamespacedName {
	var (
		refs []types.NamespacedName
		walk func(field string, v *structpb.Value)
	)
	walk = func(field string, v *structpb.Value) {
		if ref := (Object{v.GetStructValue()}); ref.Text("name") != "" && isSecretRef(field) {
			refs = append(refs, types.NamespacedName{Namespace: cmp.Or(ref.Text("namespace"), o.Namespace()), Name: ref.Text("name")})
		}
		for _, item := range value.Items(v) {
			walk(field, item)
		}
		for name, child := range value.Fields(v) {
			walk(name, child)
		}
	}
	walk("spec", o.At("spec"))
	return refs
}

func isSecretRef(field string) bool {
	field = strings.ToLower(field)
	return strings.HasSuffix(field, "secretref") || strings.HasSuffix(field, "secretkeyref")
}
