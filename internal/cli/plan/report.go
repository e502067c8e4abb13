package plan

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/preserve"
)

// A Report is a plan. All of it is safe to print.
type Report struct {
	Findings []Finding
	// changes are the findings as people read them.
	changes []change
	// Fleet is nil in a plan of files.
	*Fleet
}

// A Finding is one of the function's, and the XR that has it.
type Finding struct {
	// XR is [NAMESPACE/]NAME, after its kind if that is not the plan's main one. Files have none.
	XR string
	finding.Finding
}

// A change is a line that an XR's condition would have.
type change struct {
	report.Change

	xr string
}

// A jsonFinding is a Finding as a script gets it.
type jsonFinding struct {
	XR string `json:"xr,omitempty"`
	preserve.Finding
}

// A Fleet is what a plan of a cluster has besides findings.
type Fleet struct {
	// Unguarded is true if none of the XRs that were asked for would have a preserve step.
	Unguarded bool `json:"unguarded"`
	// XRs are those that were planned, whether they failed or not.
	XRs []string `json:"xrs"`
	// Weakened are the changes of the preserve step that take a guard from every resource.
	Weakened []Remark `json:"weakened"`
	// InputChanges are its other changes.
	InputChanges []Remark `json:"inputChanges"`
	// WithoutStep XRs would have no preserve step, so their findings say what one would do.
	WithoutStep []Remark `json:"withoutStep"`
	// New XRs are in the files, and not in the cluster.
	New []Remark `json:"new"`
	// Failed XRs could not be read or rendered.
	Failed []Remark `json:"failed"`
	// Unsteady values differ on every render, and are not frozen.
	Unsteady []Remark `json:"unsteady"`
	// Unused are the rules, paths and allow entries that have no effect.
	Unused []Remark `json:"unused"`
	// Unchecked is what the plan cannot tell.
	Unchecked []Remark `json:"unchecked"`
	// Skipped are the XRs that would not get the change, and the manifests that only look like XRs.
	Skipped []Remark `json:"skipped"`
}

// NewFleet returns one whose lists are empty, and so not null in JSON.
func NewFleet() *Fleet {
	none := []Remark{}
	return &Fleet{
		XRs: []string{}, Weakened: none, InputChanges: none, WithoutStep: none, New: none,
		Failed: none, Unsteady: none, Unused: none, Unchecked: none, Skipped: none,
	}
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
	// What Audit has let through before is no part of this change.
	findings = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Remembered })
	offered, changes := report.ForPlan(findings)
	for _, f := range offered {
		r.Findings = append(r.Findings, Finding{xr, f})
	}
	for _, c := range changes {
		r.changes = append(r.changes, change{c, xr})
	}
}

// Weakens reports whether the change takes a guard away.
func (r *Report) Weakens() bool { return r.Fleet != nil && len(r.Weakened) > 0 }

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
	losesLiveValue := func(f Finding) bool {
		return f.Outcome == finding.WouldKeep && slices.ContainsFunc(r.WithoutStep, func(m Remark) bool { return m.XR == f.XR })
	}
	return slices.ContainsFunc(r.Findings, losesLiveValue) || len(r.Unsteady) > 0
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
