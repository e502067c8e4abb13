// Package pki reads what ties certificates and keys together. It verifies no signature.
package pki

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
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

// unwrap undoes the indentation or the escapes of a block inside a document.
var unwrap = strings.NewReplacer(`\n`, "\n", `\r`, "")

// Parse returns the items in a text. It passes over the blocks that it cannot read.
func Parse(b *budget.Budget, text string) (items []Item) {
	b.Spend(40 * len(text))
	var plain []byte
	for line := range strings.Lines(unwrap.Replace(text)) {
		plain = append(append(plain, strings.TrimSpace(line)...), '\n')
	}
	for block, rest := pem.Decode(plain); block != nil; block, rest = pem.Decode(rest) {
		b.Hold(512 + 2*len(block.Bytes))
		b.Spend(100*budget.Reflection + 10*budget.Lookup*len(block.Bytes))
		if item, ok := parse(b, block); ok {
			items = append(items, item)
		}
	}
	return items
}

func parse(b *budget.Budget, block *pem.Block) (item Item, ok bool) {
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
	item.Key = string(key)
	return item, err == nil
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
