package cli

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestKubeconfigWithOIDC(t *testing.T) {
	claims := base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"exp": %d}`, time.Now().Add(time.Hour).Unix()))
	token, cluster := "header."+claims+".signature", newAPIServer(t, "test/cli/testdata/cluster.yaml")
	// client-go sends credentials only over TLS.
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		cluster.ServeHTTP(w, r)
	}))
	defer server.Close()
	kubeconfig := writeText(t, t.TempDir(), "kubeconfig", fmt.Sprintf(`
clusters: [{name: c, cluster: {server: %[1]q, insecure-skip-tls-verify: true}}]
users: [{name: u, user: {auth-provider: {name: oidc, config: {idp-issuer-url: %[1]q, client-id: a, id-token: %[2]q}}}}]
contexts: [{name: test, context: {cluster: c, user: u}}]
current-context: test`, server.URL, token))

	if stdout, stderr, code := execute(t, nil, "snapshot", "--namespace=state", "--kubeconfig="+kubeconfig); code != 0 || stdout == "" {
		t.Errorf("want a snapshot, got exit code %d: %s", code, stderr)
	}
}
