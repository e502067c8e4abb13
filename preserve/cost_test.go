package preserve

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/report"
	"github.com/functionpreserve/function-preserve/internal/wire"
)

var (
	searches  = flag.Uint64("searches", 1000, "The inflated requests that BenchmarkCheckpoints tries.")
	firstSeed = flag.Uint64("seed", 0, "The seed of the first.")
)

// A stretch is the work between two runs of a call's watches, during which nothing can stop it.
type stretch struct {
	time      time.Duration
	allocated uint64
}

// tooLong is what the bound of a call leaves beyond its watches: 5 s less 4, and 500 MiB less 300.
var tooLong = stretch{time.Second, 200 << 20}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

type noNeighbours struct{}

func (noNeighbours) WaitingBytes() int64 { return 0 }
func (noNeighbours) Pause() func()       { return func() {} }

// longestStretch answers a request with the server's watches, and returns the most that
// one stretch took of time and of memory.
func longestStretch(tb testing.TB, data []byte) (longest stretch) {
	tb.Helper()
	cpu, done := limits.WatchCPU(limits.CPU, limits.ErrTooCostly)
	defer done()
	var (
		since  time.Time
		before uint64
	)
	begin := func() error {
		since, before = time.Now(), allocated()
		return nil
	}
	end := func() error {
		longest = stretch{max(longest.time, time.Since(since)), max(longest.allocated, allocated()-before)}
		return nil
	}
	call := limits.NewCall(tb.Context(), end, cpu, limits.WatchHeap(noNeighbours{}), begin)

	must(tb, begin())
	req := &fnv1.RunFunctionRequest{}
	err := wire.Unmarshal(data, req, call)
	if err == nil {
		result, interrupted := Run(wire.Admitted(tb.Context(), call), req)
		must(tb, interrupted)
		_, err = wire.Marshal(result.Response, call)
		err = errors.Join(report.FailureOf(result.Response), err)
	}
	if strings.Contains(fmt.Sprint(err), "internal error") || strings.Contains(fmt.Sprint(err), "cannot encode") {
		tb.Errorf("%.300s", err)
	}
	if !errors.Is(err, limits.ErrTooCostly) {
		must(tb, end())
	}
	return longest
}

// FuzzCheckpoints looks for work that has no checkpoint. It needs no clock, since most work allocates.
func FuzzCheckpoints(f *testing.F) {
	all := fixtures(f)
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Add(uint64(830)) // It has 90,000 findings to report.
	f.Fuzz(func(t *testing.T, seed uint64) {
		data, description := inflate(t, all, seed)
		if got := longestStretch(t, data).allocated; got > tooLong.allocated {
			t.Errorf("%s: allocated %d MiB between two checkpoints", description, got>>20)
		}
	})
}

// BenchmarkCheckpoints looks for the same by the clock too.
func BenchmarkCheckpoints(b *testing.B) {
	all := fixtures(b)
	var worst stretch
	for seed := *firstSeed; seed < *firstSeed+*searches; seed++ {
		data, description := inflate(b, all, seed)
		runtime.GC()
		got := longestStretch(b, data)
		if got.time > tooLong.time || got.allocated > tooLong.allocated {
			b.Errorf("-seed=%d: %v and %d MiB: %s", seed, got.time, got.allocated>>20, description)
		}
		worst = stretch{max(worst.time, got.time), max(worst.allocated, got.allocated)}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst.time.Seconds(), "longest-s")
	b.ReportMetric(float64(worst.allocated>>20), "most-MiB")
}
