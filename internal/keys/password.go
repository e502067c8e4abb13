package keys

import (
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/sha3"
	"encoding/binary"
	"io"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
)

const derivationSalt = "preserve.fn.crossplane.io/v1"

// DeriveStream returns the endless stream of bytes that belongs to one password.
func DeriveStream(seed []byte, fields ...string) (io.Reader, error) {
	var info []byte
	for _, f := range fields {
		info = append(binary.BigEndian.AppendUint32(info, uint32(len(f))), f...) //nolint:gosec // A request is far smaller than 4 GiB.
	}
	key, err := hkdf.Key(sha256.New, seed, []byte(derivationSalt), string(info), sha256.Size)
	if err != nil {
		return nil, errors.Wrap(err, "cannot derive a key from the seed")
	}
	// HKDF alone gives too few bytes for the longest passwords.
	stream := sha3.NewSHAKE256()
	_, err = stream.Write(key)
	return stream, errors.Wrap(err, "cannot expand the derived key")
}

// DrawPassword makes a password from random bytes: first the minimum of each class, then
// the rest from all classes, and all of it shuffled.
func DrawPassword(p v1beta1.Password, random io.Reader) (string, error) {
	symbols := []byte(p.OverrideSpecial)
	slices.Sort(symbols)

	d := dice{random: random}
	var password, alphabet []byte
	for _, class := range []struct {
		on    bool
		least int
		chars []byte
	}{
		{*p.Upper, p.MinUpper, []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZ")},
		{*p.Lower, p.MinLower, []byte("abcdefghijklmnopqrstuvwxyz")},
		{*p.Numeric, p.MinNumeric, []byte("0123456789")},
		{*p.Special, p.MinSpecial, slices.Compact(symbols)},
	} {
		if class.on {
			alphabet = append(alphabet, class.chars...)
		}
		for range class.least {
			password = append(password, class.chars[d.roll(len(class.chars))])
		}
	}
	for len(password) < *p.Length {
		password = append(password, alphabet[d.roll(len(alphabet))])
	}
	for i := len(password) - 1; i > 0; i-- {
		j := d.roll(i + 1)
		password[i], password[j] = password[j], password[i]
	}
	return string(password), errors.Wrap(d.err, "cannot read random bytes")
}

type dice struct {
	random io.Reader
	err    error
}

// roll returns a number below n. It discards the draws that would favour the
// small numbers.
func (d *dice) roll(n int) int {
	const outcomes = 1 << 16
	var b [2]byte
	for d.err == nil {
		_, d.err = io.ReadFull(d.random, b[:])
		if v := int(binary.BigEndian.Uint16(b[:])); v < outcomes-outcomes%n {
			return v % n
		}
	}
	return 0
}
