package limits

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var errWatch = errors.New("the watch says so")

// loop passes checkpoints until the call stops, or for a second of a test's own clock.
func loop(c *Call) error {
	return c.Run(func() error {
		for range 1000 {
			time.Sleep(time.Millisecond)
			synctest.Wait()
			c.Checkpoint()
		}
		return nil
	})
}

func TestACallStopsAtACheckpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if err := loop(NewCall(ctx)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("want the context's error, got %v", err)
		}

		c := NewCall(t.Context(), func() error { return errWatch })
		if err := loop(c); !errors.Is(err, errWatch) {
			t.Errorf("want the watch's error, got %v", err)
		}
		if err := c.Run(func() error { return nil }); !errors.Is(err, errWatch) {
			t.Errorf("want a stopped call to stay so, got %v", err)
		}
	})
}

func TestWatchesDoNotRunAtEachCheckpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		err := loop(NewCall(t.Context(), func() error { runs++; return nil }))
		if want := int(time.Second / watchEvery); err != nil || runs != want {
			t.Errorf("want %d runs and no error, got %d and %v", want, runs, err)
		}
	})
}

func TestAReaderHasCheckpoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewCall(t.Context(), func() error { return errWatch })
		time.Sleep(2 * watchEvery)
		err := c.Run(func() error {
			_, err := io.ReadAll(c.Reader(strings.NewReader("text")))
			return err
		})
		if !errors.Is(err, errWatch) {
			t.Errorf("want the watch's error, got %v", err)
		}
	})
}

func TestPanicIsAnErrorWithThePlaceButNotTheValue(t *testing.T) {
	got := fmt.Sprint(NewCall(t.Context()).Run(func() error { panic("pw-secret") }))
	if !strings.Contains(got, "internal error in") || !strings.Contains(got, t.Name()) || strings.Contains(got, "pw-") {
		t.Errorf("want the function's name and no secret, got %q", got)
	}
}

func TestCountsAddUpOverACall(t *testing.T) {
	half := strings.Repeat("x", SubstitutedBytes/2)
	for want, countHalf := range map[string]func(*Call){
		"the request has more than 1000000 values":                                 func(c *Call) { c.CountValues(Values / 2) },
		"db: the render has more than 100000 changes":                              func(c *Call) { c.CountFindings(Findings / 2) },
		"db: the live secrets that replace rendered ones come to more than 16 MiB": func(c *Call) { c.CountSubstituted(half) },
	} {
		c := NewCall(t.Context()).At("db")
		for i, want := range []string{"<nil>", "<nil>", want} {
			if err := c.Run(func() error { countHalf(c); return nil }); !strings.HasPrefix(fmt.Sprint(err), want) {
				t.Errorf("half %d: want %q, got %v", i+1, want, err)
			}
		}
	}
}

func spin(cpu time.Duration) {
	for start := processCPU(); processCPU()-start < cpu; {
		runtime.Gosched()
	}
}

func TestWatchCPU(t *testing.T) {
	const limit = 100 * time.Millisecond
	watch, done := WatchCPU(limit, errWatch)
	defer done()

	time.Sleep(2 * limit)
	if err := watch(); err != nil {
		t.Errorf("want waiting not to count, got %v", err)
	}

	var others []func()
	for range 9 {
		_, done := WatchCPU(limit, errWatch)
		others = append(others, done)
	}
	spin(2 * limit)
	if err := watch(); err != nil {
		t.Errorf("want ten calls to share the time, got %v", err)
	}

	for _, done := range others {
		done()
	}
	spin(limit)
	if err := watch(); !errors.Is(err, errWatch) {
		t.Errorf("want a call that is alone to have all of the time, got %v", err)
	}
}

// neighbours use memory for their work until they are paused.
type neighbours struct {
	held int64
	work []byte
}

func (n *neighbours) WaitingBytes() int64 { return n.held }

func (n *neighbours) Pause() func() {
	n.work = nil
	return func() {}
}

func TestWatchHeap(t *testing.T) {
	live := make([]byte, collectAt)
	if err := WatchHeap(&neighbours{})(); !errors.Is(err, ErrTooCostly) {
		t.Errorf("want a large heap to stop the call, got %v", err)
	}
	if err := WatchHeap(&neighbours{held: collectAt})(); err != nil {
		t.Errorf("want what others hold not to count, got %v", err)
	}
	runtime.KeepAlive(live)
	if err := WatchHeap(&neighbours{})(); err != nil {
		t.Errorf("want garbage not to count, got %v", err)
	}
	if err := WatchHeap(&neighbours{work: make([]byte, collectAt)})(); err != nil {
		t.Errorf("want the work of others not to count, got %v", err)
	}
}
