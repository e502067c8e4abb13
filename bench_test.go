package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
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
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/budget"
	"github.com/functionpreserve/function-preserve/internal/preserve"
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

func startServer(b *testing.B, role string) process {
	b.Helper()
	cmd := command(b, "--insecure", "--metrics-address=")
	if role != "function" {
		cmd.Path, cmd.Env = os.Args[0], []string{roleVariable + "=" + role}
	}
	return process{dial(b, serve(b, cmd), insecure.NewCredentials()), cmd.Process.Pid}
}

// BenchmarkRoundTrip calls the function and an SDK function that does nothing in
// turn, and reports the median ratio within a pair, which meets the same machine.
func BenchmarkRoundTrip(b *testing.B) {
	for _, size := range []struct{ resources, calls int }{{10, 3000}, {100, 500}, {1000, 80}} {
		b.Run(fmt.Sprintf("resources=%d", size.resources), func(b *testing.B) {
			req := ordinaryRequest(b, size.resources, 5)
			clients := [2]fnv1.FunctionRunnerServiceClient{
				fnv1.NewFunctionRunnerServiceClient(startServer(b, "no-op")), fnv1.NewFunctionRunnerServiceClient(startServer(b, "function")),
			}

			var times [2][]time.Duration
			for i := range 2 * size.calls * b.N {
				which := (i + i/2) % 2 // Each goes first half of the time.
				start := time.Now()
				rsp, err := clients[which].RunFunction(b.Context(), req)
				times[which] = append(times[which], time.Since(start))
				if must(b, err); which == 1 && rsp.GetConditions()[0].GetReason() != "Accepted" {
					b.Fatal(rsp.GetConditions())
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(proto.Size(req.GetObserved())/size.resources), "B/live-resource")
			b.ReportMetric(median(times[0]).Seconds()*1000, "no-op-ms")
			b.ReportMetric(median(times[1]).Seconds()*1000, "function-ms")
			b.ReportMetric(medianRatio(times), "x-no-op")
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
				req := proto.CloneOf(requests[i%2])
				var before, after runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&before)
				start := time.Now()
				_, err := preserve.Run(req, preserve.V1, budget.New(b.Context()))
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
