package report

import (
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

const maxLine = 2000

// Line returns the line of one finding. A condition only counts those that are routine.
func Line(f finding.Finding) string { return groupOf(&f).line() }

// useMessage is the line of an allowed change, and then what was live before it.
func useMessage(use finding.Use) string {
	line := clip(Line(use.Finding), maxLine)
	if use.Object == "" {
		return line
	}
	return line + " It was " + clip(use.Object, maxLine) + "."
}

// line has the format of a finding.Line.
func (g group) line() string {
	if g.Remembered {
		return g.Note
	}
	return g.site().Prefix() + g.sentence() + "." + finding.Offer(g.entry())
}

func (g group) sentence() string {
	note := g.Explanation()
	if g.followers != nil {
		note += ". The same goes for what waits with it: " + list(g.followers)
	}
	switch {
	case g.IsRemark() && g.Outcome.NeedsPerson():
		return g.Outcome.Label() + note
	case g.IsRemark():
		return note
	case g.Outcome == finding.Filled:
		return "filled with " + g.Live.Quoted() + aside(note)
	case g.Outcome == finding.Kept:
		return "kept the live value" + aside(note)
	case g.Outcome == finding.WouldKeep:
		return "Enforce would keep the live value" + aside(note)
	case g.Outcome == finding.Held || g.Outcome == finding.Rejected:
		return g.Outcome.Label() + g.change() + ". If allowed, " + note
	case g.Outcome == finding.Warned && g.Ordinary:
		return g.change() + ", so " + note
	}
	return g.Outcome.Label() + g.change() + ", so " + note
}

func (g group) change() string {
	switch {
	case !g.IsDrop():
		return "live " + g.Live.Quoted() + ", rendered " + g.Rendered.Quoted()
	case len(g.names) == 1:
		return "the render drops this " + g.Live.String()
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(g.kinds)))
	return "the render drops each of these (" + list(kinds) + ")"
}

func aside(note string) string {
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}

// clip shortens s to valid UTF-8 of at most n bytes.
func clip(s string, n int) string {
	if len(s) > n {
		s = s[:n-len("...")] + "..."
	}
	return strings.ToValidUTF8(s, "")
}
