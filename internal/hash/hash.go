// Package hash makes and checks bcrypt hashes.
package hash

import (
	"crypto/sha256"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/utils/lru"
)

// maxCost bounds the time to check one hash to about a quarter second.
const maxCost = 12

// Work returns the rounds that checking a hash takes, or 0 if it is not a bcrypt
// hash of a bearable cost.
func Work(hash string) int {
	cost, err := bcrypt.Cost([]byte(hash))
	if err != nil || cost > maxCost {
		return 0
	}
	return 1 << cost
}

// checked remembers which hashes belong to which passwords, so that a live hash is
// checked once. It changes no result, and never leaves memory.
var checked = lru.New(20_000)

func key(hash, password string) [sha256.Size]byte {
	return sha256.Sum256([]byte(hash + "\x00" + password))
}

// Matches reports whether a hash can be checked, and is that of a password.
func Matches(hash, password string) bool {
	k := key(hash, password)
	if known, ok := checked.Get(k); ok {
		return known == true
	}
	is := Work(hash) > 0 && bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	checked.Add(k, is)
	return is
}

// New returns a hash of a password. It has the cost of another, if that is bearable.
func New(password, like string) (string, error) {
	cost := bcrypt.DefaultCost
	if Work(like) > 0 {
		cost, _ = bcrypt.Cost([]byte(like))
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), cost)
	if err == nil {
		checked.Add(key(string(hash), password), true)
	}
	return string(hash), err
}
