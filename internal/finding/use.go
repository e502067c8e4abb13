package finding

import "github.com/functionpreserve/function-preserve/internal/value"

// A Grant says how an allowed change gets through. It is there for spending the entries, and
// is taken off the finding once that is done.
type Grant struct {
	// IDs are those of the entries.
	IDs []string
	// Continues is true if an earlier write has made the change, and it is only kept in place.
	Continues bool
	// Overrules is a digest of the value from elsewhere that it is kept against, or "".
	Overrules string
	// Node is the diff's node of the change, or nil if that is of a whole resource. A path would
	// not do, because a dropped item of a list has the same one as the item that takes its place.
	Node Node
}

// A Node is a *diff.Node, which this package cannot import.
type Node interface{ Path() value.Path }

// A Use is a change that an entry lets through in this very apply.
type Use struct {
	Finding

	// Object names what was live before, with its external name and region. It is safe to print.
	Object string
}

// ReasonAllowed is the reason of the event that tells of a Use.
const ReasonAllowed = "Allowed"
