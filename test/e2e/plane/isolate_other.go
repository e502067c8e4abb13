//go:build !linux

package plane

import (
	"context"
	"errors"
)

// Isolate needs Linux namespaces.
func Isolate(context.Context) error { return errors.ErrUnsupported }
