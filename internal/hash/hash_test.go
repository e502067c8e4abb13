package hash

import (
	"crypto/rand"
	"errors"
	"fmt"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

func TestAKnownHashIsNotCheckedAgain(t *testing.T) {
	right := rand.Text()
	hash, err := NewHasher(budget.New(t.Context()), "xr").New(right, "")
	if err != nil {
		t.Fatal(err)
	}
	h := NewHasher(budget.New(t.Context()), "xr")
	for range 3 {
		for password, want := range map[string]bool{right: true, "other": false} {
			if is, sure := h.Matches(hash, password); is != want || !sure {
				t.Errorf("%s: want %t for sure, got %t and %t", password, want, is, sure)
			}
		}
	}
	if got := maxHashes*Usual - h.Left(); got != Usual {
		t.Errorf("want the work of one check, got %d rounds", got)
	}
}

func TestWorkIsWhatTheBudgetHasLeft(t *testing.T) {
	cheap, err := bcrypt.GenerateFromPassword([]byte("password"), bcrypt.MinCost)
	if err != nil {
		t.Fatal(err)
	}
	like, b := string(cheap), budget.New(t.Context())
	b.Spend(b.Left() - 2*3*Work(like)*roundPrice)
	h, unique := NewHasher(b, "xr"), rand.Text()
	for i, want := range []error{nil, nil, nil, ErrSpent, nil} {
		// The last password is the first again, which takes no work.
		if _, err := h.New(fmt.Sprint(unique, i%4), like); !errors.Is(err, want) {
			t.Errorf("hash %d: want %v, got %v", i, want, err)
		}
	}
	if is, sure := h.Matches(like, "password"); is || sure {
		t.Errorf("want no answer, got %t and %t", is, sure)
	}
}

func TestHashingLeavesRoomForTheRestOfALargeRequest(t *testing.T) {
	for percent, want := range map[int]int{0: 20, 25: 10, 60: 3} {
		b := budget.New(t.Context())
		b.Spend(b.Left() / 100 * percent)
		if got := NewHasher(b, "xr").Left() / Usual; got != want {
			t.Errorf("%d%% used: want %d hashes, got %d", percent, want, got)
		}
	}
}

func TestXRsShareNoHash(t *testing.T) {
	hashFor := func(xr string) string {
		hash, err := NewHasher(budget.New(t.Context()), xr).New("password", "")
		if err != nil {
			t.Fatal(err)
		}
		return hash
	}
	if first, again, other := hashFor("a"), hashFor("a"), hashFor("b"); again != first || other == first {
		t.Errorf("want one hash for each XR, got %s, %s and %s", first, again, other)
	}
}
