package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

const maxLine = 2000

// message lists as many findings as fit, those of one change on one line.
func message(heading string, findings []finding.Finding, before history) string {
	all := groups(findings, before)
	var b strings.Builder
	b.WriteString(heading)
	for i, g := range all {
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		room := finding.MaxMessage - b.Len()
		line := g.line()
		if mark, unsteady := before.markOf(g); unsteady {
			line = g.unsteadyLine(mark, room)
		}
		line = clip(line, maxLine)
		if len(line) > room {
			fmt.Fprintf(&b, "... and %d more left out.", len(all)-i)
			break
		}
		b.WriteString(line)
	}
	return b.String()
}

// Line returns what a condition says of a finding that has a line to itself.
func Line(f finding.Finding) string { return groupOf(&f).line() }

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
	case g.IsRemark() && g.needsLabel():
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

// needsLabel is true of a hold whose note does not say that it is one. It stands among many lines
// that only say what is kept.
func (g group) needsLabel() bool {
	switch g.Guard {
	case finding.Adoption:
		return false
	case finding.Passwords:
		return g.Outcome == finding.Held
	default:
		return g.Outcome.Waits()
	}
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
