package plan

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/preserve"
)

// A Report is a plan. All of it is safe to print.
type Report struct {
	Findings []Finding
	// Fleet is nil in a plan of files.
	*Fleet
}

// A Finding is one of the function's, and the XR that has it.
type Finding struct {
	// XR is NAMESPACE/NAME, or the name of a cluster-scoped XR. Files have none.
	XR string
	finding.Finding
}

// A jsonFinding is a Finding as a script gets it.
type jsonFinding struct {
	XR string `json:"xr,omitempty"`
	preserve.Finding
}

// A Fleet is what a plan of a cluster has besides findings.
type Fleet struct {
	// Unguarded is true if the Composition has no preserve step, so that no finding comes true.
	Unguarded bool `json:"unguarded"`
	// XRs are those that would get the Composition, whether they failed or not.
	XRs []string `json:"xrs"`
	// Failed XRs could not be read or rendered.
	Failed []Remark `json:"failed"`
	// Unsteady values differ on every render, and are not frozen.
	Unsteady []Remark `json:"unsteady"`
	// Unused are the rules, paths and allow entries that have no effect.
	Unused []Remark `json:"unused"`
	// Unchecked is what the plan cannot tell.
	Unchecked []Remark `json:"unchecked"`
	// Skipped XRs would not get the Composition.
	Skipped []Remark `json:"skipped"`
}

// NewFleet returns one whose lists are empty, and so not null in JSON.
func NewFleet() *Fleet {
	return &Fleet{false, []string{}, []Remark{}, []Remark{}, []Remark{}, []Remark{}, []Remark{}}
}

// A Remark is about an XR or, if it has none, about the Composition.
type Remark struct {
	XR       string `json:"xr,omitempty"`
	Resource string `json:"resource,omitempty"`
	Path     string `json:"path,omitempty"`
	Note     string `json:"note"`
	// Rule would keep an unsteady value from changing.
	Rule string `json:"rule,omitempty"`
}

// Add adds the findings of an XR.
func (r *Report) Add(xr string, findings []finding.Finding) {
	for _, f := range findings {
		if !f.Remembered { // What Audit has let through before is no part of this change.
			r.Findings = append(r.Findings, Finding{xr, f})
		}
	}
}

// Incomplete reports whether some XR could not be planned.
func (r *Report) Incomplete() bool { return r.Fleet != nil && len(r.Failed) > 0 }

// Waits reports whether a person must act. That may be so of an XR that could not be planned.
func (r *Report) Waits() bool {
	return r.Incomplete() || slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Outcome.Waits() })
}

// Deletes reports whether the deletion of a resource would pass.
func (r *Report) Deletes() bool { return slices.ContainsFunc(r.Findings, Finding.deletes) }

func (f Finding) deletes() bool {
	return f.Guard == finding.Deletion && !f.IsRemark() && f.Outcome.Passes()
}

// Unsure reports whether something could not be checked, or no XR was.
func (r *Report) Unsure() bool {
	if r.Fleet == nil {
		return false
	}
	return len(r.Unchecked) > 0 || len(r.XRs) == 0
}

// Warns reports whether there is a warning, a risk, an unsteady value or a live one that no step would keep.
func (r *Report) Warns() bool {
	warns := func(f Finding) bool {
		return f.Outcome == finding.Warned || f.Outcome == finding.Risk || f.Outcome == finding.Invalid
	}
	if slices.ContainsFunc(r.Findings, warns) {
		return true
	}
	if r.Fleet == nil {
		return false
	}
	losesLiveValue := r.Unguarded && slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Outcome.Keeps() })
	return losesLiveValue || len(r.Unsteady) > 0
}

// JSON prints the report for a script, so its fields are an interface.
func (r *Report) JSON(w io.Writer) error {
	findings := make([]jsonFinding, len(r.Findings))
	for i, f := range r.Findings {
		findings[i] = jsonFinding{f.XR, preserve.Finding{
			Resource: f.Resource, Guard: preserve.Guard(f.Guard), Outcome: preserve.Outcome(f.Outcome), Path: f.Path,
			Rendered: f.Rendered.String(), Live: f.Live.String(), Note: f.Explanation(), Allow: f.Allow,
		}}
	}
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(struct {
		Waiting  bool          `json:"waiting"`
		Findings []jsonFinding `json:"findings"`
		*Fleet
	}{r.Waits(), findings, r.Fleet})
}
