// Package provider is a small provider on crossplane-runtime's real managed
// reconciler, over an in-memory cloud. It borrows the names of some AWS kinds, so
// that the function's defaults apply to them.
//
// +kubebuilder:object:generate=true
// +groupName=rds.aws.m.upbound.io
// +versionName=v1
package provider

//go:generate go tool -modfile=../../../tools/controller-gen/go.mod controller-gen paths=. object crd:crdVersions=v1 output:artifacts:config=../testdata/crds

import (
	"context"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GroupVersion of the provider's kinds.
var GroupVersion = schema.GroupVersion{Group: "rds.aws.m.upbound.io", Version: "v1"}

// An Instance is a database, and so bears data.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Instance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Body              `json:",inline"`
}

// An InstanceList lists Instances.
// +kubebuilder:object:root=true
type InstanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Instance `json:"items"`
}

// A SubnetGroup bears no data.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type SubnetGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Body              `json:",inline"`
}

// A SubnetGroupList lists SubnetGroups.
// +kubebuilder:object:root=true
type SubnetGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []SubnetGroup `json:"items"`
}

// A VPC cannot be made again. It is served only if Options.Kinds has it.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type VPC struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Body              `json:",inline"`
}

// A VPCList lists VPCs.
// +kubebuilder:object:root=true
type VPCList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VPC `json:"items"`
}

// A Role is a part, which comes back with another ID. It is served only if Options.Kinds has it.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Role struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Body              `json:",inline"`
}

// A RoleList lists Roles.
// +kubebuilder:object:root=true
type RoleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Role `json:"items"`
}

// Body is what all the kinds have.
type Body struct {
	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitempty"`
}

// Spec is the desired state.
type Spec struct {
	xpv2.ManagedResourceSpec `json:",inline"`

	ForProvider Parameters `json:"forProvider"`
}

// Parameters configure the external resource.
type Parameters struct {
	// Name must be unique in the cloud, if it is set.
	Name string `json:"name,omitempty"`
	// Region defaults to DefaultRegion.
	Region string `json:"region,omitempty"`
	Zone   string `json:"zone,omitempty"`
	// Engine cannot be updated.
	Engine string `json:"engine,omitempty"`
	// AllocatedStorage cannot be lowered.
	AllocatedStorage int64 `json:"allocatedStorage,omitempty"`

	Password          string     `json:"password,omitempty"`
	PasswordSecretRef *SecretKey `json:"passwordSecretRef,omitempty"`
	// AutoGeneratePassword has the cloud make one, which only the connection Secret gets.
	AutoGeneratePassword bool `json:"autoGeneratePassword,omitempty"`

	// Buckets is an atomic list, as upjet's are.
	Buckets []Bucket `json:"buckets,omitempty"`
}

// A SecretKey selects a key of a Secret.
type SecretKey struct {
	// Namespace counts only for a resource that has none.
	Namespace string `json:"namespace,omitempty"`

	Name string `json:"name"`
	Key  string `json:"key"`
}

// A Bucket is named by a reference, which the provider resolves.
type Bucket struct {
	Bucket    string         `json:"bucket,omitempty"`
	BucketRef xpv2.Reference `json:"bucketRef"`
}

// Status is the observed state.
type Status struct {
	xpv2.ManagedResourceStatus `json:",inline"`

	AtProvider Observation `json:"atProvider,omitempty"`
}

// An Observation is what the cloud says of a resource.
type Observation struct {
	ID               string `json:"id,omitempty"`
	AllocatedStorage int64  `json:"allocatedStorage,omitempty"`
}

// Parts implements Managed.
func (b *Body) Parts() (*Parameters, *Observation, string) {
	return &b.Spec.ForProvider, &b.Status.AtProvider, b.Spec.ProviderConfigReference.Name
}

// GetCondition implements resource.Managed.
func (b *Body) GetCondition(t xpv2.ConditionType) xpv2.Condition { return b.Status.GetCondition(t) }

// SetConditions implements resource.Managed.
func (b *Body) SetConditions(c ...xpv2.Condition) { b.Status.SetConditions(c...) }

// GetManagementPolicies implements resource.Managed.
func (b *Body) GetManagementPolicies() xpv2.ManagementPolicies { return b.Spec.ManagementPolicies }

// SetManagementPolicies implements resource.Managed.
func (b *Body) SetManagementPolicies(p xpv2.ManagementPolicies) { b.Spec.ManagementPolicies = p }

// GetWriteConnectionSecretToReference is required by the managed reconciler.
func (b *Body) GetWriteConnectionSecretToReference() *xpv2.LocalSecretReference {
	return b.Spec.WriteConnectionSecretToReference
}

// SetWriteConnectionSecretToReference is required by the managed reconciler.
func (b *Body) SetWriteConnectionSecretToReference(r *xpv2.LocalSecretReference) {
	b.Spec.WriteConnectionSecretToReference = r
}

// ResolveReferences fills in each bucket from its reference.
func (b *Body) ResolveReferences(context.Context, client.Reader) error {
	for i := range b.Spec.ForProvider.Buckets {
		bucket := &b.Spec.ForProvider.Buckets[i]
		bucket.Bucket = "resolved-" + bucket.BucketRef.Name
	}
	return nil
}

// GetLastHandledReconcileAt lets a test see that a reconcile has happened.
func (b *Body) GetLastHandledReconcileAt() string { return b.Status.GetLastHandledReconcileAt() }

// SetLastHandledReconcileAt is called by the managed reconciler.
func (b *Body) SetLastHandledReconcileAt(token string) { b.Status.SetLastHandledReconcileAt(token) }
