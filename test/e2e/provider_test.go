package e2e

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/functionpreserve/function-preserve/test/e2e/provider"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// Scenarios stop the provider at any moment, and one that hangs then fails them.
func TestBusyProviderStops(t *testing.T) {
	r := newRun(t)
	for i := range 200 {
		o := object(provider.GroupVersion.String(), "Instance", r.namespace, fmt.Sprint("db-", i))
		o.Object["spec"] = fields{"forProvider": fields{}}
		// A paused resource costs one write, so the queue moves quickly.
		o.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
		r.must(controlPlane.Client.Create(t.Context(), o))
	}
	defer r.wipe()

	for i := range int32(100) {
		var writes atomic.Int32
		busy := make(chan struct{})
		cfg := rest.CopyConfig(controlPlane.Config)
		cfg.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(req *http.Request) (*http.Response, error) {
				if req.Method == http.MethodPut && writes.Add(1) == i%20+1 {
					close(busy)
				}
				return next.RoundTrip(req)
			})
		})
		stop, err := provider.Start(t.Context(), cfg, r.namespace, r.cloud, provider.Options{})
		r.must(err)
		select {
		case <-busy:
		case <-time.After(patience):
			t.Fatal("the provider does not write")
		}
		if err := stop(); err != nil {
			t.Fatalf("stop %d: %v", i+1, err)
		}
	}
}
