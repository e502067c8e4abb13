// Package hash makes and checks bcrypt hashes.
package hash

import (
	"crypto/sha256"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/crypto/bcrypt"
	"k8s.io/utils/lru"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

const (
	// maxCost bounds the time to check one hash to about a quarter second.
	maxCost = 12
	// Usual is the work of a hash at the usual cost of 10, in rounds.
	Usual = 1 << bcrypt.DefaultCost
	// MaxHashes is how many of those one call can compute or check.
	MaxHashes = 20

	roundPrice = 49_000
)

// ErrSpent is the error of a new hash that the call has no work left for.
var ErrSpent = errors.Errorf("one call computes or checks at most %d hashes, and fewer in a very large request. Add or rotate fewer hashed passwords at a time", MaxHashes)

// Work returns the rounds that checking a hash takes, or 0 if it is not a bcrypt
// hash of a bearable cost.
func Work(hash string) int {
	cost, err := bcrypt.Cost([]byte(hash[:min(len(hash), 60)]))
	if err != nil || cost > maxCost {
		return 0
	}
	return 1 << cost
}

// checked remembers which hashes belong to which passwords, so that a live hash is
// checked once. It never leaves memory.
var checked = lru.New(20_000)

// A Hasher does the hashing of one call.
type Hasher struct {
	budget *budget.Budget
	// left is the work that it may still do.
	left int
	made map[recipe]string
}

type recipe struct {
	password string
	cost     int
}

// NewHasher returns a Hasher that leaves some of a budget for the stages that follow.
func NewHasher(b *budget.Budget) *Hasher {
	return &Hasher{budget: b, left: min(MaxHashes*Usual, b.Left()*15/16/roundPrice), made: map[recipe]string{}}
}

// Left returns the work that the Hasher may still do.
func (h *Hasher) Left() int { return h.left }

func (h *Hasher) take(work int) bool {
	if work > h.left {
		return false
	}
	h.left -= work
	h.budget.Spend(work * roundPrice)
	return true
}

func (h *Hasher) key(hash, password string) [sha256.Size]byte {
	h.budget.Spend(10*budget.Lookup + 4*(len(hash)+len(password)))
	return sha256.Sum256([]byte(hash + "\x00" + password))
}

// Matches reports whether a hash is that of a password. It is not sure if the hash
// cannot be checked, or if no work is left and it does not remember the answer.
func (h *Hasher) Matches(hash, password string) (is, sure bool) {
	k := h.key(hash, password)
	if known, ok := checked.Get(k); ok {
		return known == true, true
	}
	if work := Work(hash); work == 0 || !h.take(work) {
		return false, false
	}
	is = bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	checked.Add(k, is)
	return is, true
}

// New returns a hash of a password. It has the cost of another, if that is bearable.
// Within a call, a password gets the same hash each time.
func (h *Hasher) New(password, like string) (string, error) {
	r := recipe{password, bcrypt.DefaultCost}
	if Work(like) > 0 {
		r.cost, _ = bcrypt.Cost([]byte(like))
	}
	if h.budget.Spend(len(password)); h.made[r] != "" {
		return h.made[r], nil
	}
	if len(password) > 72 {
		return "", bcrypt.ErrPasswordTooLong
	}
	if !h.take(1 << r.cost) {
		return "", ErrSpent
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), r.cost)
	if err != nil {
		return "", err
	}
	h.made[r] = string(hash)
	checked.Add(h.key(h.made[r], password), true)
	return h.made[r], nil
}
