// Package status groups the conditions of a cluster's XRs by change. It renders nothing, and so
// shows what the function said last.
package status

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
	"github.com/functionpreserve/function-preserve/internal/finding"
)

// A Report is the status of a cluster. A script gets its parts as JSON, so their fields are an interface.
type Report struct {
	Counts Counts
	// Changes has the most urgent first, and then those of the most XRs.
	Changes []*Change
	// Failed has an error for each kind that could not be read.
	Failed []string
}

// Waits reports whether ChangesAccepted is False of any XR.
func (r *Report) Waits() bool { return r.Counts.Waiting > 0 }

// Counts are of XRs. One may count in several.
type Counts struct {
	Read    int `json:"read"`
	Waiting int `json:"waiting"`
	AtRisk  int `json:"atRisk"`
	Unknown int `json:"unknown"`
}

// A Change is one line of a condition, and the XRs that have it.
type Change struct {
	Outcome  finding.Outcome `json:"outcome"`
	Resource string          `json:"resource,omitempty"`
	Path     string          `json:"path,omitempty"`
	Message  string          `json:"message"`
	Allow    string          `json:"allow,omitempty"`
	XRs      []*XR           `json:"xrs"`
}

// An XR is named as Kind.group/[NAMESPACE/]NAME. If it has a claim, an entry goes on that.
type XR struct {
	Name  string `json:"xr"`
	Claim string `json:"claim,omitempty"`
}

// Unknown is the outcome of an XR that fails to reconcile. Crossplane then wipes its conditions.
const Unknown finding.Outcome = "unknown"

// urgency orders the changes.
var urgency = []finding.Outcome{finding.Rejected, finding.Held, finding.WouldHold, finding.Invalid, finding.Idle, finding.Risk, Unknown}

// Read reads each kind of XR. It goes on after one that cannot be read.
func Read(ctx context.Context, live *cluster.Cluster, namespace, selector string) (*Report, error) {
	xrds, err := live.Definitions(ctx)
	if err != nil {
		return nil, err
	}
	r := reader{Report: &Report{Failed: []string{}}, changes: map[changeKey]*Change{}}
	for _, xrd := range xrds {
		if err := live.EachStatus(ctx, xrd, namespace, selector, r.add); err != nil {
			r.Failed = append(r.Failed, err.Error())
		}
	}

	r.Changes = slices.SortedFunc(maps.Values(r.changes), func(a, b *Change) int {
		return cmp.Or(
			slices.Index(urgency, a.Outcome)-slices.Index(urgency, b.Outcome),
			len(b.XRs)-len(a.XRs),
			cmp.Compare(a.Message, b.Message),
		)
	})
	for _, change := range r.Changes {
		slices.SortFunc(change.XRs, func(a, b *XR) int { return cmp.Compare(a.Name, b.Name) })
	}
	return r.Report, nil
}

type reader struct {
	*Report

	changes map[changeKey]*Change
}

type changeKey struct {
	outcome finding.Outcome
	line    finding.Line
}

func (r reader) add(status cluster.XRStatus) {
	r.Counts.Read++
	xr := &XR{Name: status.XR.String()}
	if status.Claim.Name != "" {
		xr.Claim = status.Claim.String()
	}
	for _, c := range status.Conditions {
		switch {
		case c.Type == finding.ChangesAccepted && c.Status == "False":
			r.Counts.Waiting++
			r.addWaiting(xr, c)
		case c.Type == finding.ChangesAccepted && c.Status == "Unknown":
			r.Counts.Unknown++
			r.addLine(xr, Unknown, finding.Site{}, "The XR fails to reconcile, so a change may wait. The condition Synced says why.")
		case c.Type == finding.ResourcesSafe && c.Status == "False":
			r.Counts.AtRisk++
			for _, line := range finding.Lines(c.Message) {
				r.addLine(xr, finding.Risk, finding.Site{}, line)
			}
		}
	}
}

// addWaiting leaves out the lines of what has passed, and the advice that ends each message.
func (r reader) addWaiting(xr *XR, c cluster.Condition) {
	ofCondition := finding.Held
	switch c.Reason {
	case finding.ReasonRejected:
		ofCondition = finding.Rejected
	case finding.ReasonWouldHold:
		ofCondition = finding.WouldHold
	}

	isExplained := false
	for _, line := range finding.Lines(c.Message) {
		if site, outcome, needsPerson := line.Needs(); needsPerson {
			r.addLine(xr, outcome, site, line.WithoutMark())
			isExplained = isExplained || outcome.Waits()
		} else if line.IsLeftOut() {
			r.addLine(xr, ofCondition, finding.Site{}, line)
		}
	}
	if !isExplained {
		r.addLine(xr, ofCondition, finding.Site{}, finding.Line(c.Message)) // It is an error, such as that of a bad input.
	}
}

func (r reader) addLine(xr *XR, outcome finding.Outcome, site finding.Site, line finding.Line) {
	key := changeKey{outcome, line}
	change := r.changes[key]
	if change == nil {
		change = &Change{Outcome: outcome, Resource: site.Resource, Path: site.Path, Message: string(line), Allow: line.Entry()}
		r.changes[key] = change
	}
	change.XRs = append(change.XRs, xr)
}
