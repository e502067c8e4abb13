// Package legacy has the cluster-scoped twin of the small provider's Instance.
//
// +kubebuilder:object:generate=true
// +groupName=rds.aws.upbound.io
// +versionName=v1
package legacy

//go:generate go tool -modfile=../../../../tools/controller-gen/go.mod controller-gen paths=. object crd:crdVersions=v1 output:artifacts:config=../../testdata/crds

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// Kind is for provider.Options.
var Kind = provider.Kind{GroupVersion: schema.GroupVersion{Group: "rds.aws.upbound.io", Version: "v1"}, Object: &Instance{}, List: &InstanceList{}}

// An Instance is a database.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
type Instance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec            `json:"spec"`
	Status provider.Status `json:"status,omitempty"`
}

// An InstanceList lists Instances.
// +kubebuilder:object:root=true
type InstanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Instance `json:"items"`
}

// Spec is the desired state.
type Spec struct {
	xpv2.ClusterManagedResourceSpec `json:",inline"`

	ForProvider provider.Parameters `json:"forProvider"`
}

// Parts implements provider.Managed.
func (i *Instance) Parts() (*provider.Parameters, *provider.Observation, string) {
	return &i.Spec.ForProvider, &i.Status.AtProvider, i.Spec.ProviderConfigReference.Name
}

// GetCondition implements resource.LegacyManaged.
func (i *Instance) GetCondition(t xpv2.ConditionType) xpv2.Condition { return i.Status.GetCondition(t) }

// SetConditions implements resource.LegacyManaged.
func (i *Instance) SetConditions(c ...xpv2.Condition) { i.Status.SetConditions(c...) }

// GetManagementPolicies implements resource.LegacyManaged.
func (i *Instance) GetManagementPolicies() xpv2.ManagementPolicies { return i.Spec.ManagementPolicies }

// SetManagementPolicies implements resource.LegacyManaged.
func (i *Instance) SetManagementPolicies(v xpv2.ManagementPolicies) { i.Spec.ManagementPolicies = v }

// GetDeletionPolicy implements resource.LegacyManaged.
func (i *Instance) GetDeletionPolicy() xpv2.DeletionPolicy { return i.Spec.DeletionPolicy }

// SetDeletionPolicy implements resource.LegacyManaged.
func (i *Instance) SetDeletionPolicy(v xpv2.DeletionPolicy) { i.Spec.DeletionPolicy = v }

// GetProviderConfigReference implements resource.LegacyManaged.
func (i *Instance) GetProviderConfigReference() *xpv2.Reference {
	return i.Spec.ProviderConfigReference
}

// SetProviderConfigReference implements resource.LegacyManaged.
func (i *Instance) SetProviderConfigReference(v *xpv2.Reference) { i.Spec.ProviderConfigReference = v }

// GetWriteConnectionSecretToReference implements resource.LegacyManaged.
func (i *Instance) GetWriteConnectionSecretToReference() *xpv2.SecretReference {
	return i.Spec.WriteConnectionSecretToReference
}

// SetWriteConnectionSecretToReference implements resource.LegacyManaged.
func (i *Instance) SetWriteConnectionSecretToReference(v *xpv2.SecretReference) {
	i.Spec.WriteConnectionSecretToReference = v
}
