package keys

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

// A Block is a certificate, a private key or a public key.
type Block struct {
	// PublicKey is the public key.
	PublicKey string
	// The rest is set for a certificate. ID and IssuerID are its key identifiers.
	ID, IssuerID string
	// Subject and Issuer are its distinguished names, as they are encoded.
	Subject, Issuer     string
	Names               string
	NotBefore, NotAfter time.Time
}

// IsCertificate reports whether the block is one.
func (b Block) IsCertificate() bool { return !b.NotAfter.IsZero() }

// NamesIssuerOnly reports whether a certificate has the name of another as its issuer, and no key identifier.
func (b Block) NamesIssuerOnly() bool { return b.IssuerID == "" && b.Issuer != b.Subject }

// Expiring reports whether a certificate is in the last third of its life, or beyond it.
func (b Block) Expiring(now time.Time) bool {
	// A Duration has room for only 292 years.
	return b.IsCertificate() && 3*(b.NotAfter.Unix()-now.Unix()) <= b.NotAfter.Unix()-b.NotBefore.Unix()
}

// ParseBlock reads a PEM block, and reports whether it could. It verifies no signature.
func ParseBlock(text string) (item Block, ok bool) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return Block{}, false
	}
	var public crypto.PublicKey
	switch block.Type {
	case "CERTIFICATE":
		c, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return Block{}, false
		}
		public = c.PublicKey
		item = Block{
			ID:        string(c.SubjectKeyId),
			IssuerID:  string(c.AuthorityKeyId),
			Subject:   string(c.RawSubject),
			Issuer:    string(c.RawIssuer),
			Names:     subjectNames(c),
			NotBefore: c.NotBefore,
			NotAfter:  c.NotAfter,
		}
	case "PUBLIC KEY":
		public, _ = x509.ParsePKIXPublicKey(block.Bytes) // No key is an error below.
	default:
		public = publicHalf(block)
	}
	key, err := x509.MarshalPKIXPublicKey(public)
	if err != nil {
		return Block{}, false
	}
	item.PublicKey = string(key)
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

func subjectNames(c *x509.Certificate) string {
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
