package e2e

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"
)

// shortLife leaves time to see that the certificate stays for two thirds of it.
const shortLife = 75 * time.Second

func TestGeneratedValues(t *testing.T) {
	scenario(t, many, func(r *run) { r.generatedValues(func() {}) })
}

func TestGeneratedValuesCached(t *testing.T) {
	restart := func(cache bool) {
		if err := controlPlane.RestartCrossplane(context.WithoutCancel(t.Context()), cache); err != nil {
			t.Error(err)
		}
	}
	restart(true)
	defer restart(false)
	scenario(t, many, func(r *run) {
		r.generatedValues(func() {
			// Only a reconcile that nothing has caused repeats a request.
			before := controlPlane.Log.CacheHits()
			restart(true)
			r.until("each render comes from the cache", func(xr) bool { return controlPlane.Log.CacheHits() >= before+len(r.names) })
			r.reconcile()
		})
	})
}

func (r *run) generatedValues(onceSettled func()) {
	r.t.Helper()
	r.template = "generated.tmpl"
	r.composes("v1", "ConfigMap")
	written := r.watchData("Secret", "ConfigMap")
	r.compose(r.with)
	born := time.Now()
	parameters := fields{"edit": "first", "shortLived": r.shortLived(born)}
	r.killedHalfWay(func(names []string) { r.create(names, parameters) }, func(x xr) bool { return x.composed["keys"] != nil })
	if r.damaged("each token, key and certificate changes", func(x xr) bool {
		return written.changes(x, "keys", "APP_KEY") > 0 && written.changes(x, "keys", "SESSION_SECRET") > 0 && written.changes(x, "tls", "tls.key") > 0
	}) {
		return
	}
	r.until("the random name is no longer quoted", func(x xr) bool { return x.ready() && x.reports("ChangesAccepted", "differs on every render") })

	edited := func(x xr) bool {
		return x.secret("keys", "API_TOKEN") == fmt.Sprintf("%x", sha256.Sum256([]byte("second")))
	}
	r.killedHalfWay(func(names []string) {
		for _, name := range names {
			r.patch(r.blankXR(name), fields{"spec": fields{"parameters": fields{"edit": "second"}}})
		}
	}, edited)
	r.until("the edit arrives", edited)

	r.annotate(r.names, "rotate", "1")
	r.until("the password is rotated", func(x xr) bool { return written.changes(x, "keys", "password") > 0 })

	time.Sleep(time.Until(born.Add(shortLife * 2 / 3)))
	r.reconcile()
	r.until("the short-lived certificate is renewed", func(x xr) bool { return written.changes(x, "short-tls", "tls.crt") > 0 && x.verifies("short-") })
	r.unharmed()
	onceSettled()
	for _, x := range r.look() {
		r.checkGenerated(x, written, born)
	}
}

func (r *run) checkGenerated(x xr, written *history, born time.Time) {
	r.t.Helper()
	for key, o := range x.composed {
		data, _ := o.Object["data"].(fields)
		for name := range data {
			want := 0
			if strings.HasPrefix(key, "short-") || name == "API_TOKEN" || name == "password" {
				want = 1
			}
			if got := written.changes(x, key, name); got != want {
				r.t.Errorf("%s: want %s of %s to change %d times, got %d", x.name, name, key, want, got)
			}
		}
	}
	config := func(name string) string { return get(x.composed["config"], "data", name) }
	if !x.verifies("") || !x.verifies("short-") || config("caBundle") != base64.StdEncoding.EncodeToString([]byte(x.secret("ca", "tls.crt"))) ||
		config("flags") != "--session="+x.secret("keys", "SESSION_SECRET") ||
		!strings.Contains(config("policy"), ":"+get(x.composed["bucket"], "metadata", "annotations", externalName)+"/") {
		r.t.Fatalf("want certificates that verify, and copies that agree\n%s", x)
	}
	// A certificate's times are whole seconds.
	if age := x.certificate("short-tls").NotBefore.Sub(born); age < shortLife*2/3-2*time.Second {
		r.t.Errorf("%s: the certificate is renewed after only %s", x.name, age)
	}
}

// certificate returns nil unless the Secret has the certificate's key too.
func (x xr) certificate(key string) *x509.Certificate {
	pair, _ := tls.X509KeyPair([]byte(x.secret(key, "tls.crt")), []byte(x.secret(key, "tls.key")))
	return pair.Leaf
}

func (x xr) verifies(prefix string) bool {
	ca, leaf := x.certificate(prefix+"ca"), x.certificate(prefix+"tls")
	return ca != nil && leaf != nil && leaf.CheckSignatureFrom(ca) == nil && x.secret(prefix+"tls", "ca.crt") == x.secret(prefix+"ca", "tls.crt")
}

// shortLived returns an authority and its certificate, as the template's functions would.
func (r *run) shortLived(born time.Time) fields {
	r.t.Helper()
	var (
		issuer *x509.Certificate
		signer *ecdsa.PrivateKey
	)
	pairs := fields{}
	for _, role := range [][2]string{{"ca", "ca"}, {"leaf", "app"}} {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		r.must(err)
		c := &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: role[1]}, NotBefore: born, NotAfter: born.Add(shortLife), BasicConstraintsValid: true}
		if c.IsCA = issuer == nil; c.IsCA {
			issuer, signer = c, key
		}
		der, err := x509.CreateCertificate(rand.Reader, c, issuer, key.Public(), signer)
		r.must(err)
		issuer, err = x509.ParseCertificate(der)
		r.must(err)
		private, err := x509.MarshalECPrivateKey(key)
		r.must(err)
		encode := func(kind string, der []byte) string {
			return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
		}
		pairs[role[0]] = fields{"Cert": encode("CERTIFICATE", der), "Key": encode("EC PRIVATE KEY", private)}
	}
	return pairs
}
