package report

import (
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
	lines      []finding.Line
	generation int64
	// outdated is true if the message is known to be of another generation.
	outdated bool
}

func historyOf(xr resource.Object) history {
	h := history{generation: xr.Generation()}
	accepted := xr.Condition(finding.ChangesAccepted)
	if h.generation != 0 {
		h.lines = finding.Lines(accepted.Message)
	}
	// Crossplane gives a generation only to its own conditions, and 1.x not even to those.
	for _, c := range [...]resource.Condition{accepted, xr.Condition("Synced")} {
		if c.Generation != 0 && c.Generation != h.generation {
			h.outdated = true
		}
	}
	return h
}

// marked returns the resources that have a line of their own with a mark.
func (h history) marked() map[string]bool {
	all := map[string]bool{}
	for _, line := range h.lines {
		if _, ok := line.Mark(); ok {
			all[line.Names()] = true
		}
	}
	return all
}

// markOf returns a mark if a group's rendered value has been seen to change in this generation.
// If a later render has the marked value again, it was only a second edit.
func (h history) markOf(g group) (finding.Mark, bool) {
	field, _, hasValue := strings.Cut(g.entry(), "=")
	// Under Audit, the first line stands.
	if !hasValue || !g.Rendered.IsLiteral() || g.Outcome == finding.WouldHold {
		return finding.Mark{}, false
	}
	now, site := finding.MarkOf(h.generation, g.Rendered.Text), g.site()
	for _, line := range h.lines {
		if !line.IsAbout(site) {
			continue
		}
		if mark, ok := line.Mark(); ok && mark.Generation == h.generation && mark != now {
			return mark, true
		}
		offeredAnotherValue := strings.HasPrefix(line.Entry(), field+"=") && line.Entry() != g.entry()
		if offeredAnotherValue && !h.outdated {
			return now, true
		}
	}
	return finding.Mark{}, false
}

// unsteadyLine offers a rule in place of an entry. A line that is left out is forgotten, so
// there is a short form that fits wherever the quoted line would.
func (g group) unsteadyLine(mark finding.Mark, room int) string {
	live := "live " + g.Live.Quoted() + ", but "
	if g.Outcome == finding.WouldKeep {
		live = "" // Under Audit, that changes too.
	}
	full := g.site().Prefix() + g.Outcome.Label() + live +
		"the rendered value differs on every render, so no entry can match it. Render the live value instead. " +
		g.ruleAdvice() + mark.String()
	if len(full) <= min(room, maxLine) {
		return full
	}
	return g.site().Prefix() + g.Outcome.Label() + "differs on every render" + mark.String()
}

func (g group) ruleAdvice() string {
	const abandons = ", and abandon a resource each time"
	setting, cost := fmt.Sprintf("fields: [{path: %q, policy: Fill}]", g.Path), ""
	switch g.Guard {
	case finding.ExternalName:
		setting, cost = "externalName: Fill", abandons
	case finding.Region:
		setting, cost = "region: Fill", abandons
	default:
	}
	names := make([]string, len(g.names))
	for i, name := range g.names {
		names[i] = strconv.Quote(policy.EscapeGlob(name))
	}
	return fmt.Sprintf("To let each new one through%s, add the rule {match: {names: [%s]}, %s}", cost, strings.Join(names, ", "), setting)
}
