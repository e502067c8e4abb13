// Package budget bounds the time and memory of one call.
//
// It counts the work instead of timing it, so a busy machine gives the same answer as
// an idle one. Code pays before it does work that a request can multiply: a loop
// inside a loop, a regular expression or a copy. A payment that cannot be met unwinds
// the call, as a syntax error does in encoding/json, and [Budget.Run] returns the error.
package budget

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
)

// What one call may use. A step takes one to one and a half nanoseconds on the machine of
// docs/measurements.md, and the collector more than doubles the memory.
const (
	maxSteps  = 1_100_000_000
	maxMemory = 150 << 20
)

// Prices, in steps. Comparing or copying a byte is one.
const (
	// Lookup is a map access, a small allocation or one turn of a loop with calls in it.
	Lookup = 40
	// Regexp is a byte that a regular expression reads.
	Regexp = 100
	// Reflection is a value that protobuf or JSON code copies, compares, reads or writes.
	Reflection = 1000
)

const (
	// smallShare is the part of a budget that a small call uses at most.
	smallShare = 16
	// pollEvery is the steps between two looks at the context.
	pollEvery = 1_000_000
)

// ErrNotSmall is the error of a call that was taken for a small one.
var ErrNotSmall = errors.New("the call is not a small one")

// A Budget belongs to one call, and one goroutine.
type Budget struct {
	ctx context.Context
	// smallUntil is zero unless the call is taken for a small one.
	smallUntil time.Time

	steps, memory, nextPoll int
	subject                 string
	ended                   error
}

// New returns the budget of a call, which also ends with ctx.
func New(ctx context.Context) *Budget { return &Budget{ctx: ctx} }

// Small returns a budget that ends with ErrNotSmall once a small part of it is used. Until
// then it is the same as a new one. It also ends after a second, in case a price is too low.
func Small(ctx context.Context) *Budget {
	return &Budget{ctx: ctx, smallUntil: time.Now().Add(time.Second)}
}

// Run calls work, and returns its error or the reason why the budget ended.
func (b *Budget) Run(work func() error) (err error) {
	defer func() {
		if b.ended != nil {
			_, err = recover(), b.ended
		}
	}()
	b.check()
	return work()
}

// For names what the next payments are for, so that the error can.
func (b *Budget) For(subject string) *Budget {
	b.subject = subject
	return b
}

// Spend pays for work.
func (b *Budget) Spend(steps int) {
	if b.steps += steps; b.steps > b.nextPoll {
		b.check()
	}
}

// Hold pays for memory that may be in use until the call ends.
func (b *Budget) Hold(bytes int) {
	if b.memory += bytes; b.memory > maxMemory {
		b.check()
	}
	b.Spend(4 * bytes) // To fill it, and for the collector to read it.
}

// Scan pays for a regular expression to read s, and returns s.
func (b *Budget) Scan(s string) string {
	b.Spend((len(s) + 1) * Regexp)
	return s
}

// Used returns the steps and the memory that have been paid for.
func (b *Budget) Used() (steps, memory int) { return b.steps, b.memory }

// Left returns the steps that can still be paid for.
func (b *Budget) Left() int { return maxSteps - b.steps }

// Interrupted reports whether the budget has ended before it was used up.
func (b *Budget) Interrupted() bool { return b.ended != nil && !b.spent() }

func (b *Budget) spent() bool { return b.steps > maxSteps || b.memory > maxMemory }

func (b *Budget) check() {
	switch {
	case b.ended != nil:
	case b.spent():
		b.ended = errors.Errorf("the request is too costly to check: the time or memory of one call ran out at %.200s. "+
			"Make that smaller, use fewer rules and allow entries, or split the XR", b.subject)
	case b.ctx.Err() != nil:
		b.ended = b.ctx.Err()
	case !b.smallUntil.IsZero() && (b.steps > maxSteps/smallShare || b.memory > maxMemory/smallShare || time.Now().After(b.smallUntil)):
		b.ended = ErrNotSmall
	default:
		b.nextPoll = min(b.steps+pollEvery, maxSteps)
		return
	}
	panic(b.ended)
}
