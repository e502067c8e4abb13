package server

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
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

// What the manual promises of one call, and the memory that deploy/function.yaml gives the pod.
const (
	mostCPUSeconds = 5
	mostMiB        = 500
	podMiB         = 1024
)

// A process is a server that can be measured.
type process struct {
	*grpc.ClientConn

	pid int
}

func (p process) read(tb testing.TB, file string) string {
	tb.Helper()
	if runtime.GOOS != "linux" {
		tb.Skip("reads /proc")
	}
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.pid, file))
	must(tb, err)
	return string(data)
}

func (p process) peakMiB(tb testing.TB) float64 {
	tb.Helper()
	kib, err := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(p.read(tb, "status"))[1], 64)
	must(tb, err)
	return kib / 1024
}

// cpuSeconds adds the user and system time of all threads, which Linux counts in hundredths.
func (p process) cpuSeconds(tb testing.TB) float64 {
	tb.Helper()
	var user, system float64
	_, afterName, _ := strings.Cut(p.read(tb, "stat"), ") ")
	_, err := fmt.Sscan(strings.Join(strings.Fields(afterName)[11:], " "), &user, &system)
	must(tb, err)
	return (user + system) / 100
}

func (p process) send(tb testing.TB, data []byte) *fnv1.RunFunctionResponse {
	tb.Helper()
	rsp := &fnv1.RunFunctionResponse{}
	// Unknown fields are sent as they are.
	req := &emptypb.Empty{}
	req.ProtoReflect().SetUnknown(data)
	if err := p.Invoke(tb.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp, grpc.MaxCallRecvMsgSize(1<<30)); err != nil {
		tb.Error(err)
	}
	return rsp
}

// startServer runs the function, the no-op, or the baseline that BASELINE_BINARY names.
func startServer(tb testing.TB, role string) process {
	tb.Helper()
	cmd := binary.Command(tb, "--insecure", "--metrics-address=")
	switch role {
	case "no-op":
		self, err := os.Executable()
		must(tb, err)
		cmd.Path, cmd.Env = self, []string{roleVariable + "=" + role}
	case "baseline":
		cmd.Path = os.Getenv("BASELINE_BINARY")
	}
	return process{dial(tb, serve(tb, cmd), insecure.NewCredentials()), cmd.Process.Pid}
}

// flood sends a request many times at once on the server's one connection, and ordinary requests
// beside them. It returns how long each of those took.
func (p process) flood(tb testing.TB, s shape, calls int) (ordinary []time.Duration) {
	tb.Helper()
	data, small := s.build(tb, s.size), encode(tb, ordinaryRequest(tb, 10, 5))
	var clients sync.WaitGroup
	for range calls {
		clients.Go(func() { s.check(tb, p.send(tb, data)) })
	}
	over := make(chan struct{})
	go func() {
		clients.Wait()
		close(over)
	}()
	for {
		select {
		case <-time.After(50 * time.Millisecond):
			start := time.Now()
			shape{}.check(tb, p.send(tb, small))
			ordinary = append(ordinary, time.Since(start))
		case <-over:
			return ordinary
		}
	}
}
