// Package auth has the names that provider-kubernetes takes from the Nebius SDK.
package auth

// A BearerToken is never issued.
type BearerToken struct{ Token string }

// A Key holds nothing.
type Key struct{}

// NewPrivateKeyParser ignores its arguments.
func NewPrivateKeyParser([]byte, string, string) Key { return Key{} }
