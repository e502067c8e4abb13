// Package server tests and measures the real server over gRPC.
package server

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/functionpreserve/function-preserve/test/internal/binary"
)

// roleVariable makes the test binary act as another program.
const roleVariable = "TEST_ROLE"

func TestMain(m *testing.M) {
	if os.Getenv(roleVariable) == "no-op" {
		serveNoOp()
	}
	binary.Main(m)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func freeAddress(tb testing.TB) string {
	tb.Helper()
	l, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	must(tb, err)
	must(tb, l.Close())
	return l.Addr().String()
}

// serve starts a server on loopback until the test ends, and returns its address.
func serve(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	address := freeAddress(tb)
	cmd.Args = append(cmd.Args, "--address="+address)
	if _, benchmark := tb.(*testing.B); !benchmark {
		cmd.Stderr = os.Stderr // The log of each refusal would break up a benchmark's table.
	}
	must(tb, cmd.Start())
	tb.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.
	must(tb, wait.PollUntilContextTimeout(tb.Context(), 10*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		return err == nil && conn.Close() == nil, nil
	}))
	return address
}

func dial(tb testing.TB, address string, creds credentials.TransportCredentials) *grpc.ClientConn {
	tb.Helper()
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(creds), grpc.WithNoProxy())
	must(tb, err)
	tb.Cleanup(func() { must(tb, conn.Close()) })
	return conn
}

// selfSigned returns a directory of certificates, and a client that trusts them.
func selfSigned(t *testing.T) (string, *tls.Config) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)

	dir, certPEM := t.TempDir(), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	for name, data := range map[string][]byte{"ca.crt": certPEM, "tls.crt": certPEM, "tls.key": pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})} {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	client := &tls.Config{RootCAs: x509.NewCertPool(), Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: private}}}
	client.RootCAs.AppendCertsFromPEM(certPEM)
	return dir, client
}

func TestServe(t *testing.T) {
	dir, client := selfSigned(t)
	metrics := freeAddress(t)
	cmd := binary.Command(t, "--metrics-address="+metrics)
	cmd.Env = append(cmd.Env, "TLS_SERVER_CERTS_DIR="+dir)
	address := serve(t, cmd)
	conn := dial(t, address, credentials.NewTLS(client))

	req, want := regionChange(), database("us-east-1")

	t.Run("V1", func(t *testing.T) {
		rsp, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), req)
		must(t, err)
		if diff := cmp.Diff(want, rsp.GetDesired(), protocmp.Transform()); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	})
	t.Run("V1Beta1", func(t *testing.T) {
		// The two versions are the same on the wire.
		rsp := &fnv1.RunFunctionResponse{}
		must(t, conn.Invoke(t.Context(), fnv1beta1.FunctionRunnerService_RunFunction_FullMethodName, req, rsp))
		if diff := cmp.Diff(want, rsp.GetDesired(), protocmp.Transform()); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	})
	t.Run("Health", func(t *testing.T) {
		rsp, err := healthv1.NewHealthClient(conn).Check(t.Context(), &healthv1.HealthCheckRequest{})
		if rsp.GetStatus() != healthv1.HealthCheckResponse_SERVING {
			t.Errorf("want SERVING, got %v, %v", rsp, err)
		}
	})
	t.Run("Metrics", func(t *testing.T) {
		get, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+metrics+"/metrics", nil)
		must(t, err)
		rsp, err := http.DefaultClient.Do(get)
		must(t, err)
		body, err := io.ReadAll(rsp.Body)
		must(t, err)
		must(t, rsp.Body.Close())
		for _, want := range []string{
			`function_preserve_findings_total{guard="region",outcome="held"} 2`, "go_goroutines",
			`grpc_server_handled_total{grpc_code="OK",grpc_method="RunFunction",grpc_service="apiextensions.fn.proto.v1.FunctionRunnerService",grpc_type="unary"} 1`,
		} {
			if !strings.Contains(string(body), want) {
				t.Errorf("want %s, got:\n%s", want, body)
			}
		}
	})
	t.Run("RefusesStrangers", func(t *testing.T) {
		_, other := selfSigned(t)
		for name, creds := range map[string]credentials.TransportCredentials{
			"plain text":          insecure.NewCredentials(),
			"no certificate":      credentials.NewTLS(&tls.Config{RootCAs: client.RootCAs}),
			"another certificate": credentials.NewTLS(&tls.Config{RootCAs: client.RootCAs, Certificates: other.Certificates}),
		} {
			_, err := fnv1.NewFunctionRunnerServiceClient(dial(t, address, creds)).RunFunction(t.Context(), req)
			if status.Code(err) != codes.Unavailable {
				t.Errorf("%s: want the connection to be refused, got %v", name, err)
			}
		}
	})
}

