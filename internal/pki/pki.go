// Package pki reads what ties certificates and keys together. It verifies no signature.
package pki

import (
	"crypto"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"math/big"
	"slices"
	"time"
)

// An Item is a certificate, a private key or a public key.
type Item struct {
	// Key is the public key.
	Key string
	// The rest is set for a certificate. ID and IssuerID are its key identifiers.
	ID, IssuerID        string
	Names               string
	NotBefore, NotAfter time.Time
}

// Certificate reports whether the item is one.
func (i Item) Certificate() bool { return !i.NotAfter.IsZero() }

// Expiring reports whether a certificate is in the last third of its life, or beyond it.
func (i Item) Expiring(now time.Time) bool {
	// A Duration holds only 292 years.
	return i.Certificate() && 3*(i.NotAfter.Unix()-now.Unix()) <= i.NotAfter.Unix()-i.NotBefore.Unix()
}

// Parse reads a PEM block, and reports whether it could.
func Parse(text string) (item Item, ok bool) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return Item{}, false
	}
	var public crypto.PublicKey
	switch block.Type {
	case "CERTIFICATE":
		c, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return Item{}, false
		}
		public, item = c.PublicKey, Item{ID: string(c.SubjectKeyId), IssuerID: string(c.AuthorityKeyId), Names: names(c), NotBefore: c.NotBefore, NotAfter: c.NotAfter}
	case "PUBLIC KEY":
		public, _ = x509.ParsePKIXPublicKey(block.Bytes) // No key is an error below.
	default:
		public = publicHalf(block)
	}
	key, err := x509.MarshalPKIXPublicKey(public)
	if err != nil {
		return Item{}, false
	}
	item.Key = string(key)
	return item, true
}

func publicHalf(block *pem.Block) crypto.PublicKey {
	var (
		private crypto.PrivateKey
		err     error
	)
	switch block.Type {
	case "RSA PRIVATE KEY":
		return rsaPublicHalf(block.Bytes)
	case "EC PRIVATE KEY":
		private, err = x509.ParseECPrivateKey(block.Bytes)
	default:
		if inside, ok := rsaInPKCS8(block.Bytes); ok {
			return rsaPublicHalf(inside)
		}
		private, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	if signer, ok := private.(crypto.Signer); ok && err == nil {
		return signer.Public()
	}
	return nil
}

// rsaPublicHalf reads the first numbers of a PKCS #1 key. Package x509 would check all of
// them, which takes minutes for a made-up key and cannot be stopped.
func rsaPublicHalf(der []byte) crypto.PublicKey {
	var key struct {
		Version int
		N       *big.Int
		E       int
	}
	if _, err := asn1.Unmarshal(der, &key); err != nil {
		return nil
	}
	return &rsa.PublicKey{N: key.N, E: key.E}
}

var rsaEncryption = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 1}

// rsaInPKCS8 returns the PKCS #1 key inside a PKCS #8 one, if that is what it has.
func rsaInPKCS8(der []byte) ([]byte, bool) {
	var key struct {
		Version   int
		Algorithm pkix.AlgorithmIdentifier
		Inside    []byte
	}
	_, err := asn1.Unmarshal(der, &key)
	return key.Inside, err == nil && key.Algorithm.Algorithm.Equal(rsaEncryption)
}

func names(c *x509.Certificate) string {
	all := slices.Concat(c.DNSNames, c.EmailAddresses)
	for _, ip := range c.IPAddresses {
		all = append(all, ip.String())
	}
	for _, uri := range c.URIs {
		all = append(all, uri.String())
	}
	slices.Sort(all)
	return fmt.Sprintf("%q %q", c.Subject.CommonName, slices.Compact(all))
}
