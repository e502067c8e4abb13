// Package v1beta1 contains the input type of function-preserve.
//
// Crossplane never installs the input's CRD, so defaults and validation live in
// Go.
//
// +kubebuilder:object:generate=true
// +groupName=preserve.fn.crossplane.io
// +versionName=v1beta1
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The input's type metadata.
const (
	APIVersion = "preserve.fn.crossplane.io/v1beta1"
	Kind       = "Input"
)

// Input configures the step. With no input it keeps each resource's address and
// safety catches, freezes generated passwords, tokens and keys, and holds the
// deletion of whatever cannot be made again from the render.
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Mode says whether the guards act or only report. Moved, adopt and generate
	// run in both modes.
	// +kubebuilder:default=Enforce
	// +optional
	Mode Mode `json:"mode,omitempty"`

	// Profile also holds what loses nothing by itself: a safety catch that is set
	// to off, the address of an Object with disposable content, dropping most of an
	// XR that has only disposable resources, and an edited password. Rules override it.
	// +optional
	Profile Profile `json:"profile,omitempty"`

	// Protect composes a Usage of the XR and of its claim, while the XR has a
	// resource whose deletion would be held. The entry composite:delete removes it.
	// +optional
	Protect bool `json:"protect,omitempty"`

	// Rules apply in order. A later rule overrides what it names.
	// +kubebuilder:validation:MaxItems=1000
	// +optional
	Rules []Rule `json:"rules,omitempty"`

	// Allow lets changes through for every XR, even under Reject. Each entry is
	// RESOURCE:FIELD=VALUE or RESOURCE:delete, and acts once for each resource.
	// To approve again, number it, as in RESOURCE:delete#2.
	// +optional
	Allow []string `json:"allow,omitempty"`

	// Moved keeps live objects whose composition resource name has changed.
	// +optional
	Moved []Move `json:"moved,omitempty"`

	// Adopt lets a new resource take the external name, region and secrets of one
	// in another XR, or of one in a lost cluster.
	// +optional
	Adopt *Adopt `json:"adopt,omitempty"`

	// Generate makes passwords, once each.
	// +optional
	Generate []Password `json:"generate,omitempty"`
}

// A Mode says whether the guards act.
// +kubebuilder:validation:Enum=Enforce;Audit
type Mode string

// The modes.
const (
	// ModeEnforce corrects the desired state.
	ModeEnforce Mode = "Enforce"
	// ModeAudit reports what ModeEnforce would do.
	ModeAudit Mode = "Audit"
)

// A Profile is a set of changes that wait besides the default ones.
// +kubebuilder:validation:Enum=Strict
type Profile string

// ProfileStrict is the only profile.
const ProfileStrict Profile = "Strict"

// A Policy says what happens when a rendered value is blank or differs from the
// live one.
// +kubebuilder:validation:Enum=Ignore;Warn;Fill;Hold;Reject;Ratchet
type Policy string

// The policies.
const (
	// PolicyIgnore lets everything pass.
	PolicyIgnore Policy = "Ignore"
	// PolicyWarn lets everything pass, and reports it.
	PolicyWarn Policy = "Warn"
	// PolicyFill keeps the live value when the rendered one is blank.
	PolicyFill Policy = "Fill"
	// PolicyHold keeps the live value until the change is allowed.
	PolicyHold Policy = "Hold"
	// PolicyReject fills a blank, and stops the pipeline on a different value.
	PolicyReject Policy = "Reject"
	// PolicyRatchet keeps the highest number, quantity or version, and holds any
	// other change. It is valid only for fields.
	PolicyRatchet Policy = "Ratchet"
)

// A Rule configures the guards of the resources that it matches.
type Rule struct {
	// Match selects resources. If omitted, the rule applies to every resource.
	// +optional
	Match *Match `json:"match,omitempty"`

	// ExternalName is the policy for the crossplane.io/external-name annotation.
	// The default is Hold.
	// +optional
	ExternalName Policy `json:"externalName,omitempty"`

	// ExternalNameFrom is the live path whose value becomes the external name of
	// a resource that has none. The default is status.atProvider.id.
	// +optional
	ExternalNameFrom string `json:"externalNameFrom,omitempty"`

	// Region is the policy for the region or location. The default is Hold.
	// +optional
	Region Policy `json:"region,omitempty"`

	// RegionFrom is the composition resource name of the live resource whose
	// region is given to a resource that has none.
	// +optional
	RegionFrom string `json:"regionFrom,omitempty"`

	// Passwords is the policy for passwords and other credentials. The default is Hold.
	// Reject is invalid, because a random password differs on every render.
	// +optional
	Passwords Policy `json:"passwords,omitempty"`

	// Generated is Hold, the default, to guard tokens, keys, certificates and
	// checksums as well as passwords, or Ignore.
	// +optional
	Generated Policy `json:"generated,omitempty"`

	// Secrets lists more paths to treat as passwords. An edit of one waits for a
	// rotation token, unless it has a source.
	// +optional
	Secrets []string `json:"secrets,omitempty"`

	// Deletion is the policy for a live resource that the render drops. The
	// default is Hold, or Warn for a disposable resource. Fill is invalid.
	// +optional
	Deletion Policy `json:"deletion,omitempty"`

	// Fields guards other paths.
	// +optional
	Fields []Field `json:"fields,omitempty"`
}

