package limits

import (
	"context"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
)

// watchEvery is the least time between two runs of a call's watches.
const watchEvery = 5 * time.Millisecond

// A Watch returns an error if a call must stop. It runs at a checkpoint, so the call rests meanwhile.
type Watch func() error

// A Call is the work on one request, in one goroutine.
//
// A method that stops the call does not return. It unwinds to [Call.Run], as a syntax error
// does in encoding/json, so the guards need no error path for it.
type Call struct {
	ctx     context.Context
	watches []Watch
	// due is set by a timer, so that most checkpoints need not even read the clock.
	due atomic.Bool

	subject                       string
	values, substituted, findings int
	stopped                       error
}

// NewCall returns a call that stops when ctx ends, or when one of the watches says so.
func NewCall(ctx context.Context, watches ...Watch) *Call {
	c := &Call{ctx: ctx, watches: watches}
	c.watchLater()
	return c
}

// Run returns the error of work, or the reason why the call has stopped. A panic is an error too.
func (c *Call) Run(work func() error) (err error) {
	if c.stopped == nil {
		c.stopped = c.ctx.Err()
	}
	if c.stopped != nil {
		return c.stopped
	}
	defer func() {
		switch recovered := recover(); {
		case c.stopped != nil:
			err = c.stopped
		case recovered != nil:
			err = internalError()
		}
	}()
	return work()
}

// internalError returns the error for the panic that its caller has recovered. It has the place
// but not the panic's value, which may show a secret or its length.
func internalError() error {
	var callers [8]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return errors.Errorf("internal error in %s, line %d; please report it", frame.Function, frame.Line)
}

// IsInterruption reports whether a call was stopped from outside, so that nobody wants its answer.
func IsInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Stop ends the call with an error.
func (c *Call) Stop(err error) {
	c.stopped = err
	panic(err)
}

// At notes what the call is working on, such as a resource's key, and returns the call.
func (c *Call) At(subject string) *Call {
	c.subject = subject
	return c
}

// Subject returns what the call was last working on.
func (c *Call) Subject() string { return c.subject[:min(len(c.subject), 200)] }

// Checkpoint is where a call can stop. A loop needs one if a request can multiply its turns.
func (c *Call) Checkpoint() {
	if c.due.Load() {
		c.watch()
	}
}

func (c *Call) watch() {
	if err := c.ctx.Err(); err != nil {
		c.Stop(err)
	}
	for _, watch := range c.watches {
		if err := watch(); err != nil {
			c.Stop(err)
		}
	}
	c.watchLater()
}

func (c *Call) watchLater() {
	c.due.Store(false)
	time.AfterFunc(watchEvery, func() { c.due.Store(true) })
}

// Reader returns r with a checkpoint before each read, for a library that has none of its own.
func (c *Call) Reader(r io.Reader) io.Reader { return checkedReader{c, r} }

type checkedReader struct {
	call *Call
	from io.Reader
}

func (r checkedReader) Read(p []byte) (int, error) {
	r.call.Checkpoint()
	return r.from.Read(p)
}

// CountValues counts towards the limit of Values.
func (c *Call) CountValues(n int) {
	c.values += n
	if c.values > Values {
		c.Stop(errors.Errorf("the request has more than %d values. Make its resources smaller, or split the XR", Values))
	}
}

// CountFindings counts towards the limit of Findings.
func (c *Call) CountFindings(n int) {
	c.findings += n
	if c.findings > Findings {
		c.Stop(errors.Errorf("%s: the render has more than %d changes to report. Guard fewer fields, or split the XR", c.Subject(), Findings))
	}
}

// CountSubstituted counts towards the limit of SubstitutedBytes.
func (c *Call) CountSubstituted(secret string) {
	c.substituted += len(secret)
	if c.substituted > SubstitutedBytes {
		c.Stop(errors.Errorf("%s: the live secrets that replace rendered ones come to more than %d MiB. "+
			"Render fewer copies of them, or split the XR", c.Subject(), SubstitutedBytes>>20))
	}
}
