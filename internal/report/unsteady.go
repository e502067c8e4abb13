package report

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// A history is the message that the XR has now. Quoting a value that differs on every
// render would change the XR's status, and so bring the next render, for ever.
type history struct {
	lines      []string
	generation int64
	// current is false if the message is known to be of another generation.
	current bool
}

func historyOf(xr resource.Object) history {
	h, accepted := history{generation: xr.Generation()}, xr.Condition(ChangesAccepted)
	if h.generation != 0 && len(accepted.Message) <= 2*maxMessage {
		h.lines = strings.Split(accepted.Message, "\n")
	}
	// Crossplane gives a generation only to its own conditions, and 1.x not even to those.
	h.current = true
	for _, c := range [...]resource.Condition{accepted, xr.Condition("Synced")} {
		h.current = h.current && (c.Generation == 0 || c.Generation == h.generation)
	}
	return h
}

// line describes a finding within some room if it can, and without its rendered value once that
// has been seen to change. A line that is left out is forgotten, so there is a form that fits
// wherever the quoted one would.
func (h history) line(f finding.Finding, room int) string {
	mark := h.mark(f)
	if mark == "" {
		return line(f)
	}
	if full := unsteady(f) + mark; len(full) <= min(room, maxLine) {
		return full
	}
	return place(f) + "differs on every render" + mark
}

// marked returns the resources that have a line of their own with a mark.
func (h history) marked() map[string]bool {
	all := map[string]bool{}
	for _, old := range h.lines {
		if resource, _, _ := strings.Cut(old, ": "); strings.Contains(old, " (mark ") {
			all[resource] = true
		}
	}
	return all
}

// mark returns "" of a steady finding. Otherwise it stands for the generation, and the value that
// showed the change. If a later render has that value again, it was only a second edit.
func (h history) mark(f finding.Finding) string {
	target, _, hasValue := strings.Cut(offer(f), "=")
	if !hasValue || !finding.Spelled(f.Rendered) || f.Outcome == finding.WouldHold { // Its first line stands.
		return ""
	}
	sum := sha256.Sum256([]byte(f.Rendered))
	since := fmt.Sprintf(" (mark %d/", h.generation)
	mark := fmt.Sprintf("%s%x)", since, sum[:3])
	for _, old := range h.lines {
		if !strings.HasPrefix(old, place(f)) {
			continue
		}
		if at := strings.LastIndex(old, since); at >= 0 && len(old)-at == len(mark) && old[at:] != mark {
			return old[at:]
		}
		if h.current && strings.Contains(old, target+"=") && !strings.HasSuffix(old, offer(f)) {
			return mark
		}
	}
	return ""
}

func unsteady(f finding.Finding) string {
	setting, cost := fmt.Sprintf("fields: [{path: %q, policy: Fill}]", f.Path), ""
	if name := map[finding.Guard]string{finding.ExternalName: "externalName", finding.Region: "region"}[f.Guard]; name != "" {
		setting, cost = name+": Fill", ", and abandon a resource each time"
	}
	names := []string{f.Resource}
	if strings.HasPrefix(f.Allow, "*:") {
		names = strings.Split(f.Resource, ", ")
	}
	for i, name := range names {
		names[i] = strconv.Quote(policy.EscapeGlob(name))
	}
	live := "live " + quote(f.Live) + ", but "
	if f.Outcome == finding.WouldKeep {
		live = "" // Under Audit, that changes too.
	}
	return fmt.Sprintf("%s%s: %sthe rendered value differs on every render, so no entry can match it. Render the live value instead. "+
		"To let each new one through%s, add the rule {match: {names: [%s]}, %s}", place(f), f.Outcome.Words(), live, cost, strings.Join(names, ", "), setting)
}
