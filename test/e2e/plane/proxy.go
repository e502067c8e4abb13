package plane

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/flowcontrol"
)

var xrStatus = regexp.MustCompile(`^/apis/example\.org/.*/status$`)

// A loopBrake ends a loop that Crossplane has with or without the function, and that
// can open an XR's circuit breaker. A reconcile that reads the XR before its last status
// update has reached the cache writes the old conditions back, and starts another such
// reconcile: https://github.com/crossplane/crossplane/issues/7062
type loopBrake struct {
	mu sync.Mutex
	// limiters is by the path of an XR's status.
	limiters map[string]flowcontrol.PassiveRateLimiter
}

// slow delays the answer to a status update, so that the cache catches up.
func (b *loopBrake) slow(r *http.Response) error {
	path := r.Request.URL.Path
	if r.Request.Method == http.MethodPut && r.StatusCode == http.StatusOK && xrStatus.MatchString(path) && !b.passes(path) {
		time.Sleep(500 * time.Millisecond)
	}
	return nil
}

// passes lets a burst through, because reconciles that follow each other closely are
// the ones that race with a provider. A turn of the loop costs the circuit breaker four
// of its 100 tokens, and it gets one back each second.
func (b *loopBrake) passes(path string) bool {
	const burst, perSecond = 4, 0.2
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.limiters[path] == nil {
		b.limiters[path] = flowcontrol.NewTokenBucketPassiveRateLimiter(perSecond, burst)
	}
	return b.limiters[path].TryAccept()
}

// CrossplaneAccount is the user that the Helm chart gives Crossplane.
const CrossplaneAccount = "system:serviceaccount:crossplane-system:crossplane"

// ActAsCrossplane makes Crossplane write XRs and claims as CrossplaneAccount, or again as the
// administrator, whom no authorization stops.
func (p *Plane) ActAsCrossplane(on bool) { p.impersonates.Store(on) }

type impersonator struct {
	next http.RoundTripper
	on   *atomic.Bool
}

func (i impersonator) RoundTrip(r *http.Request) (*http.Response, error) {
	// The garbage collector uses the proxy too.
	isCrossplane := !strings.HasPrefix(r.UserAgent(), "kube")
	if i.on.Load() && isCrossplane && r.Method != http.MethodGet && strings.HasPrefix(r.URL.Path, "/apis/example.org/") {
		r = r.Clone(r.Context())
		r.Header.Set("Impersonate-User", CrossplaneAccount)
	}
	return i.next.RoundTrip(r)
}

// startProxy leads Crossplane to the API server through a loopBrake.
func (p *Plane) startProxy(ctx context.Context) error {
	target, err := url.Parse(p.Config.Host)
	if err != nil {
		return err
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	if proxy.Transport, err = rest.TransportFor(p.Config); err != nil {
		return err
	}
	proxy.Transport = impersonator{proxy.Transport, &p.impersonates}
	brake := &loopBrake{limiters: map[string]flowcontrol.PassiveRateLimiter{}}
	proxy.ModifyResponse = brake.slow
	proxy.ErrorLog = log.New(io.Discard, "", 0) // A restart of Crossplane cuts off its watches.

	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: proxy, ReadHeaderTimeout: patience}
	p.stops = append(p.stops, server.Close)
	go func() { _ = server.Serve(l) }() // It ends with Close.

	return clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"proxy": {Server: "http://" + l.Addr().String()}},
		Contexts:       map[string]*api.Context{"proxy": {Cluster: "proxy"}},
		CurrentContext: "proxy",
	}, p.Kubeconfig())
}
