package keys

import (
	"crypto/rand"
	"errors"
	"fmt"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

func TestAKnownHashIsNotCheckedAgain(t *testing.T) {
	right := rand.Text()
	hash, err := NewHasher(limits.NewCall(t.Context()), "xr").New(right, "")
	if err != nil {
		t.Fatal(err)
	}
	h := NewHasher(limits.NewCall(t.Context()), "xr")
	for range 3 {
		for password, want := range map[string]bool{right: true, "other": false} {
			if is, sure := h.Matches(hash, password); is != want || !sure {
				t.Errorf("%s: want %t for sure, got %t and %t", password, want, is, sure)
			}
		}
	}
	if got := maxHashes*UsualHashWork - h.WorkLeft(); got != UsualHashWork {
		t.Errorf("want the work of one check, got %d rounds", got)
	}
}

func TestHashingEndsWhenItsWorkIsSpent(t *testing.T) {
	cheap, err := bcrypt.GenerateFromPassword([]byte("password"), bcrypt.MinCost)
	if err != nil {
		t.Fatal(err)
	}
	like, h, unique := string(cheap), NewHasher(limits.NewCall(t.Context()), "xr"), rand.Text()
	h.left = 3 * HashWork(like)
	for i, want := range []error{nil, nil, nil, ErrTooManyHashes, nil} {
		// The last password is the first again, which takes no work.
		if _, err := h.New(fmt.Sprint(unique, i%4), like); !errors.Is(err, want) {
			t.Errorf("hash %d: want %v, got %v", i, want, err)
		}
	}
	if is, sure := h.Matches(like, "password"); is || sure {
		t.Errorf("want no answer, got %t and %t", is, sure)
	}
}

func TestXRsShareNoHash(t *testing.T) {
	hashFor := func(xr string) string {
		hash, err := NewHasher(limits.NewCall(t.Context()), xr).New("password", "")
		if err != nil {
			t.Fatal(err)
		}
		return hash
	}
	if first, again, other := hashFor("a"), hashFor("a"), hashFor("b"); again != first || other == first {
		t.Errorf("want one hash for each XR, got %s, %s and %s", first, again, other)
	}
}
