package server

import (
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"
)

// largeXRs are ordinary XRs of several MB. Each must be answered.
var largeXRs = []shape{
	{name: "CABundles", size: 150, build: caBundles},
	{name: "CRDUpgrade", size: 1200, build: of(crdUpgrade)},
	{name: "PullSecrets", size: 200, build: of(pullSecrets)},
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func withEncodedData(name string, data map[string]string) object {
	encoded := object{}
	for key, text := range data {
		encoded[key] = b64(text)
	}
	return object{"apiVersion": "v1", "kind": "Secret", "metadata": object{"name": name}, "data": encoded}
}

func noise(seed, length int) []byte {
	data := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)}).Read(data) // It never fails.
	return data
}

// caBundles has six Secrets with a bundle of n certificates, as an operating system has one of
// 150, and the render adds one. It also has a password, and requires a connection Secret.
func caBundles(tb testing.TB, n int) []byte {
	tb.Helper()
	var bundle strings.Builder
	signer := ed25519.NewKeyFromSeed(noise(0, ed25519.SeedSize))
	for i := range n {
		authority := &x509.Certificate{
			SerialNumber: big.NewInt(int64(i + 1)), Subject: pkix.Name{CommonName: fmt.Sprint("Root CA ", i), Organization: []string{strings.Repeat("Example Trust ", 10)}},
			NotAfter: time.Now().AddDate(20, 0, 0), NotBefore: time.Now(), IsCA: true, BasicConstraintsValid: true,
		}
		der, err := x509.CreateCertificate(nil, authority, authority, &rsa.PublicKey{N: new(big.Int).SetBytes(noise(i, 512)), E: 65537}, signer)
		must(tb, err)
		must(tb, pem.Encode(&bundle, &pem.Block{Type: "CERTIFICATE", Bytes: der}))
	}
	side := func(password, bundle string) object {
		all := keyed(6, "trust", func(i int) any {
			return withEncodedData(fmt.Sprint("trust", i), map[string]string{"ca.crt": bundle})
		})
		all["credentials"] = withEncodedData("credentials", map[string]string{"password": password})
		return all
	}
	connection := withEncodedData("connection", map[string]string{
		"host": "db.example.org", "port": "5432", "ssl": "on", "username": "app", "database": "orders", "scheme": "mysql+ssl", "password": "Zt7pQ2mXc9Vb4Ne6",
	})
	_, older, _ := strings.Cut(bundle.String(), "-----END CERTIFICATE-----\n")
	return scene{rendered: side(renderedPassword, bundle.String()), live: side(livePassword, older), required: object{"connection": connection}}.encode(tb)
}

// crdUpgrade has ten Objects, each with a CRD of n properties whose descriptions change.
func crdUpgrade(n int) scene {
	side := func(release string) object {
		field := func(i int) any {
			return object{"type": "string", "description": fmt.Sprintf("Field %d of the pod's template, as release %s of the operator reads it.", i, release)}
		}
		schema := object{"type": "object", "properties": keyed(n/10, "group", func(int) any {
			return object{"type": "object", "properties": keyed(10, "field", field), "required": []any{"field0"}}
		})}
		for _, parent := range []string{"securityContext", "containers", "spec", "template", "spec", "jobTemplate", "spec"} {
			schema = object{"type": "object", "properties": object{parent: schema}}
		}
		return keyed(10, "crd", func(i int) any {
			crd := object{
				"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": fmt.Sprintf("kind%ds.example.org", i)},
				"spec": object{"versions": []any{object{"name": "v1", "served": true, "schema": object{"openAPIV3Schema": schema}}}},
			}
			return object{"apiVersion": "kubernetes.m.crossplane.io/v1alpha1", "kind": "Object", "spec": object{"forProvider": object{"manifest": crd}}}
		})
	}
	return scene{rendered: side("1.1"), live: side("1.0")}
}

// pullSecrets has n Docker configs, each with a registry's token of 2 KiB that is new on every render.
func pullSecrets(n int) scene {
	side := func(seed int) object {
		return keyed(n, "pull", func(i int) any {
			token := b64(`{"payload":"` + b64(string(noise(seed+i, 1250))) + `"}`)
			config := fmt.Sprintf(`{"auths":{"registry.example.org":{"username":"AWS","password":%q,"auth":%q}}}`, token, b64("AWS:"+token))
			return withEncodedData(fmt.Sprint("pull", i), map[string]string{".dockerconfigjson": config})
		})
	}
	return scene{rendered: side(0), live: side(n)}
}

// Most work allocates, so that shows its growth without a clock. BenchmarkLargeXRs has the time.
func TestLargeXRsAreAnsweredInLinearMemory(t *testing.T) {
	for _, s := range largeXRs {
		var allocated [2]uint64
		for i, n := range []int{s.size / 10, s.size} {
			data := s.build(t, n)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			rsp := unwatched(t, data)
			runtime.ReadMemStats(&after)
			allocated[i] = after.TotalAlloc - before.TotalAlloc
			s.check(t, rsp)
		}
		if growth := float64(allocated[1]) / float64(allocated[0]); growth > 13 {
			t.Errorf("%s: ten times the size allocates %.1f times the memory", s.name, growth)
		}
	}
}

// BenchmarkLargeXRs calls the server at a tenth of each size and at all of it, in turn.
func BenchmarkLargeXRs(b *testing.B) {
	for _, s := range largeXRs {
		b.Run(s.name, func(b *testing.B) {
			requests := [2][]byte{s.build(b, s.size/10), s.build(b, s.size)}
			servers := [2]process{startServer(b, "function"), startServer(b, "function")}
			var times [2][]time.Duration
			for i := range 20 {
				start := time.Now()
				rsp := servers[i%2].send(b, requests[i%2])
				times[i%2] = append(times[i%2], time.Since(start))
				s.check(b, rsp)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(requests[1]))/1e6, "MB")
			b.ReportMetric(median(times[1]).Seconds(), "s")
			b.ReportMetric(medianRatio(times), "x-time")
			b.ReportMetric(servers[1].peakMiB(b), "peak-MiB")
		})
	}
}
