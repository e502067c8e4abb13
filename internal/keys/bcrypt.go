package keys

import (
	"crypto/sha256"
	"strconv"
	"sync/atomic"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"golang.org/x/crypto/bcrypt"
	"k8s.io/utils/lru"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

const (
	// maxCost bounds the time to check one hash to about a quarter second.
	maxCost = 12
	// UsualHashWork is the work of a hash at the usual cost of 10, in rounds.
	UsualHashWork = 1 << bcrypt.DefaultCost
	// maxHashes is how many of those one call can compute or check.
	maxHashes = 20

	maxPassword = 72
)

// ErrTooManyHashes is the error of a new hash that the call has no work left for.
var ErrTooManyHashes = errors.Errorf("one call computes or checks at most %d hashes. "+
	"Add or rotate hashed passwords in steps, or generate them from a seed, so that each try gets further", maxHashes)

// HashWork returns the rounds that checking a hash takes, or 0 if it is not a bcrypt
// hash of a bearable cost.
func HashWork(hash string) int {
	cost, err := bcrypt.Cost([]byte(hash[:min(len(hash), 60)]))
	if err != nil || cost > maxCost {
		return 0
	}
	return 1 << cost
}

// The work of earlier calls, so that a live hash is checked once and a call that is tried
// again gets further. It never leaves memory.
var (
	// checked says whether a hash is that of a password.
	checked = lru.New(20_000)
	// made has the hash that a password was given, by XR and cost.
	made = lru.New(2_000)
)

var computed atomic.Int64

// HashesComputed returns how many hashes the process has computed or checked.
func HashesComputed() int64 { return computed.Load() }

// A Hasher does the hashing of one call.
type Hasher struct {
	call *limits.Call
	// xr keeps two XRs with one password from sharing a hash, which would show that.
	xr string
	// left is the work that it may still do.
	left int
}

// NewHasher returns a Hasher for one XR.
func NewHasher(call *limits.Call, xr string) *Hasher {
	return &Hasher{call: call, xr: xr, left: maxHashes * UsualHashWork}
}

// WorkLeft returns the work that the Hasher may still do.
func (h *Hasher) WorkLeft() int { return h.left }

func (h *Hasher) take(work int) bool {
	if work > h.left {
		return false
	}
	h.left -= work
	computed.Add(1)
	return true
}

func (h *Hasher) key(hash, password string) [sha256.Size]byte {
	h.call.Checkpoint()
	return sha256.Sum256([]byte(hash + "\x00" + password))
}

// KnownToMatch reports whether an earlier check has shown a hash to be that of a password.
func (h *Hasher) KnownToMatch(hash, password string) bool {
	known, _ := checked.Get(h.key(hash, password))
	return known == true
}

// Matches reports whether a hash is that of a password. It is not sure if the hash
// cannot be checked, or if no work is left and it does not remember the answer.
func (h *Hasher) Matches(hash, password string) (is, sure bool) {
	k := h.key(hash, password)
	if known, ok := checked.Get(k); ok {
		return known == true, true
	}
	if work := HashWork(hash); work == 0 || !h.take(work) {
		return false, false
	}
	is = bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	checked.Add(k, is)
	return is, true
}

// New returns a hash of a password. It has the cost of another, if that is bearable.
func (h *Hasher) New(password, like string) (string, error) {
	cost := bcrypt.DefaultCost
	if HashWork(like) > 0 {
		cost, _ = bcrypt.Cost([]byte(like))
	}
	k := h.key(h.xr+"/"+strconv.Itoa(cost), password)
	known, _ := made.Get(k)
	switch hash, ok := known.(string); {
	case ok:
		return hash, nil
	case len(password) > maxPassword:
		return "", bcrypt.ErrPasswordTooLong
	case !h.take(1 << cost):
		return "", ErrTooManyHashes
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), cost)
	if err == nil {
		made.Add(k, string(hash))
		checked.Add(h.key(string(hash), password), true)
	}
	return string(hash), err
}
