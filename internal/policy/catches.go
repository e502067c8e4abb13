package policy

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionpreserve/function-preserve/internal/value"
)

// A Catch makes a field rule that of a safety catch. Such rules are built in, and give way to
// those of the input.
type Catch struct {
	// Effect says what happens if it comes off.
	Effect string
	Waits  CatchWaits

	// safe has the values with which it is on. If there are none, it is on with all but the unsafe ones.
	safe, unsafe []string
}

// CatchWaits says when it waits that a catch comes off. Otherwise it passes, with a warning.
type CatchWaits int

// Each waits under Strict too.
const (
	OnlyUnderStrict CatchWaits = iota
	// IfLeftOut is for what somebody may set to off on purpose, but can also just forget.
	IfLeftOut
	Always
)

// IsOn reports whether a value, which may be blank, leaves the catch on.
func (c *Catch) IsOn(v *structpb.Value) bool {
	text, _ := value.Scalar(v)
	if c.safe != nil {
		return slices.Contains(c.safe, text)
	}
	return !slices.Contains(c.unsafe, text)
}

var (
	managementPolicies = value.Keys("spec", "managementPolicies")

	// CatchRules are those of catalog/catches.yaml.
	CatchRules = slices.Concat(
		rulesOf(catches.Deletion, "a safety catch against deletion is off", IfLeftOut),
		rulesOf(catches.Backups, "its backups are turned off, which may delete them", Always),
	)

	// TakeoverRule is for an import of which the provider gets control.
	TakeoverRule = FieldRule{Path: managementPolicies, Catch: &Catch{
		Effect: "the provider may change or delete a resource that it did not create",
		Waits:  Always,
	}}

	// ObservationRule is for a resource of the XR's own that stops being observe-only.
	ObservationRule = FieldRule{Path: managementPolicies, Catch: &Catch{
		Effect: "the provider may change a resource that it has only observed",
		Waits:  OnlyUnderStrict,
	}}

	// DeleteActionRule is for a resource that is no longer left behind when its object goes.
	DeleteActionRule = FieldRule{Path: managementPolicies, Catch: &Catch{Effect: mayDeleteOrphan, Waits: IfLeftOut}}
	// DeletionPolicyRule is the same, for the older field.
	DeletionPolicyRule = FieldRule{Path: value.Keys("spec", "deletionPolicy"), Catch: &Catch{Effect: mayDeleteOrphan, Waits: IfLeftOut}}
)

const mayDeleteOrphan = "the provider may delete a resource that it would have left behind"

// safetyCatches is catalog/catches.yaml.
type safetyCatches struct {
	Deletion []catchField `json:"deletion"`
	Backups  []catchField `json:"backups"`
}

type catchField struct {
	At     CatalogPath `json:"path"`
	Safe   []string    `json:"safe"`
	Unsafe []string    `json:"unsafe"`
}

func rulesOf(fields []catchField, effect string, waits CatchWaits) []FieldRule {
	rules := make([]FieldRule, len(fields))
	for i, f := range fields {
		rules[i] = FieldRule{Path: f.At.Path, Catch: &Catch{Effect: effect, Waits: waits, safe: f.Safe, unsafe: f.Unsafe}}
	}
	return rules
}
