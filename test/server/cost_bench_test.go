package server

import (
	"fmt"
	"slices"
	"testing"
)

// BenchmarkShapes reports the server's worst of two calls, at a quarter of a shape's size
// and at all of it. It fails beyond the bound of a call.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{s.size / 4, s.size} {
			b.Run(fmt.Sprintf("%s/n=%d", s.name, n), func(b *testing.B) {
				server, data := startServer(b, "function"), s.build(b, n)
				var seconds, refused float64
				for range 2 {
					before := server.cpuSeconds(b)
					rsp := server.send(b, data)
					seconds = max(seconds, server.cpuSeconds(b)-before)
					if fatal(rsp) != "" {
						refused = 1
					}
					if n == s.size {
						s.check(b, rsp)
					}
				}
				peak := server.peakMiB(b)
				if seconds > mostCPUSeconds || peak > mostMiB {
					b.Errorf("a call took %.2f s of CPU and %.0f MiB", seconds, peak)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(data)>>10), "KiB")
				b.ReportMetric(seconds, "cpu-s")
				b.ReportMetric(peak, "peak-MiB")
				b.ReportMetric(refused, "refused")
			})
		}
	}
}

// BenchmarkFlood fails if many large or costly calls at once take more memory than a pod has.
func BenchmarkFlood(b *testing.B) {
	for _, tc := range []struct {
		name  string
		calls int
		shape shape
	}{
		{"PullSecrets", 100, shape{size: 650, build: of(pullSecrets)}},
		{"CABundles", 40, shape{size: 1120, build: caBundles}},
		// Each of these takes most of a call's CPU time, so the machine decides whether it is answered.
		{"PullSecrets", 40, shape{size: 1880, watched: true, build: of(pullSecrets)}},
		{"SmallPullSecrets", 1000, shape{size: 70, build: of(pullSecrets)}},
		{"AllowGlobs", 8, shapeNamed("AllowGlobs")},
		{"DeepPutBack", 8, shapeNamed("DeepPutBack")},
	} {
		b.Run(fmt.Sprintf("%s/calls=%d", tc.name, tc.calls), func(b *testing.B) {
			server := startServer(b, "function")
			ordinary := server.flood(b, tc.shape, tc.calls)
			peak := server.peakMiB(b)
			if peak > podMiB {
				b.Errorf("the server took %.0f MiB", peak)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(tc.shape.build(b, tc.shape.size)))/(1<<20), "MiB-each")
			b.ReportMetric(peak, "peak-MiB")
			b.ReportMetric(slices.Max(ordinary).Seconds(), "ordinary-worst-s")
		})
	}
}
