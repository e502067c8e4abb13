package resource

import "github.com/functionpreserve/function-preserve/internal/policy"

// SpentRecord returns the entries that no longer count for the object, and whether it has such a
// record. A damaged one approves nothing.
func (o Object) SpentRecord() (record policy.Spent, exists bool) {
	text := o.Annotation(AnnotationSpent)
	if text == "" {
		return policy.Spent{}, false
	}
	record, whole := Unseal[policy.Spent](text)
	if !whole {
		return policy.Spent{Unknown: true}, true
	}
	return record, true
}
