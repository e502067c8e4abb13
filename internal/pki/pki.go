// Package pki reads what ties certificates and keys together. It verifies no signature.
package pki

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"slices"
	"time"

	"github.com/functionpreserve/function-preserve/internal/budget"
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
func Parse(b *budget.Budget, text string) (item Item, ok bool) {
	b.Hold(512 + 3*len(text))
	b.Spend(100*budget.Reflection + 8*budget.Lookup*len(text))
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
		public = publicHalf(b, block)
	}
	key, err := x509.MarshalPKIXPublicKey(public)
	if err != nil {
		return Item{}, false
	}
	item.Key = string(key)
	return item, true
}

func publicHalf(b *budget.Budget, block *pem.Block) crypto.PublicKey {
	// Parsing a key checks it, which is arithmetic on numbers of its size.
	b.Spend(1500*budget.Reflection + len(block.Bytes)*len(block.Bytes))
	var (
		private crypto.PrivateKey
		err     error
	)
	switch block.Type {
	case "RSA PRIVATE KEY":
		private, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	case "EC PRIVATE KEY":
		private, err = x509.ParseECPrivateKey(block.Bytes)
	default:
		private, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	if signer, ok := private.(crypto.Signer); ok && err == nil {
		return signer.Public()
	}
	return nil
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
