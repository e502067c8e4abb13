package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
)

// A process is a server that can be measured.
type process struct {
	*grpc.ClientConn

	pid int
}

func (p process) read(b *testing.B, file string) string {
	b.Helper()
	if runtime.GOOS != "linux" {
		b.Skip("reads /proc")
	}
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.pid, file))
	must(b, err)
	return string(data)
}

func (p process) peakMiB(b *testing.B) float64 {
	b.Helper()
	kib, err := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(p.read(b, "status"))[1], 64)
	must(b, err)
	return kib / 1024
}

// cpuSeconds adds the user and system time of all threads, which Linux counts in hundredths.
func (p process) cpuSeconds(b *testing.B) float64 {
	b.Helper()
	var user, system float64
	_, afterName, _ := strings.Cut(p.read(b, "stat"), ") ")
	_, err := fmt.Sscan(strings.Join(strings.Fields(afterName)[11:], " "), &user, &system)
	must(b, err)
	return (user + system) / 100
}

func (p process) send(b *testing.B, data []byte) *fnv1.RunFunctionResponse {
	b.Helper()
	rsp := &fnv1.RunFunctionResponse{}
	if err := p.Invoke(b.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, data, rsp,
		grpc.ForceCodecV2(bytesCodec{encoding.GetCodecV2(proto.Name)}), grpc.MaxCallRecvMsgSize(1<<30)); err != nil {
		b.Error(err)
	}
	return rsp
}

// BenchmarkShapes reports the server's worst of three calls, at a quarter of a shape's size
// and at all of it.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{s.size / 4, s.size} {
			b.Run(fmt.Sprintf("%s/n=%d", s.name, n), func(b *testing.B) {
				server, data := startServer(b, "function"), s.build(b, n)
				var seconds, refused float64
				for range 3 {
					before := server.cpuSeconds(b)
					if fatal(server.send(b, data)) != "" {
						refused = 1
					}
					seconds = max(seconds, server.cpuSeconds(b)-before)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(data)>>10), "KiB")
				b.ReportMetric(seconds, "cpu-s")
				b.ReportMetric(server.peakMiB(b), "peak-MiB")
				b.ReportMetric(refused, "refused")
			})
		}
	}
}

// BenchmarkSiege has 8 clients each send a shape twice, while another sends ordinary requests.
func BenchmarkSiege(b *testing.B) {
	ordinary := encode(b, ordinaryRequest(b, 10, 5))
	for _, s := range shapes {
		if s.refused == "" && s.name != "Copies" {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			server, data, over := startServer(b, "function"), s.build(b, s.size), make(chan struct{})
			var clients sync.WaitGroup
			for range 8 {
				client := process{dial(b, server.Target(), insecure.NewCredentials()), server.pid}
				clients.Go(func() {
					s.check(b, client.send(b, data))
					s.check(b, client.send(b, data))
				})
			}
			go func() {
				clients.Wait()
				close(over)
			}()
			var longest time.Duration
			for {
				select {
				case <-time.After(50 * time.Millisecond):
					start := time.Now()
					shape{}.check(b, server.send(b, ordinary))
					longest = max(longest, time.Since(start))
				case <-over:
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(server.peakMiB(b), "peak-MiB")
					b.ReportMetric(longest.Seconds(), "ordinary-worst-s")
					return
				}
			}
		})
	}
}
