package resource

import "github.com/functionpreserve/function-preserve/internal/policy"

// SpentRecord returns the entries that no longer count for the object. A damaged record approves nothing.
func (o Object) SpentRecord() policy.Spent {
	text := o.Annotation(AnnotationSpent)
	if text == "" {
		return policy.Spent{}
	}
	record, whole := Unseal[policy.Spent](text)
	if !whole {
		return policy.Spent{Unknown: true}
	}
	return record
}
