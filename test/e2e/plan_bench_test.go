package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

// BenchmarkPlan compares a plan of 100 XRs with two runs of crossplane render for each, from files
// that are already there, and then with a plan of ten times as many. It fails beyond its bounds.
func BenchmarkPlan(b *testing.B) {
	const xrs, rounds = 100, 3
	p := newPreview(b, false)
	defer p.cleanUp()
	p.poll, p.patience = 5*time.Second, 30*time.Minute

	p.growTo(xrs)
	for _, name := range p.names {
		p.shell(p.steps[saveXR]+`mv xr.yaml "$NAME.xr" && mv observed.yaml "$NAME.observed"`, 0, "KIND=database", "NAME="+name, "NAMESPACE="+p.namespace)
	}
	p.shell(`kubectl get configmap settings -n "$NAMESPACE" -o yaml > settings.yaml`, 0, "NAMESPACE="+p.namespace)
	p.write("names", strings.Repeat(strings.Join(p.names, "\n")+"\n", 2))
	bare := fmt.Sprintf("xargs -P %d -I {} crossplane render {}.xr new-without-preserve.yaml functions.yaml -o {}.observed -e settings.yaml < names > /dev/null", min(runtime.GOMAXPROCS(0), 16))

	var (
		renders, plans, largePlans time.Duration
		peak                       int64
	)
	p.whileIdle(func() {
		for range rounds {
			start := time.Now()
			p.shell(bare, 0)
			renders += time.Since(start)
			took, _ := p.timePlan()
			plans += took
		}
	})
	p.growTo(10 * xrs)
	p.whileIdle(func() {
		for range rounds {
			took, mebibytes := p.timePlan()
			largePlans, peak = largePlans+took, max(peak, mebibytes)
		}
	})

	ratio, growth := plans.Seconds()/renders.Seconds(), largePlans.Seconds()/plans.Seconds()
	b.Logf("bare renders %.1f s, plan %.1f s, ratio %.3f; ten times the XRs %.1f s, ratio %.1f, %d MiB",
		renders.Seconds()/rounds, plans.Seconds()/rounds, ratio, largePlans.Seconds()/rounds, growth, peak)
	if ratio > 0.15 || growth > 10 || peak == 0 || peak > 500 {
		b.Error("want ratios of at most 0.15 and 10, within 500 MiB")
	}
}

// growTo adds XRs, in batches that Crossplane keeps up with.
func (p preview) growTo(xrs int) {
	p.t.Helper()
	const batch = 100
	for len(p.names) < xrs {
		for range batch {
			p.names = append(p.names, fmt.Sprintf("xr-%03d", len(p.names)))
		}
		p.create(p.names[len(p.names)-batch:], fields{"moves": true})
		p.until("each XR is ready", xr.ready)
	}
}

// whileIdle stops Crossplane and the provider, whose polls would share the processors with what is measured.
func (p preview) whileIdle(measure func()) {
	p.t.Helper()
	p.must(p.stopProvider())
	p.stopProvider = nil
	p.must(controlPlane.StopCrossplane())
	measure()
	p.must(controlPlane.RestartCrossplane(p.t.Context(), false))
	p.startProvider(provider.Options{})
}

// timePlan returns how long a plan of all XRs takes, and its peak memory on Linux.
func (p preview) timePlan() (took time.Duration, mebibytes int64) {
	p.t.Helper()
	// The suite has process IDs of its own, so the command notes the one under which /proc lists it.
	const script = `read -r pid _ < /proc/self/stat && printf %s "$pid" > pid && exec "$0" plan --cluster --composition=new.yaml --output=json`
	cmd := exec.CommandContext(p.t.Context(), "sh", "-c", script, filepath.Join(controlPlane.Bin, "function-preserve"))
	cmd.Dir, cmd.Env = p.dir, []string{"KUBECONFIG=" + controlPlane.Kubeconfig()}
	var output strings.Builder
	cmd.Stdout = &output
	start, done := time.Now(), make(chan time.Duration, 1)
	p.must(cmd.Start())
	go func() {
		_ = cmd.Wait() // Changes wait, so the exit code is 2.
		done <- time.Since(start)
	}()
	for took == 0 {
		select {
		case took = <-done:
		case <-time.After(10 * time.Millisecond):
			mebibytes = max(mebibytes, p.peakMemory())
		}
	}

	var got planned
	if p.readJSON(output.String(), &got); len(got.XRs) != len(p.names) || len(got.Unsteady) != len(p.names) {
		p.t.Fatalf("want %d XRs with an unsteady value each, got %d and %d", len(p.names), len(got.XRs), len(got.Unsteady))
	}
	return took, mebibytes
}

// peakMemory reads that of the running plan, in MiB. What the kernel reports at its end includes the test's own.
func (p preview) peakMemory() int64 {
	pid, _ := os.ReadFile(filepath.Join(p.dir, "pid"))
	status, _ := os.ReadFile("/proc/" + string(pid) + "/status")
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, _ = fmt.Sscan(line, &kibibytes) // It may not have begun, or have just ended.
	return kibibytes >> 10
}
