package server

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

// A crowd is calls that stay at work until they are released.
type crowd struct {
	release       chan struct{}
	errs          chan error
	read, working atomic.Int64
}

// gather starts calls of one size. With notSmall, each turns out not to be small at its first try.
func gather(t *testing.T, s *slots, calls, size int, notSmall bool) *crowd {
	t.Helper()
	c := &crowd{release: make(chan struct{}), errs: make(chan error, calls)}
	req := request{size: size, read: func() ([]byte, error) {
		c.read.Add(1)
		return nil, nil
	}}
	for range calls {
		go func() {
			firstTry := true
			c.errs <- s.run(t.Context(), req, func([]byte, *limits.Call) error {
				if notSmall && firstTry {
					firstTry = false
					return errNotSmall
				}
				c.working.Add(1)
				<-c.release
				return nil
			})
		}()
	}
	synctest.Wait()
	return c
}

func (c *crowd) finish(t *testing.T) {
	t.Helper()
	close(c.release)
	for range cap(c.errs) {
		must(t, <-c.errs)
	}
}

func noWork([]byte, *limits.Call) error { return nil }

func TestSlots(t *testing.T) {
	for name, tc := range map[string]struct {
		calls, size   int
		notSmall      bool
		read, working int64
		letsSmallPass bool
	}{
		"LargeCallsWaitUnread":       {calls: 100, size: smallBytes, read: 1, working: 1, letsSmallPass: true},
		"CostlyCallsWaitAsLargeOnes": {calls: 100, size: smallBytes - 1, notSmall: true, read: 100, working: 1, letsSmallPass: true},
		"SmallCallsFillOnlyTheRoom":  {calls: 1000, size: smallBytes - 1, read: 128, working: 2},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSlots()
				c := gather(t, s, tc.calls, tc.size, tc.notSmall)
				if read, working := c.read.Load(), c.working.Load(); read != tc.read || working != tc.working {
					t.Errorf("want %d requests read and %d at work, got %d and %d", tc.read, tc.working, read, working)
				}
				if tc.letsSmallPass {
					must(t, s.run(t.Context(), arrived([]byte("small")), noWork))
				}
				c.finish(t)
				if read, used := c.read.Load(), s.roomUsed.Load(); read != int64(tc.calls) || used != 0 {
					t.Errorf("want each request read once and the room free, got %d reads and %d bytes", read, used)
				}
			})
		})
	}
}

func TestWaitingEndsWithTheCall(t *testing.T) {
	for name, tc := range map[string]struct{ others, size int }{
		"ForASmallSlot": {2, 1}, "ForRoom": {200, smallBytes - 1}, "ForTheLargeSlot": {1, smallBytes},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSlots()
				defer gather(t, s, tc.others, tc.size, false).finish(t)
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				if err := s.run(ctx, arrived(make([]byte, tc.size)), noWork); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("want the context's error, got %v", err)
				}
			})
		})
	}
}

func TestPauseWaitsForTheSmallCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, paused := newSlots(), make(chan func(), 1)
		before := gather(t, s, 1, 1, false)
		go func() { paused <- s.Pause() }()
		synctest.Wait()
		if len(paused) > 0 {
			t.Error("want a pause to wait for a call that is at work")
		}
		before.finish(t)
		resume := <-paused
		after := gather(t, s, 1, 1, false)
		if after.working.Load() > 0 {
			t.Error("want no call to start during a pause")
		}
		resume()
		after.finish(t)
	})
}

func TestLongWorkOnASmallRequestStartsAgain(t *testing.T) {
	tries := 0
	must(t, newSlots().run(t.Context(), arrived(nil), func(_ []byte, call *limits.Call) error {
		tries++
		return call.Run(func() error {
			for tries == 1 {
				call.Checkpoint()
			}
			return nil
		})
	}))
	if tries != 2 {
		t.Errorf("want two tries, got %d", tries)
	}
}
