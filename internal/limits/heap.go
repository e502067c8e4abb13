package limits

import (
	"runtime"
	"runtime/metrics"
)

const (
	// HeapBytes is the live heap beyond which a call is stopped.
	HeapBytes = 256 << 20
	// collectAt is the heap, garbage included, from which the watch finds out how much is live.
	collectAt = 300 << 20
)

// Neighbours are the other calls that share a heap.
type Neighbours interface {
	// WaitingBytes returns the bytes that they take even while they wait.
	WaitingBytes() int64
	// Pause returns once none of them is at work, and keeps it so until resume.
	Pause() (resume func())
}

// WatchHeap returns a watch that fails with ErrTooCostly once the live heap is too large. It sees
// the whole process, so it is for a server that works on one large call at a time.
func WatchHeap(others Neighbours) Watch {
	tooMuchIsLive := func() bool {
		runtime.GC()
		return heapBytes()-others.WaitingBytes() > HeapBytes
	}
	return func() error {
		if heapBytes()-others.WaitingBytes() < collectAt || !tooMuchIsLive() {
			return nil
		}
		// One XR must not be refused for what another is using.
		resume := others.Pause()
		defer resume()
		if tooMuchIsLive() {
			return ErrTooCostly
		}
		return nil
	}
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64()) //nolint:gosec // No heap is that large.
}
