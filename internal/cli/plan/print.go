package plan

import (
	"fmt"
	"io"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// maxComment is below the 65,536 characters that GitHub takes.
const maxComment = 60000

// Text prints the report for a terminal: a table of one XR, or the groups of a fleet.
func (r *Report) Text(w io.Writer, colour bool) error {
	if r.Fleet == nil {
		var findings []finding.Finding
		for _, f := range r.Findings {
			findings = append(findings, f.Finding)
		}
		return table(w, findings, colour)
	}
	var b strings.Builder
	for _, g := range r.groups() {
		title := g.title()
		if colour {
			title = paint(title, g.outcome)
		}
		fmt.Fprintln(&b, title)
		lines, more := g.shown()
		for _, l := range lines {
			fmt.Fprintln(&b, " ", Printable(l.text))
			if l.xrs != nil {
				fmt.Fprintln(&b, "   ", Printable(l.names()))
			}
		}
		if more > 0 {
			fmt.Fprintf(&b, "  ... and %d more like these, which --output json lists.\n", more)
		}
		fmt.Fprintln(&b)
	}
	if routine := r.routine(); routine != "" {
		fmt.Fprintln(&b, routine)
	}
	_, err := fmt.Fprintln(w, b.String()+r.verdict())
	return err
}

// Markdown prints as much of the report as fits in a comment on a pull request.
func (r *Report) Markdown(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintln(&b, "### function-preserve:", r.verdict())
	groups := r.groups()
	for i, g := range groups {
		fmt.Fprintf(&b, "\n**%s**\n\n", g.title())
		lines, more := g.shown()
		for _, l := range lines {
			item := "- " + code(l.text) + "\n"
			if l.xrs != nil {
				item += "  - " + code(l.names()) + "\n"
			}
			// Each later group keeps room for its title and its count.
			if b.Len()+len(item)+200*(len(groups)-i) > maxComment {
				more++
			} else {
				b.WriteString(item)
			}
		}
		if more > 0 {
			fmt.Fprintf(&b, "- ... and %d more, which `--output json` lists.\n", more)
		}
	}
	if routine := r.routine(); routine != "" {
		fmt.Fprintf(&b, "\n%s\n", routine)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// code returns a code span, in which users' text cannot be markup, a link or a mention.
func code(text string) string {
	text, fence := Printable(text), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}
