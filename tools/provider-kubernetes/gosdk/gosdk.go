// Package gosdk stands in for the Nebius SDK, which provider-kubernetes needs only to
// log in to that cloud. It refuses the login.
package gosdk

import (
	"context"
	"errors"

	"github.com/nebius/gosdk/auth"
)

// An SDK would hand out tokens.
type SDK interface {
	BearerToken(context.Context) (auth.BearerToken, error)
}

// New always fails.
func New(context.Context, auth.Key) (SDK, error) { return nil, errors.ErrUnsupported }

// WithCredentials returns its argument.
func WithCredentials(key auth.Key) auth.Key { return key }

// ServiceAccountReader returns its argument.
func ServiceAccountReader(key auth.Key) auth.Key { return key }
