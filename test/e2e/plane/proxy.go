package plane

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// catchUp is how long Crossplane's cache is given to see an XR's new status.
const catchUp = 500 * time.Millisecond

var xrStatus = regexp.MustCompile(`^/apis/example\.org/.*/status$`)

// startProxy leads Crossplane to the API server, and delays the answer when it
// updates an XR's status. A reconcile that reads the XR before the update has
// reached the cache writes the old conditions back, and starts another such
// reconcile. With or without the function, that can open the circuit breaker:
// https://github.com/crossplane/crossplane/issues/7062
func (p *Plane) startProxy(ctx context.Context) error {
	target, err := url.Parse(p.Config.Host)
	if err != nil {
		return err
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	if proxy.Transport, err = rest.TransportFor(p.Config); err != nil {
		return err
	}
	proxy.ModifyResponse = func(r *http.Response) error {
		if r.Request.Method == http.MethodPut && r.StatusCode == http.StatusOK && xrStatus.MatchString(r.Request.URL.Path) {
			time.Sleep(catchUp)
		}
		return nil
	}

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
	}, filepath.Join(p.dir, "kubeconfig"))
}
