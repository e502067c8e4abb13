package budget

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRun(t *testing.T) {
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	leaving, leave := context.WithCancel(t.Context())
	defer leave()

	for name, tc := range map[string]struct {
		budget      *Budget
		work        func(*Budget)
		want        string
		interrupted bool
	}{
		"AllSteps":        {New(t.Context()), func(b *Budget) { b.Spend(b.Left()) }, "<nil>", false},
		"OneStepMore":     {New(t.Context()), func(b *Budget) { b.Spend(b.Left()); b.For("db").Spend(1) }, "ran out at db.", false},
		"AllMemory":       {New(t.Context()), func(b *Budget) { b.Hold(maxMemory) }, "<nil>", false},
		"OneByteMore":     {New(t.Context()), func(b *Budget) { b.Hold(maxMemory); b.For("db").Hold(1) }, "ran out at db.", false},
		"Small":           {Small(t.Context()), func(b *Budget) { b.Spend(maxSteps / smallShare) }, "<nil>", false},
		"NotSmall":        {Small(t.Context()), func(b *Budget) { b.Spend(maxSteps / 2) }, ErrNotSmall.Error(), true},
		"NotSmallMemory":  {Small(t.Context()), func(b *Budget) { b.Hold(maxMemory/smallShare + 1) }, ErrNotSmall.Error(), true},
		"CallerHasGone":   {New(gone), func(*Budget) { t.Error("want no work") }, context.Canceled.Error(), true},
		"CallerGoesLater": {New(leaving), func(b *Budget) { leave(); b.Spend(pollEvery + 1) }, context.Canceled.Error(), true},
	} {
		finished := false
		err := tc.budget.Run(func() error { tc.work(tc.budget); finished = true; return nil })
		if !strings.Contains(fmt.Sprint(err), tc.want) || finished != (err == nil) || tc.budget.Interrupted() != tc.interrupted {
			t.Errorf("%s: want %q and interrupted=%t, got %v and %t", name, tc.want, tc.interrupted, err, tc.budget.Interrupted())
		}
	}
}

func TestASlowCallIsNotSmall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		small, full := Small(t.Context()), New(t.Context())
		time.Sleep(time.Second + 1)
		for b, want := range map[*Budget]error{small: ErrNotSmall, full: nil} {
			if err := b.Run(func() error { return nil }); !errors.Is(err, want) {
				t.Errorf("want %v, got %v", want, err)
			}
		}
	})
}

func TestRunLetsOtherPanicsThrough(t *testing.T) {
	defer func() {
		if got := recover(); got != "bug" {
			t.Errorf("want the panic, got %v", got)
		}
	}()
	t.Error(New(t.Context()).Run(func() error { panic("bug") }))
}
