package finding

import "context"

type traceKey struct{}

// WithTrace returns a context in which preserve.Run also stores its findings as they are here.
// The plan prints more of a finding than the public type has.
func WithTrace(ctx context.Context, into *[]Finding) context.Context {
	return context.WithValue(ctx, traceKey{}, into)
}

// Trace stores findings where [WithTrace] has said, if it has.
func Trace(ctx context.Context, findings []Finding) {
	if into, ok := ctx.Value(traceKey{}).(*[]Finding); ok {
		*into = findings
	}
}
