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

// WatchHeap returns a watch that fails with ErrTooCostly once the live heap is too large, apart
// from the bytes that others are known to hold. It sees the whole process, so it is for a
// server that works on one large call at a time.
func WatchHeap(heldByOthers func() int64) Watch {
	return func() error {
		if heapBytes()-heldByOthers() < collectAt {
			return nil
		}
		runtime.GC()
		if heapBytes()-heldByOthers() > HeapBytes {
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