func TestServeKeepsItsFirstCertificates(t *testing.T) {
	dir, before := selfSigned(t)
	address := serve(t, binary.Command(t, "--metrics-address=", "--tls-certs-dir="+dir))
	replacement, after := selfSigned(t)
	must(t, os.RemoveAll(dir))
	must(t, os.CopyFS(dir, os.DirFS(replacement)))

	for client, want := range map[*tls.Config]codes.Code{before: codes.OK, after: codes.Unavailable} {
		_, err := fnv1.NewFunctionRunnerServiceClient(dial(t, address, credentials.NewTLS(client))).RunFunction(t.Context(), regionChange())
		if status.Code(err) != want {
			t.Errorf("want %v, got %v", want, err)
		}
	}
}

func TestSIGTERMFinishesTheCallsThatHaveBegun(t *testing.T) {
	cmd := binary.Command(t, "--insecure", "--metrics-address=")
	address := serve(t, cmd)
	conn := dial(t, address, insecure.NewCredentials())
	begun, err := conn.NewStream(t.Context(), &grpc.StreamDesc{}, fnv1.FunctionRunnerService_RunFunction_FullMethodName)
	must(t, err)
	// A later call on the same connection shows that the server has seen the first.
	_, err = fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), regionChange())
	must(t, err)

	must(t, cmd.Process.Signal(syscall.SIGTERM))
	conn.WaitForStateChange(t.Context(), connectivity.Ready)
	if _, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), regionChange()); status.Code(err) != codes.Unavailable {
		t.Errorf("want a new call to be refused, got %v", err)
	}
	rsp := &fnv1.RunFunctionResponse{}
	must(t, begun.SendMsg(regionChange()))
	must(t, begun.RecvMsg(rsp))
	if diff := cmp.Diff(database("us-east-1"), rsp.GetDesired(), protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	must(t, cmd.Wait())
}

func TestServeLimitsRequestSize(t *testing.T) {
	for _, tc := range []struct {
		flags []string
		mib   int
		want  codes.Code
	}{
		{nil, 31, codes.OK},
		{nil, 32, codes.ResourceExhausted},
		{[]string{"--max-recv-message-size=1"}, 1, codes.ResourceExhausted},
	} {
		// The specification says that --insecure wins over a directory.
		address := serve(t, binary.Command(t, append(tc.flags, "--insecure", "--tls-certs-dir="+t.TempDir(), "--metrics-address=")...))
		req := ballast(tc.mib)
		rsp, err := fnv1.NewFunctionRunnerServiceClient(dial(t, address, insecure.NewCredentials())).RunFunction(t.Context(), req)
		if status.Code(err) != tc.want || fatal(rsp) != "" {
			t.Errorf("%d bytes with %v: want %v, got %v and %v", proto.Size(req), tc.flags, tc.want, err, rsp)
		}
	}
}

func TestServeBoundsItsMemoryInAFlood(t *testing.T) {
	server := startServer(t, "function")
	server.flood(t, ballasted(9), 100)
	if peak := server.peakMiB(t); peak > mostMiB {
		t.Errorf("want 100 calls of 9 MiB to take no more memory than one may, got %.0f MiB", peak)
	}
}

// Left alone, the first would take minutes and the second gigabytes.
func TestServeWatchesCPUAndMemory(t *testing.T) {
	for _, s := range []shape{shapeNamed("AllowGlobs"), shapeNamed("RuleFields")} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t, "function")
			shape{refused: tooCostly}.check(t, server.send(t, s.build(t, s.size)))
			shape{}.check(t, server.send(t, encode(t, ordinaryRequest(t, 300, 5))))
			if peak := server.peakMiB(t); peak > mostMiB {
				t.Errorf("want at most %d MiB, got %.0f", mostMiB, peak)
			}
		})
	}
}

func TestServeNeedsCertificates(t *testing.T) {
	if _, stderr, code := binary.Finish(t, binary.Command(t, "--address=127.0.0.1:0", "--metrics-address=")); code != 1 || !strings.Contains(stderr, "--tls-certs-dir") {
		t.Errorf("want exit code 1 and the missing flag, got %d, %q", code, stderr)
	}
}
