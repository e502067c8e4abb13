package report

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/allow"
	"github.com/functionpreserve/function-preserve/internal/finding"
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

// line describes a finding without its rendered value, once that has been seen to change.
//
// The line ends with a mark of the generation, and of the value that showed the change. If
// a later render has that value again, it was only a second edit, and is quoted after all.
func (h history) line(f finding.Finding) string {
	target, _, hasValue := strings.Cut(offer(f), "=")
	if !hasValue || !finding.Spelled(f.Rendered) || f.Outcome == finding.WouldHold || f.Outcome == finding.WouldKeep {
		return line(f)
	}
	sum := sha256.Sum256([]byte(f.Rendered))
	since := fmt.Sprintf(" (mark %d/", h.generation)
	mark := fmt.Sprintf("%s%x)", since, sum[:3])
	for _, old := range h.lines {
		if !strings.HasPrefix(old, place(f)) {
			continue
		}
		if at := strings.LastIndex(old, since); at >= 0 && len(old)-at == len(mark) && old[at:] != mark {
			return unsteady(f) + old[at:]
		}
		if h.current && strings.Contains(old, target+"=") && !strings.HasSuffix(old, offer(f)) {
			return unsteady(f) + mark
		}
	}
	return line(f)
}

func unsteady(f finding.Finding) string {
	setting, cost := fmt.Sprintf("fields: [{path: %q, policy: Fill}]", f.Path), ""
	if name := map[finding.Guard]string{finding.ExternalName: "externalName", finding.Region: "region"}[f.Guard]; name != "" {
		setting, cost = name+": Fill", ", and abandon a resource each time"
	}
	return fmt.Sprintf("%s%s: live %s, but the rendered value differs on every render, so no entry can match it. Make it stable, or stop rendering it. "+
		"To let each new value through%s, add the rule {match: {names: [%q]}, %s}", place(f), f.Outcome, quote(f.Live), cost, allow.Escape(f.Resource), setting)
}
