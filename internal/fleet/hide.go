package fleet

import (
	"context"
	"regexp"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/render"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/secrets"
)

var word = regexp.MustCompile(`\S+`)

// hide takes secrets out of an error. A function may quote whatever it was given, or has rendered.
func (w *world) hide(ctx context.Context, text string) string {
	// Of what is required, each value of a Secret is known, and not only its passwords.
	all := render.Answer(slices.Concat([]resource.Object{w.xr}, w.composed, w.secrets, w.required))
	req := &fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{"all": all}}
	safe, b := "The error is not shown, because it may quote a secret", budget.New(ctx)
	_ = b.Run(func() error { // If it is too costly to check, it is not shown.
		known := secrets.Find(req, diff.Compare(resource.NewSet(req, nil, b), nil))
		without := func(mark string) string {
			return word.ReplaceAllStringFunc(text, func(s string) string {
				if known.HoldsSecret(s) {
					return mark
				}
				return s
			})
		}
		if !known.HoldsSecret(without("")) { // Some secrets have several words.
			safe = without("<hidden>")
		}
		return nil
	})
	return safe
}
