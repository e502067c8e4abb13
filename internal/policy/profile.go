package policy

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Profile lists the changes that wait only if the input asks for it. strict.yaml says
// what each part means.
type Profile struct {
	Addresses   []AddressField `json:"addresses"`
	Control     []SafetyCatch  `json:"control"`
	Catches     []SafetyCatch  `json:"catches"`
	MayHoldData Kinds          `json:"mayHoldData"`
	// FewestDrops is the least that counts as most of an XR.
	FewestDrops int `json:"fewestDrops"`
}

// HasField reports whether the profile has a field at a path, in any kind.
func (p Profile) HasField(path string) bool {
	for _, address := range p.Addresses {
		if address.Path.String() == path {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(p.Control, p.Catches), func(c SafetyCatch) bool { return c.Path.String() == path })
}

// A ProfileField is a field of some managed resources.
type ProfileField struct {
	Path FieldNames `json:"path"`
	// Groups is a part of the API group, such as .gcp. It and Kinds are optional.
	Groups string `json:"groups"`
	Kinds  Kinds  `json:"kinds"`
	// Default is what the API server gives the field if it is left out.
	Default string `json:"default"`
}

// AppliesTo reports whether the field is guarded in a kind.
func (f ProfileField) AppliesTo(gk schema.GroupKind) bool {
	if f.Kinds != nil && !f.Kinds.Has(gk) {
		return false
	}
	return strings.Contains(gk.Group, f.Groups)
}

// An AddressField is a field that says where a resource is.
type AddressField struct {
	ProfileField `json:",inline"`

	// Quoted is true if other strings are made from its value.
	Quoted bool `json:"quoted"`
	// InRegion is true of a zone.
	InRegion bool `json:"inRegion"`
}

// A SafetyCatch is a field that keeps a resource from being deleted while it has a safe value.
type SafetyCatch struct {
	ProfileField `json:",inline"`

	// Safe is nil of a field that is judged whatever its value.
	Safe []string `json:"safe"`
}

// FieldNames are the names of the fields that lead to one.
type FieldNames []string

// UnmarshalText reads names with dots between them.
func (p *FieldNames) UnmarshalText(text []byte) error {
	*p = strings.Split(string(text), ".")
	return nil
}

func (p FieldNames) String() string { return strings.Join(p, ".") }
