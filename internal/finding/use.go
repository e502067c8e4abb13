package finding

import "strings"

// Approvals are the IDs of the entries that let a change through. They are one string, so that
// findings can be compared.
type Approvals string

// ApprovalsOf joins some IDs, which have no line breaks.
func ApprovalsOf(ids []string) Approvals { return Approvals(strings.Join(ids, "\n")) }

// IDs returns the IDs.
func (a Approvals) IDs() []string {
	return strings.FieldsFunc(string(a), func(r rune) bool { return r == '\n' })
}

// A Use is a change that an entry lets through in this very apply.
type Use struct {
	Finding

	// Object names what was live before, with its external name and region. It is safe to print.
	Object string
}

// ReasonAllowed is the reason of the event that tells of a Use.
const ReasonAllowed = "Allowed"
