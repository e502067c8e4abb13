package plan

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
)

// table prints the findings of one XR, a row each.
func table(w io.Writer, findings []finding.Finding, colour bool) error {
	if len(findings) == 0 {
		_, err := fmt.Fprintln(w, "The render changes nothing that is guarded.")
		return err
	}
	var rows, notes strings.Builder
	tw := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(tw, "RESOURCE\tFIELD\tRENDERED\tLIVE\tWHAT HAPPENS\tALLOW WITH") // Flush reports any error.
	waiting := 0
	var outcomes []finding.Outcome // Those of the rows.
	for _, f := range findings {
		if f.Outcome != finding.Idle { // Its note is all that there is to say.
			_, _ = fmt.Fprintf(tw, "%s\t%s\t%s\t%s\t%s\t%s\n", cell(f.Resource), cell(field(f)), cell(rendered(f)), cell(f.Live.String()), happens(f), cell(f.Allow))
			outcomes = append(outcomes, f.Outcome)
		}
		if f.Outcome.Waits() {
			waiting++
		}
		if text := note(f); text != "" {
			fmt.Fprintf(&notes, "%s: %s.\n", cell(strings.TrimSuffix(f.Resource+": "+f.Path, ": ")), cell(text))
		}
	}
	if err := tw.Flush(); err != nil {
		return err
	}

	// Colour goes on last, because the table would count it as width.
	lines := strings.Split(rows.String(), "\n")
	for i, outcome := range outcomes {
		if colour {
			lines[i+1] = paint(lines[i+1], outcome)
		}
	}
	_, err := fmt.Fprintf(w, "%s\n%s%s\n", strings.Join(lines, "\n"), notes.String(), summary(waiting))
	return err
}

// note returns what a finding's row does not say, or "".
func note(f finding.Finding) string {
	if f.IsRemark() {
		return f.Note
	}
	// A row shows what a changed value does, and that a dropped resource is deleted.
	hasMoreToSay := f.IsDrop() && f.Note != ""
	if !hasMoreToSay && f.Guard != finding.Profile {
		return ""
	}
	if f.Outcome == finding.Held || f.Outcome == finding.Rejected {
		return "if allowed, " + f.Explanation()
	}
	return f.Explanation()
}

func summary(waiting int) string {
	switch waiting {
	case 0:
		return "Nothing waits."
	case 1:
		return "1 change waits."
	}
	return fmt.Sprintf("%d changes wait.", waiting)
}

func field(f finding.Finding) string {
	if f.Guard == finding.ExternalName {
		return policy.TargetExternalName
	}
	return f.Path
}

func rendered(f finding.Finding) string {
	if f.IsDrop() {
		return "<dropped>"
	}
	return f.Rendered.String()
}

func happens(f finding.Finding) string {
	passes := "passes"
	switch {
	case f.Deletes:
		passes = "is deleted"
	case f.IsDrop():
		passes = "is dropped"
	case f.Guard == finding.Deletion:
		passes = "is replaced"
	}
	switch f.Outcome {
	case finding.Passed:
		return passes
	case finding.Allowed, finding.Warned:
		if f.IsRemark() {
			return "warning" // Its note says whether anything passes.
		}
		return passes + " (" + string(f.Outcome) + ")"
	case finding.WouldHold, finding.WouldKeep:
		return passes + " (" + f.Outcome.Words() + ")"
	default:
		return f.Outcome.Words()
	}
}

// Printable keeps a text from breaking its line or steering the terminal.
func Printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}

func cell(s string) string { return cmp.Or(Printable(s), "-") }

func paint(text string, o finding.Outcome) string {
	const red, green, yellow = "31", "32", "33"
	colour := yellow
	switch {
	case o.Waits() || o == finding.Risk || o == finding.Invalid:
		colour = red
	case o == finding.Filled || o == finding.Kept || o == finding.Applied:
		colour = green
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}
