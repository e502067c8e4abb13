package e2e

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

// BenchmarkPlan compares a plan of 100 XRs with the renders in it: two of each XR, from files
// that are already there, and as many at once.
func BenchmarkPlan(b *testing.B) {
	const xrs, rounds = 100, 3
	p := newPreview(b, false)
	defer p.cleanUp()
	for i := range xrs {
		p.names = append(p.names, fmt.Sprintf("xr-%03d", i))
	}
	p.patience = 10 * time.Minute
	p.create(p.names, fields{"moves": true})
	p.until("each XR is ready", xr.ready)
	for _, name := range p.names {
		p.shell(p.steps[saveXR]+`mv xr.yaml "$NAME.xr" && mv observed.yaml "$NAME.observed"`, 0, "KIND=database", "NAME="+name, "NAMESPACE="+p.namespace)
	}
	p.shell(`kubectl get configmap settings -n "$NAMESPACE" -o yaml > settings.yaml`, 0, "NAMESPACE="+p.namespace)
	p.write("names", strings.Repeat(strings.Join(p.names, "\n")+"\n", 2))
	bare := fmt.Sprintf("xargs -P %d -I {} crossplane render {}.xr new-without-preserve.yaml functions.yaml -o {}.observed -e settings.yaml < names > /dev/null", min(runtime.GOMAXPROCS(0), 16))

	var renders, plans time.Duration
	for b.Loop() {
		for range rounds {
			start := time.Now()
			p.shell(bare, 0)
			middle := time.Now()
			if got := p.plan(planFleet, 2, ""); len(got.XRs) != xrs || len(got.Unsteady) != 2*xrs {
				b.Fatalf("want %d XRs with two unsteady values each, got %d and %d", xrs, len(got.XRs), len(got.Unsteady))
			}
			renders, plans = renders+middle.Sub(start), plans+time.Since(middle)
		}
	}
	b.ReportMetric(renders.Seconds()/float64(b.N*rounds), "s/renders")
	b.ReportMetric(plans.Seconds()/float64(b.N*rounds), "s/plan")
	b.ReportMetric(plans.Seconds()/renders.Seconds(), "ratio")
}
