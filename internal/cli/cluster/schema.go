package cluster

import (
	"encoding/json"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
)

// Schema returns the OpenAPI schema of a kind, with its references filled in, or nil if the cluster has none.
func (c *Cluster) Schema(gvk schema.GroupVersionKind) (*structpb.Struct, error) {
	found, err := (&resolver.ClientDiscoveryResolver{Discovery: c.discovery}).ResolveSchema(gvk)
	if errors.Is(err, resolver.ErrSchemaNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, errors.Wrapf(err, "cannot get the schema of %s", gvk.GroupKind())
	}
	data, err := json.Marshal(found)
	if err != nil {
		return nil, err
	}
	s := &structpb.Struct{}
	return s, s.UnmarshalJSON(data)
}
