package policy

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
)

// combine returns the input of a step that takes over from a wrapped function. Whatever either
// turns on is on, and the step's rules come last, so that they override what they name.
func combine(wrapped, step *v1beta1.Input) *v1beta1.Input {
	both := step.DeepCopy()
	if wrapped.Mode == v1beta1.ModeEnforce {
		both.Mode = v1beta1.ModeEnforce
	}
	both.Profile = cmp.Or(step.Profile, wrapped.Profile)
	both.Protect = step.Protect || wrapped.Protect
	both.Rules = union(wrapped.Rules, step.Rules)
	both.Allow = union(wrapped.Allow, step.Allow)
	both.Moved = union(wrapped.Moved, step.Moved)
	both.Generate = union(wrapped.Generate, step.Generate)
	if wrapped.Adopt != nil {
		own := cmp.Or(step.Adopt, &v1beta1.Adopt{})
		both.Adopt = &v1beta1.Adopt{
			From:      union(wrapped.Adopt.From, own.From),
			To:        union(wrapped.Adopt.To, own.To),
			Snapshots: cmp.Or(own.Snapshots, wrapped.Adopt.Snapshots),
		}
	}
	return both
}

// union returns the items of first that second lacks, and then those of second.
func union[T any](first, second []T) []T {
	text := func(item T) string {
		data, _ := json.Marshal(item) //nolint:errchkjson // It was decoded from JSON.
		return string(data)
	}
	inSecond := map[string]bool{}
	for _, item := range second {
		inSecond[text(item)] = true
	}
	onlyInFirst := slices.DeleteFunc(slices.Clone(first), func(item T) bool { return inSecond[text(item)] })
	return append(onlyInFirst, second...)
}
