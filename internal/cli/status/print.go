package status

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/cli/plan"
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/policy"
)

// JSON prints the report for a script. It encodes one change at a time, since all at once would
// take several times the memory of the report.
func (r *Report) JSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	write := func(format string, v any) {
		data, _ := json.Marshal(v)            //nolint:errchkjson // Strings, numbers and booleans always encode.
		_, _ = fmt.Fprintf(out, format, data) // Flush has the error.
	}
	write("{\n  \"waiting\": %s,\n", r.Waits())
	write("  \"counts\": %s,\n", r.Counts)
	write("  \"failed\": %s,\n  \"changes\": [", r.Failed)
	for i, change := range r.Changes {
		if i > 0 {
			_, _ = out.WriteString(",")
		}
		write("\n    %s", change)
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

// Text prints each change, its entry and all its XRs, and then the counts.
func (r *Report) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush has the error.
	advice := ""
	for _, change := range r.Changes {
		printf("%s\n", plan.Printable(change.sentence()))
		switch {
		case change.Allow == "":
		case change.Outcome == finding.Rejected:
			printf("  Allow in the step's input with %s\n", plan.Printable(change.Allow))
		default:
			printf("  Allow with %s\n", plan.Printable(change.Allow))
			advice = "An entry goes in the annotation " + policy.AllowAnnotation + " of the XR or its claim.\n"
		}
		for _, xr := range change.XRs {
			printf("    %s\n", plan.Printable(xr.String()))
		}
		printf("\n")
	}
	printf("%sXRs: %d read, %d waiting, %d at risk, %d unknown.\n", advice, r.Counts.Read, r.Counts.Waiting, r.Counts.AtRisk, r.Counts.Unknown)
	return out.Flush()
}

// sentence is the message without its entry. The line of a risk does not say that it is one.
func (c *Change) sentence() string {
	if c.Outcome == finding.Risk {
		return "At risk: " + c.Message
	}
	return strings.TrimSuffix(c.Message, finding.Offer(c.Allow))
}

func (xr *XR) String() string {
	if xr.Claim == "" {
		return xr.Name
	}
	return xr.Name + ", of the claim " + xr.Claim
}
