package main

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// costly spends half a budget, and then waits for release.
func costly(release <-chan struct{}, working *int) func(*budget.Budget) error {
	return func(b *budget.Budget) error {
		return b.Run(func() error {
			b.Spend(b.Left() / 2)
			*working++
			<-release
			return nil
		})
	}
}

func TestCostlyCallsWaitOnlyForEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, release, working := newSlots(), make(chan struct{}), 0
		errs := make(chan error, 8)
		for i := range cap(errs) {
			go func() { errs <- s.run(t.Context(), i%2*maxSmall, costly(release, &working)) }()
		}
		synctest.Wait()
		if working != 1 {
			t.Errorf("want one costly call at a time, got %d", working)
		}
		must(t, s.run(t.Context(), 1, func(*budget.Budget) error { return nil }))

		close(release)
		for range cap(errs) {
			must(t, <-errs)
		}
	})
}

func TestWaitingEndsWithTheCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlots()
		for _, full := range []chan struct{}{s.small, s.large} {
			for range cap(full) {
				full <- struct{}{}
			}
		}
		for _, size := range []int{1, maxSmall} {
			ctx, cancel := context.WithTimeout(t.Context(), 1)
			if err := s.run(ctx, size, nil); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("want the context's error, got %v", err)
			}
			cancel()
		}
	})
}
