package limits

import (
	"context"
	"sync/atomic"
	"time"
)

// CPU is the time after which a call is stopped. That leaves it a second to reach a checkpoint.
const CPU = 4 * time.Second

// watchedCalls is how many calls share the process's CPU time.
var watchedCalls atomic.Int64

// WatchCPU returns a watch that fails with tooSlow once its call has used some CPU time. Call
// done when the work is over.
//
// A deadline would refuse honest calls on a busy machine. The process's clock counts only the
// time that it gets, the garbage collector's included, and the calls that run share that equally.
func WatchCPU(limit time.Duration, tooSlow error) (watch Watch, done func()) {
	watchedCalls.Add(1)
	var used time.Duration
	before := processCPU()
	watch = func() error {
		now := processCPU()
		used += (now - before) / time.Duration(watchedCalls.Load())
		before = now
		if used > limit {
			return tooSlow
		}
		return nil
	}
	return watch, func() { watchedCalls.Add(-1) }
}

// NotBefore returns a watch that rests until some time has passed.
func NotBefore(rest time.Duration, watch Watch) Watch {
	start := time.Now()
	return func() error {
		if time.Since(start) < rest {
			return nil
		}
		return watch()
	}
}

// Within does the work of one call in a program that has other work too. So it does not watch the
// heap, and the CPU time of other goroutines cannot stop a call that has not taken as long itself.
func Within(ctx context.Context, work func(*Call) error) error {
	cpu, done := WatchCPU(CPU, ErrTooCostly)
	defer done()
	call := NewCall(ctx, NotBefore(CPU, cpu))
	return call.Run(func() error { return work(call) })
}