// A Match selects the resources that satisfy all of its members. A list is
// satisfied by any of its items.
type Match struct {
	// Names are globs of composition resource names.
	// +optional
	Names []string `json:"names,omitempty"`

	// APIGroups are globs of API groups. The core group is "".
	// +optional
	APIGroups []string `json:"apiGroups,omitempty"`

	// Kinds are exact kinds.
	// +optional
	Kinds []string `json:"kinds,omitempty"`

	// Labels must all be on the resource. A label that the render leaves out is
	// read from the live resource.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
}

// A Field applies a policy to a path.
type Field struct {
	// Path is a field path, in which [*] stands for every item or key.
	Path string `json:"path"`

	// Policy for the path.
	// +kubebuilder:default=Hold
	// +optional
	Policy Policy `json:"policy,omitempty"`

	// From is the live path to use when path is blank in the live resource or,
	// under Ratchet, lower.
	// +optional
	From string `json:"from,omitempty"`
}

// A Move renames a composed resource.
type Move struct {
	// From is the old composition resource name.
	From string `json:"from"`

	// To is the new composition resource name.
	To string `json:"to"`
}

// Adopt says where the predecessors of resources may be.
type Adopt struct {
	// From lists the kinds of XR that may hand over to this Composition's XRs.
	// +optional
	From []TypeReference `json:"from,omitempty"`

	// To lists the kinds of XR that this Composition's XRs may hand over to.
	// +optional
	To []TypeReference `json:"to,omitempty"`

	// Snapshots is the namespace with the output of the snapshot command. Tenants
	// must not be able to write there. Nothing is created while it has no snapshot.
	// +optional
	Snapshots string `json:"snapshots,omitempty"`
}

// A TypeReference names a kind of XR.
type TypeReference struct {
	// APIVersion is the group, and the version in which to read the XR.
	APIVersion string `json:"apiVersion"`

	// Kind is that of the XR, not of its claim.
	Kind string `json:"kind"`
}

// A Password is generated once and kept in a composed Secret.
type Password struct {
	// Name is what the placeholder $(preserve.NAME) calls the password.
	Name string `json:"name"`

	// Resource is the composition resource name of the Secret. The Secret is
	// created if the render has none.
	Resource string `json:"resource"`

	// Key of the Secret that holds the password.
	Key string `json:"key"`

	// AlsoIn names the other resources in which the placeholder is replaced.
	// +optional
	AlsoIn []string `json:"alsoIn,omitempty"`

	// Length of a new password.
	// +kubebuilder:default=32
	// +kubebuilder:validation:Minimum=8
	// +kubebuilder:validation:Maximum=1024
	// +optional
	Length *int `json:"length,omitempty"`

	// Upper includes A to Z. The default is true.
	// +optional
	Upper *bool `json:"upper,omitempty"`

	// Lower includes a to z. The default is true.
	// +optional
	Lower *bool `json:"lower,omitempty"`

	// Numeric includes 0 to 9. The default is true.
	// +optional
	Numeric *bool `json:"numeric,omitempty"`

	// Special includes symbols. The default is false, unless minSpecial or
	// overrideSpecial is set.
	// +optional
	Special *bool `json:"special,omitempty"`

	// MinUpper is the least number of upper-case letters.
	// +optional
	MinUpper int `json:"minUpper,omitempty"`

	// MinLower is the least number of lower-case letters.
	// +optional
	MinLower int `json:"minLower,omitempty"`

	// MinNumeric is the least number of digits.
	// +optional
	MinNumeric int `json:"minNumeric,omitempty"`

	// MinSpecial is the least number of symbols.
	// +optional
	MinSpecial int `json:"minSpecial,omitempty"`

	// OverrideSpecial replaces the default symbols, !@#$%&*()-_=+[]{}<>:?
	// +optional
	OverrideSpecial string `json:"overrideSpecial,omitempty"`
}
