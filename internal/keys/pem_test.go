package keys

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"testing"
	"time"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encodePEM(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func certificate(key crypto.Signer, c x509.Certificate) string {
	c.SerialNumber, c.NotAfter = big.NewInt(1), time.Now()
	return encodePEM("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, &c, &c, key.Public(), key)))
}

func TestEachFormHasTheSameKey(t *testing.T) {
	key := must(rsa.GenerateKey(rand.Reader, 2048))
	cert := certificate(key, x509.Certificate{})
	public := must(x509.MarshalPKIXPublicKey(key.Public()))
	for name, text := range map[string]string{
		"Certificate": cert,
		"PKCS1":       encodePEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key)),
		"PKCS8":       encodePEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
		"Public":      encodePEM("PUBLIC KEY", public),
	} {
		if item, ok := ParseBlock(text); !ok || item.PublicKey != string(public) {
			t.Errorf("%s: want the public key", name)
		}
	}
}

func TestJunkIsNoItem(t *testing.T) {
	for _, text := range []string{"junk", encodePEM("CERTIFICATE", []byte("junk")), encodePEM("RSA PRIVATE KEY", nil), encodePEM("PUBLIC KEY", nil), encodePEM("OTHER", nil)} {
		if _, ok := ParseBlock(text); ok {
			t.Errorf("%q is read", text)
		}
	}
}

func TestNames(t *testing.T) {
	names := func(ip string, dns ...string) string {
		c := x509.Certificate{DNSNames: dns, IPAddresses: []net.IP{net.ParseIP(ip)}}
		item, _ := ParseBlock(certificate(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), c))
		return item.Names
	}
	if live := names("10.0.0.1", "a", "b"); live != names("10.0.0.1", "b", "a", "a") || live == names("10.0.0.2", "a", "b") || live == names("10.0.0.1", "a") {
		t.Error("want the names to count, and not their order")
	}
}

func TestExpiring(t *testing.T) {
	year := func(n int) time.Time { return time.Date(n, 1, 1, 0, 0, 0, 0, time.UTC) }
	for now, want := range map[int]bool{1999: false, 2000: false, 5999: false, 6001: true, 9000: true} {
		if got := (Block{NotBefore: year(2000), NotAfter: year(8000)}).Expiring(year(now)); got != want {
			t.Errorf("in %d: want %t", now, want)
		}
	}
	if (Block{}).Expiring(year(2000)) {
		t.Error("a key does not expire")
	}
}
