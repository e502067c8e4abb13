package fleet

import (
	"cmp"
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionpreserve/function-preserve/internal/cli/cluster"
)

// A failure is why an XR could not be planned.
type failure struct {
	// summary is safe to print. It names nothing of the XR's own, so that one outage is one line.
	summary string
	// cause may quote a secret.
	cause error
}

func (f failure) Error() string { return f.summary + ": " + f.cause.Error() }
func (f failure) Unwrap() error { return f.cause }

// cannotRead returns the failure of a read, or nil.
func cannotRead(kind schema.GroupKind, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, cluster.ErrNoSuchKind):
		return failure{"the cluster has no kind " + kind.String(), err}
	}
	return failure{"cannot read " + kind.String() + " (" + cmp.Or(string(kerrors.ReasonForError(err)), "no answer") + ")", err}
}

// explain returns what the plan says of an error, and what the log does.
func (w *xrPlanner) explain(ctx context.Context, err error) (summary, detail string) {
	var f failure
	if errors.As(err, &f) {
		return f.summary, w.hide(ctx, f.cause.Error())
	}
	return w.hide(ctx, err.Error()), ""
}
