package main

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// maxSmall is the size from which a request is not even tried as a small call.
const maxSmall = 1 << 20

// slots limit the calls that are worked on at once. Only one may use a whole budget.
// That bounds the server's memory, and costly calls wait only for each other.
type slots struct {
	small, large chan struct{}
}

func newSlots() slots {
	return slots{small: make(chan struct{}, 2), large: make(chan struct{}, 1)}
}

// run does the work for a request of some size. Work that turns out not to be small
// starts again, so that it holds no memory while it waits.
func (s slots) run(ctx context.Context, size int, work func(*budget.Budget) error) error {
	in := func(slot chan struct{}, newBudget func(context.Context) *budget.Budget) error {
		select {
		case slot <- struct{}{}:
			defer func() { <-slot }()
			return work(newBudget(ctx))
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if size < maxSmall {
		if err := in(s.small, budget.Small); !errors.Is(err, budget.ErrNotSmall) {
			return err
		}
	}
	return in(s.large, budget.New)
}
