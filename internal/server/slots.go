package server

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/sync/semaphore"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

const (
	smallSlots = 2
	// A call is small if its request is below smallBytes, and its work ends within smallTime.
	smallBytes = 1 << 20
	smallTime  = 200 * time.Millisecond
	// smallRoom is for the small requests that have been read. The 100 XRs of one kind that
	// Crossplane reconciles at once cannot fill it.
	smallRoom = 128 * smallBytes
)

// errNotSmall interrupts a call that was taken for a small one.
var errNotSmall = errors.Wrap(context.DeadlineExceeded, "the call is not a small one")

// A request is one that may still be on its way. Until it is read, it takes next to no memory.
type request struct {
	size int
	read func() ([]byte, error)
}

// work answers a request. It fails only if the call was interrupted.
type work func(data []byte, call *limits.Call) error

// slots limit the calls that are worked on at once to two small ones and a large one. That
// bounds the server's memory, and costly calls wait only for each other.
type slots struct {
	small, large *semaphore.Weighted
	// room is in bytes, and roomUsed is how many of them are taken.
	room     *semaphore.Weighted
	roomUsed atomic.Int64
}

func newSlots() *slots {
	return &slots{small: semaphore.NewWeighted(smallSlots), large: semaphore.NewWeighted(1), room: semaphore.NewWeighted(smallRoom)}
}

// run reads a request when there is room for it, and does its work.
func (s *slots) run(ctx context.Context, req request, do work) error {
	if req.size >= smallBytes {
		return s.runLarge(ctx, req.read, do)
	}

	size := int64(req.size)
	if err := s.room.Acquire(ctx, size); err != nil {
		return err
	}
	defer s.room.Release(size)
	s.roomUsed.Add(size)
	defer s.roomUsed.Add(-size)

	data, err := req.read()
	if err != nil {
		return err
	}
	if err := s.runSmall(ctx, data, do); !errors.Is(err, errNotSmall) {
		return err
	}
	// The work starts again, so that it keeps only its request while it waits.
	return s.runLarge(ctx, func() ([]byte, error) { return data, nil }, do)
}

func (s *slots) runSmall(ctx context.Context, data []byte, do work) error {
	if err := s.small.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.small.Release(1)

	cpu, done := limits.WatchCPU(smallTime, errNotSmall)
	defer done()
	// On many cores, collecting a large call's garbage uses CPU time faster than time passes.
	return do(data, limits.NewCall(ctx, limits.NotBefore(smallTime, cpu)))
}

func (s *slots) runLarge(ctx context.Context, read func() ([]byte, error), do work) error {
	if err := s.large.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.large.Release(1)

	data, err := read()
	if err != nil {
		return err
	}
	cpu, done := limits.WatchCPU(limits.CPU, limits.ErrTooCostly)
	defer done()
	return do(data, limits.NewCall(ctx, cpu, limits.WatchHeap(s)))
}

// WaitingBytes returns the bytes of the small requests.
func (s *slots) WaitingBytes() int64 { return s.roomUsed.Load() }

// Pause takes the small slots.
func (s *slots) Pause() (resume func()) {
	_ = s.small.Acquire(context.Background(), smallSlots) // It fails only when its context ends.
	return func() { s.small.Release(smallSlots) }
}
