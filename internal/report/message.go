package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

const (
	// maxMessage leaves room below 4 KiB for the count of what was left out.
	maxMessage = 4000
	maxLine    = 2000
)

// message lists as many findings as fit, those of one change on one line.
func message(heading string, findings []finding.Finding, before history) string {
	findings = merge(findings, before)
	var b strings.Builder
	b.WriteString(heading)
	for i, f := range findings {
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		next := clip(before.line(f, maxMessage-b.Len()), maxLine)
		if b.Len()+len(next) > maxMessage {
			fmt.Fprintf(&b, "... and %d more left out.", len(findings)-i)
			break
		}
		b.WriteString(next)
	}
	return b.String()
}

func place(f finding.Finding) string {
	if f.Path == "" {
		return f.Resource + ": "
	}
	return f.Resource + ": " + f.Path + ": "
}

// Line returns what a condition says of a finding that has a line to itself.
func Line(f finding.Finding) string { return line(join([]finding.Finding{f})) }

func line(f finding.Finding) string {
	if f.Earlier {
		return f.Note
	}
	text := place(f)
	if f.Remark() {
		return text + f.Note + "." + offer(f)
	}
	switch f.Outcome {
	case finding.Filled:
		return text + "filled with " + quote(f.Live) + aside(f.Note)
	case finding.Kept:
		return text + "kept the live value" + aside(f.Note) + offer(f)
	case finding.WouldKeep:
		return text + "Enforce would keep the live value" + aside(f.Note) + offer(f)
	default:
	}

	change := fmt.Sprintf("live %s, rendered %s", quote(f.Live), quote(f.Rendered))
	if f.Drop() {
		change = "the render drops " + f.Live
	}
	if !f.Ordinary || f.Outcome != finding.Warned {
		text += f.Outcome.Words() + ": "
	}
	if f.Outcome == finding.Held || f.Outcome == finding.Rejected {
		return text + change + ". If allowed, " + f.Note + "." + offer(f)
	}
	return text + change + ", so " + f.Note + "." + offer(f)
}

const offering = " Allow with "

func offer(f finding.Finding) string {
	if f.Allow == "" {
		return ""
	}
	return offering + f.Allow
}

func aside(note string) string {
	if note == "" {
		return "."
	}
	return " (" + note + ")."
}

func quote(v string) string {
	if strings.HasPrefix(v, "<") {
		return v
	}
	return strconv.Quote(v)
}

// clip shortens s to valid UTF-8 of at most n bytes.
func clip(s string, n int) string {
	if len(s) > n {
		s = s[:n-len("...")] + "..."
	}
	return strings.ToValidUTF8(s, "")
}
