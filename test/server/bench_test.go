package server

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/wire"
	"github.com/functionpreserve/function-preserve/preserve"
)

type noOp struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (noOp) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return response.To(req, response.DefaultTTL), nil
}

func serveNoOp() {
	address := strings.TrimPrefix(os.Args[len(os.Args)-1], "--address=")
	log.Fatal(function.Serve(noOp{}, function.Listen("tcp", address), function.Insecure(true), function.WithMetricsServer(""), function.MaxRecvMessageSize(32<<20)))
}

// BenchmarkRoundTrip calls the function and an SDK function that does nothing in turn, and
// reports the median ratio within a round, which meets the same machine. With BASELINE_BINARY,
// another build of the function takes its turn too.
func BenchmarkRoundTrip(b *testing.B) {
	roles := []string{"function", "no-op"}
	if os.Getenv("BASELINE_BINARY") != "" {
		roles = append(roles, "baseline")
	}
	for _, size := range []struct{ resources, rounds int }{{10, 3000}, {100, 500}, {1000, 60}} {
		b.Run(fmt.Sprintf("resources=%d", size.resources), func(b *testing.B) {
			req := ordinaryRequest(b, size.resources, 5)
			clients, times := map[string]fnv1.FunctionRunnerServiceClient{}, map[string][]time.Duration{}
			for _, role := range roles {
				clients[role] = fnv1.NewFunctionRunnerServiceClient(startServer(b, role))
			}

			// A server may still be collecting garbage in the next one's turn, so the order is random.
			order := rand.New(rand.NewPCG(1, 2))
			for range size.rounds * b.N {
				for _, i := range order.Perm(len(roles)) {
					role, start := roles[i], time.Now()
					rsp, err := clients[role].RunFunction(b.Context(), req)
					times[role] = append(times[role], time.Since(start))
					if must(b, err); role != "no-op" && rsp.GetConditions()[0].GetReason() != "Accepted" {
						b.Fatal(rsp.GetConditions())
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(proto.Size(req.GetObserved())/size.resources), "B/live-resource")
			for _, role := range roles {
				b.ReportMetric(median(times[role]).Seconds()*1000, role+"-ms")
			}
			for _, other := range roles[1:] {
				b.ReportMetric(medianRatio([2][]time.Duration{times[other], times["function"]}), "x-"+other)
			}
		})
	}
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianRatio(times [2][]time.Duration) float64 {
	ratios := make([]float64, len(times[0]))
	for i := range ratios {
		ratios[i] = times[1][i].Seconds() / times[0][i].Seconds()
	}
	return median(ratios)
}

// BenchmarkGrowth reports how the guards' own cost grows for ten times the work.
func BenchmarkGrowth(b *testing.B) {
	for what, secretEvery := range map[string]int{"resources": 5, "passwords": 1} {
		b.Run(what+"=100..1000", func(b *testing.B) {
			requests := [2]*fnv1.RunFunctionRequest{ordinaryRequest(b, 100, secretEvery), ordinaryRequest(b, 1000, secretEvery)}
			var (
				times     [2][]time.Duration
				allocated [2]uint64
			)
			for i := range 60 * b.N {
				req := requests[i%2]
				var before, after runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&before)
				start := time.Now()
				_, err := preserve.Run(wire.Admitted(b.Context(), limits.NewCall(b.Context())), req)
				times[i%2] = append(times[i%2], time.Since(start))
				runtime.ReadMemStats(&after)
				allocated[i%2] += after.TotalAlloc - before.TotalAlloc
				must(b, err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianRatio(times), "x-time")
			b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "x-memory")
		})
	}
}

// BenchmarkResidentMemory makes 10,000 calls of 100 resources from 8 clients.
func BenchmarkResidentMemory(b *testing.B) {
	server := startServer(b, "function")
	client, req := fnv1.NewFunctionRunnerServiceClient(server), ordinaryRequest(b, 100, 5)
	load := func(calls int) {
		var clients sync.WaitGroup
		for range 8 {
			clients.Go(func() {
				for range calls / 8 {
					if _, err := client.RunFunction(b.Context(), req); err != nil {
						b.Error(err)
						return
					}
				}
			})
		}
		clients.Wait()
	}
	load(2000)
	b.ReportMetric(server.peakMiB(b), "peak-MiB-at-2000")
	load(8000)
	b.ReportMetric(server.peakMiB(b), "peak-MiB-at-10000")
	b.ReportMetric(0, "ns/op")
}
